use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C, packed)]
struct Vertex {
    #[vertex(integer)]
    a: u8,
    b: f32,
}

fn main() {}
