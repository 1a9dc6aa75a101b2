use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
struct Vertex {
    pos: [f32; 3],
}

fn main() {}
