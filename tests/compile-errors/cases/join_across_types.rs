use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    x: f32,
    #[vertex(join)]
    y: u32,
}

fn main() {}
