use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    x: f32,
    #[vertex(skip)]
    gap: u32,
    #[vertex(join)]
    y: f32,
}

fn main() {}
