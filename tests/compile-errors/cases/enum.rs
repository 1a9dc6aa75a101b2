use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
enum Vertex {
    A,
    B,
}

fn main() {}
