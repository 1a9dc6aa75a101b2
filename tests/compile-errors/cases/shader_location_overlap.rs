use vertex_runtime::{VertexLayout, include_shader};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    model: [[f32; 4]; 4],
    pos: [f32; 3],
}

const _: &str = include_shader!("shaders/location_overlap.vert", Vertex);

fn main() {}
