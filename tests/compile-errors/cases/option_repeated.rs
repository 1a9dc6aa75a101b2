use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(location = 1)]
    #[vertex(location = 2)]
    pos: [f32; 3],
}

fn main() {}
