use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(as = [f32; 2])]
    depth: f64,
}

fn main() {}
