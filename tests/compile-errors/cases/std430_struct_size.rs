use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[vertex(std430)]
#[repr(C)]
struct Particle {
    pos: [f32; 3],
    age: f32,
    uv: [f32; 2],
}

fn main() {}
