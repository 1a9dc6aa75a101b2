use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(normalized = true)]
    color: [u8; 4],
}

fn main() {}
