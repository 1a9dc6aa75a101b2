use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(prefix = "a_")]
    pos: [f32; 3],
}

fn main() {}
