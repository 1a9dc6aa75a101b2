use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(location: 3)]
    a: f32,
    #[vertex(location: 4 + 1)]
    b: f32,
    #[vertex(location: (6))]
    c: f32,
}

fn main() {}
