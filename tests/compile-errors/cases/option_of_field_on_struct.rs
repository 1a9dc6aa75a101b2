use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
#[vertex(location = 3)]
struct Vertex {
    pos: [f32; 3],
}

fn main() {}
