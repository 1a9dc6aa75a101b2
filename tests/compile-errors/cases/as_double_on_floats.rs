use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(as = f64)]
    uv: [f32; 2],
}

fn main() {}
