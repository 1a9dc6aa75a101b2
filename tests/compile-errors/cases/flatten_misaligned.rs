use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Base {
    pos: [f32; 3],
}

#[derive(VertexLayout)]
#[repr(C, packed)]
struct Vertex {
    #[vertex(integer)]
    tag: u8,
    #[vertex(flatten)]
    base: Base,
}

fn main() {}
