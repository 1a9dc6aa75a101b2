use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(remote = other::Vertex)]
    pos: [f32; 3],
}

fn main() {}
