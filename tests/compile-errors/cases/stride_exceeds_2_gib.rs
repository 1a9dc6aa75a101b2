use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
    #[vertex(skip)]
    cache: [u8; 1 << 31],
}

fn main() {}
