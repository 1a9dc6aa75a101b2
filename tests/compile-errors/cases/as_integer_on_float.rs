use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(as = [i32; 2])]
    pos: [f32; 2],
}

fn main() {}
