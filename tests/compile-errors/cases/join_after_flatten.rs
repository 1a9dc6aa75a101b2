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
    #[vertex(join)]
    w: f32,
}

fn main() {}
