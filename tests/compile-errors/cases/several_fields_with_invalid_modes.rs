use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(normalized)]
    pos: [f32; 3],
    #[vertex(bgra)]
    color: [u8; 3],
    #[vertex(name = "2d")]
    uv: [f32; 2],
}

fn main() {}
