use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex<'a> {
    color: [u8; 4],
    #[vertex(skip)]
    label: &'a str,
}

fn main() {}
