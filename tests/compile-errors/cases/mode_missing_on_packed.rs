use vertex_runtime::{Int2_10_10_10, VertexLayout};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    normal: Int2_10_10_10,
}

fn main() {}
