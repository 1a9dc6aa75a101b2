use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3];
    uv: [f32; 2],
}

const STRIDE: usize = Vertex::LAYOUT.stride();

fn main() {}

//~ 6:18: error
