use vertex_runtime::{VertexLayout, include_shader};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
    uv: [f32; 2],
}

const SOURCE: &str = include_shader!("shaders/mistyped.vert", Vertex);

fn main() {}
