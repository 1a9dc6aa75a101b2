use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[vertex(std430)]
#[repr(C)]
struct Particle {
    #[vertex(normalized)]
    color: [u8; 3],
    age: f32,
}

fn main() {}
