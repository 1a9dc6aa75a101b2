use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(location =)]
    pos: [f32; 3],
}

fn main() {}
