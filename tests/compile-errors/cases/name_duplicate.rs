use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(name = "a_pos")]
    pos: [f32; 3],
    #[vertex(name = "a_pos")]
    uv: [f32; 2],
}

fn main() {}
