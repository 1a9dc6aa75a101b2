use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Base {
    pos: [f32; 3],
}

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(flatten, normalized)]
    base: Base,
}

fn main() {}
