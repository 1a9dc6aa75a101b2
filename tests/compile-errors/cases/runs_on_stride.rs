use vertex_runtime::{Version, VertexLayout};

#[derive(VertexLayout)]
#[vertex(runs_on = Version::WEBGL_2)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
    #[vertex(skip)]
    cache: [u8; 244],
}

fn main() {}
