use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(name = "gl_Position")]
    pos: [f32; 3],
}

fn main() {}
