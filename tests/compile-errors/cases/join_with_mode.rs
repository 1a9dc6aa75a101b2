use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(cast)]
    x: u8,
    #[vertex(join, cast)]
    y: u8,
}

fn main() {}
