use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
    value: [f32; 0],
}

fn main() {}
