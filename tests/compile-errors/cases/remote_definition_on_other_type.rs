use vertex_runtime::VertexLayout;

mod other {
    pub struct Vertex {
        pub pos: [f32; 3],
    }
}

#[derive(VertexLayout)]
#[vertex(remote = other::Vertex)]
struct Mirror {
    pos: [f32; 3],
}

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(flatten, as = Mirror)]
    base: [u32; 3],
}

fn main() {}
