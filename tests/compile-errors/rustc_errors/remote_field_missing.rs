use vertex_runtime::VertexLayout;

mod other {
    pub struct Vertex {
        pub pos: [f32; 3],
    }
}

#[derive(VertexLayout)]
#[vertex(remote = other::Vertex)]
struct VertexDef {
    pos: [f32; 3],
    uv: [f32; 2],
}

fn main() {}

//~ 13:5: error[E0609]
