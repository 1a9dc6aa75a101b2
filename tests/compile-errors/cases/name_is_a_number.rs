use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(name = 5)]
    pos: [f32; 3],
}

fn main() {}
