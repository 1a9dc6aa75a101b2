use vertex_runtime::{VertexLayout, include_shader};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
    normal: [f32; 3],
}

const _: &str = include_shader!("shaders/swapped_locations.vert", Vertex, by_location = true);

fn main() {}
