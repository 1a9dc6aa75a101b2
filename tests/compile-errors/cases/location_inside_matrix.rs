use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    model: [[f32; 4]; 4],
    #[vertex(location = 2)]
    tint: [f32; 4],
}

fn main() {}
