use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Inner {
    #[vertex(location = 2)]
    pos: f32,
}

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(flatten, location = 4)]
    inner: Inner,
}

fn main() {}
