use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(normalised)]
    color: [u8; 4],
}

fn main() {}
