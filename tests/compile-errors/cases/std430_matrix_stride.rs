use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[vertex(std430)]
#[repr(C)]
struct Particle {
    basis: [[f32; 3]; 3],
    pos: [f32; 3],
}

fn main() {}
