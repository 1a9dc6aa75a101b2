use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
    color: [u8; 4],
    uv: [f32; 2],
    joints: [u16; 4],
}

fn main() {}
