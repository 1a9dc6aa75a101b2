use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
#[vertex(instanced)]
struct Vertex {
    pos: [f32; 3],
}

fn main() {}
