use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Base {
    pos: [f32; 3],
}

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(flatten)]
    base: Base,
    #[vertex(location = 0)]
    w: f32,
}

fn main() {}
