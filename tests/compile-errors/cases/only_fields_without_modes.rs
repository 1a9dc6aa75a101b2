use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    color: [u8; 4],
    joints: [u16; 4],
}

fn main() {}
