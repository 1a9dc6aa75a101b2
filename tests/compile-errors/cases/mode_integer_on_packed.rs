use vertex_runtime::{Uint2_10_10_10, VertexLayout};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(integer)]
    color: Uint2_10_10_10,
}

fn main() {}
