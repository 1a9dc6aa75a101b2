use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(integer)]
    pos: [f64; 3],
}

fn main() {}
