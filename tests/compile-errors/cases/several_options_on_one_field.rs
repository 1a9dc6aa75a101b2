use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(with = a::Map<A, B, C>, nope)]
    pos: [f32; 3],
}

fn main() {}
