use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(normalized location = 1)]
    color: [u8; 4],
}

fn main() {}
