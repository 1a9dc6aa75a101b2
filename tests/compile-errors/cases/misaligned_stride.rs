use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C, packed)]
struct Vertex {
    a: f32,
    #[vertex(integer)]
    b: u8,
}

fn main() {}
