use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(name = "uv")]
    pos: [f32; 3],
    uv: [f32; 2],
}

fn main() {}
