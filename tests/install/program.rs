//! A downstream program, which `scripts/test-install` builds outside the checkout.

use vertex_runtime::{Error, VertexArray, VertexBuffer, VertexLayout, glow, include_shader};

#[derive(Clone, Copy, VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
    uv: [f32; 2],
}

/// # Safety
///
/// `gl` must be current, and `program` and `vertices` must belong to it.
unsafe fn create_vertex_array(
    gl: &glow::Context,
    program: glow::Program,
    vertices: VertexBuffer<Vertex>,
) -> Result<VertexArray<Vertex>, Error> {
    // SAFETY: the caller guarantees that `gl` is current and owns `program` and `vertices`.
    unsafe { VertexArray::new(gl, program, vertices) }
}

fn main() {
    std::hint::black_box(create_vertex_array as unsafe fn(_, _, _) -> _);
    let expected_glsl = "layout(location = 0) in vec3 pos;\nlayout(location = 1) in vec2 uv;\n";
    assert_eq!(
        (Vertex::LAYOUT.glsl().to_string().as_str(), Vertex::LAYOUT.stride()),
        (expected_glsl, 20)
    );
    assert_eq!(include_shader!("program.vert", Vertex), include_str!("program.vert"));
    // The `if` requires syn's `full` feature, which no other crate enables here.
    include_shader!("program.vert", [f32; 3] as "pos", [f32; if true { 2 } else { 1 }] as "uv");
}
