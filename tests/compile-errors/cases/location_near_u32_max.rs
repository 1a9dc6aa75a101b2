use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(location = u32::MAX - 1)]
    model: [[f32; 4]; 4],
}

fn main() {}
