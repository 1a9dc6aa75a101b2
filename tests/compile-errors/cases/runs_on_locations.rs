use vertex_runtime::{Version, VertexLayout};

#[derive(VertexLayout)]
#[vertex(runs_on = Version::ES_2_0)]
#[repr(C)]
struct Vertex {
    model: [[f32; 4]; 4],
    view: [[f32; 4]; 4],
    tint: [f32; 4],
}

fn main() {}
