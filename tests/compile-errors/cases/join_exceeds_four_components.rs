use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
    #[vertex(join)]
    uv: [f32; 2],
}

fn main() {}
