use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    m: [[f32; 1]; 2],
    #[vertex(join)]
    x: f32,
}

fn main() {}
