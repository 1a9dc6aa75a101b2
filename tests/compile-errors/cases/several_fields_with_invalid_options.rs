use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(locaton = 1)]
    pos: [f32; 3],
    #[vertex(cast, integer)]
    color: [u8; 4],
    #[vertex(skip, name = "id")]
    id: u32,
}

const STRIDE: usize = Vertex::LAYOUT.stride();

fn main() {}
