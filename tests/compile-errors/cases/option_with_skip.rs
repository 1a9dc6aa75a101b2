use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
    #[vertex(skip, location = 1)]
    id: u32,
}

fn main() {}
