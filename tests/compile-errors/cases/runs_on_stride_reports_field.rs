use vertex_runtime::{Version, VertexLayout};

#[derive(VertexLayout)]
#[vertex(runs_on = Version::WEBGL_2)]
#[repr(C)]
struct Vertex {
    #[vertex(skip)]
    cache: [u8; 252],
    #[vertex(normalized)]
    last_inside: [u8; 3],
    #[vertex(normalized)]
    first_outside: u8,
    pos: [f32; 3],
}

fn main() {}
