use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(name = "pos; out vec4 evil")]
    pos: [f32; 3],
}

fn main() {}
