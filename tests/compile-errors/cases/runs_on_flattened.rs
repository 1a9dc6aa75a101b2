use vertex_runtime::{Version, VertexLayout};

#[derive(VertexLayout)]
#[repr(C)]
struct Inner {
    id: u32,
}

#[derive(VertexLayout)]
#[vertex(runs_on = Version::WEBGL_1)]
#[repr(C)]
struct Vertex {
    #[vertex(flatten)]
    inner: Inner,
    pos: f32,
}

fn main() {}
