use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    x: f32,
    #[vertex(join)]
    m: [[f32; 1]; 2],
}

fn main() {}
