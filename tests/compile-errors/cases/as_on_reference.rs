use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(as = [f32; 2])]
    pos: &'static [f32; 2],
}

fn main() {}
