use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(location = 1 normalized)]
    color: [u8; 4],
    #[vertex(location = 2; normalized)]
    normal: [i8; 4],
    #[vertex(as)]
    id: u32,
}

fn main() {}
