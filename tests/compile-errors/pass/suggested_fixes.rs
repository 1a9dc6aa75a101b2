//! Structs and shaders that are rejected in `cases`, with the fix that each diagnostic suggests.

use vertex_runtime::{VertexLayout, include_shader};

#[derive(VertexLayout)]
#[repr(C)]
struct Renamed {
    pos: [f32; 3],
    #[vertex(name = "aTexCoord")]
    uv: [f32; 2],
}

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
    uv: [f32; 2],
}

#[derive(VertexLayout)]
#[vertex(std430)]
#[repr(C)]
struct Particle {
    pos: [f32; 3],
    age: f32,
    uv: [f32; 2],
    #[vertex(skip)]
    _padding: [u8; 8],
}

fn main() {
    let sources = [
        include_shader!("shaders/misnamed.vert", Renamed),
        include_shader!("shaders/lit.vert", Vertex, [f32; 3] as "normal", defines = ["LIT"]),
        include_shader!("shaders/lit.vert", Vertex, defines = ["LIT"], constants = ["normal"]),
        include_shader!("shaders/versions.vert", Vertex, version = "330 core"),
        include_shader!("shaders/needs_define.vert", Vertex, defines = ["QUALITY=2"]),
        include_shader!("shaders/swapped_locations.vert", [f32; 3] as "normal", [f32; 3] as "pos", by_location = true),
    ];
    assert_eq!(sources[0], include_str!("../shaders/misnamed.vert"));
}
