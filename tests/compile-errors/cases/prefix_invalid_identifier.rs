use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
#[vertex(prefix = "a-")]
struct Vertex {
    pos: [f32; 3],
    uv: [f32; 2],
}

fn main() {}
