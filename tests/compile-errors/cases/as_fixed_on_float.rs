use vertex_runtime::{Fixed, VertexLayout};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(as = Fixed)]
    size: f32,
}

fn main() {}
