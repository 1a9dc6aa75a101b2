use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(packed)]
struct Vertex {
    pos: [f32; 3],
}

fn main() {}
