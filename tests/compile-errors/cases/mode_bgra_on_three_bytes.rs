use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(bgra)]
    color: [u8; 3],
}

fn main() {}
