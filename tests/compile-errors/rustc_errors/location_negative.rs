use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(location = -1)]
    pos: [f32; 3],
}

fn main() {}

//~ 6:25: error[E0600]
