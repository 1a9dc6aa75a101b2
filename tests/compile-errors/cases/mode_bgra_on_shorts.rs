use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(bgra)]
    color: [u16; 4],
}

fn main() {}
