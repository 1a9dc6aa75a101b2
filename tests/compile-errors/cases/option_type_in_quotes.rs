use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(as = "[f32; 3]")]
    pos: [u32; 3],
}

fn main() {}
