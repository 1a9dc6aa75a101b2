use vertex_runtime::{Fixed, VertexLayout};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(as = f32)]
    size: Fixed,
}

fn main() {}
