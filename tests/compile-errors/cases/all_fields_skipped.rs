use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(skip)]
    pos: [f32; 3],
}

fn main() {}
