use vertex_runtime::{Version, VertexLayout};

#[derive(VertexLayout)]
#[vertex(runs_on = Version::GL_3_3, runs_on = Version::WEBGL_2)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
    #[vertex(bgra)]
    tint: [u8; 4],
}

fn main() {}
