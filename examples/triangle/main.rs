//! A triangle with a red, a green and a blue corner, on OpenGL 3.3 or later.
//!
//! `cargo run --example triangle`, or with `-- --output triangle.png`.

use bytemuck::{Pod, Zeroable};
use shared::objects;
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{VertexArray, VertexBuffer, VertexLayout};

// The only definition of the vertex format. Shader inputs are matched to these fields by name.
#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 2],
    #[vertex(normalized)]
    color: [u8; 4],
}

const CORNERS: [Vertex; 3] = [
    Vertex { pos: [0.0, 0.8], color: [255, 0, 0, 255] },
    Vertex { pos: [-0.8, -0.8], color: [0, 255, 0, 255] },
    Vertex { pos: [0.8, -0.8], color: [0, 0, 255, 255] },
];

const VERTEX_SHADER: &str = "#version 330 core
in vec2 pos;
in vec4 color;
out vec4 tint;
void main() {
    gl_Position = vec4(pos, 0.0, 1.0);
    tint = color;
}";

const FRAGMENT_SHADER: &str = "#version 330 core
in vec4 tint;
out vec4 pixel;
void main() {
    pixel = tint;
}";

/// # Safety
///
/// `gl` must be current during this call and during every call of the returned closure.
pub(crate) unsafe fn create_scene(gl: &glow::Context) -> shared::Result<shared::DrawCallback> {
    // SAFETY: the context is current, and no object is deleted.
    unsafe {
        let program = objects::create_program(gl, VERTEX_SHADER, FRAGMENT_SHADER)?;
        let vertices = VertexBuffer::upload(gl, gl.create_buffer()?, &CORNERS, glow::STATIC_DRAW)?;
        let mut array = VertexArray::new(gl, program, vertices)?;

        Ok(Box::new(move |gl| {
            array.begin_pass(gl, program)?.draw_arrays(glow::TRIANGLES, vertices)
        }))
    }
}

fn main() -> std::process::ExitCode {
    shared::run_example("triangle", create_scene)
}
