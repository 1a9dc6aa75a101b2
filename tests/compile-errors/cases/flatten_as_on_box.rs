use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Inner {
    pos: [f32; 2],
}

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(flatten, as = Inner)]
    inner: Box<Inner>,
}

fn main() {}
