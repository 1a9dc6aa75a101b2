use vertex_runtime::{VertexLayout, include_shader};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
}

const _: &str = include_shader!("shaders/fixed_function.vert", Vertex);

fn main() {}
