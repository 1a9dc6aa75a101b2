use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[vertex(std430)]
#[repr(C)]
struct Particle {
    pos: [f32; 3],
    velocity: [f32; 3],
    size: [f32; 2],
}

fn main() {}
