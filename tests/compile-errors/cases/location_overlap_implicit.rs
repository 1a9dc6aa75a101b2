use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(location = 1)]
    pos: [f32; 3],
    #[vertex(location = 0)]
    uv: [f32; 2],
    weight: f32,
}

fn main() {}
