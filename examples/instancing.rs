//! 2,500 indexed octahedra in one draw, each with a matrix and a packed color.
//!
//! `cargo run --example instancing`, or with `-- --output instancing.png`.

use bytemuck::{Pod, Zeroable};
use glam::{EulerRot, Mat4, Quat, Vec3};
use shared::objects;
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{
    IndexBuffer, Uint2_10_10_10, VertexArray, VertexBuffer, VertexLayout, include_shader,
};

#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
}

#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
#[vertex(per_instance)]
#[repr(C)]
struct Instance {
    model: [[f32; 4]; 4],
    #[vertex(normalized)]
    color: Uint2_10_10_10,
}

const CORNERS: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];
const FACES: [[u16; 3]; 8] =
    [[0, 2, 4], [2, 1, 4], [1, 3, 4], [3, 0, 4], [2, 0, 5], [1, 2, 5], [3, 1, 5], [0, 3, 5]];

/// The number of instances per side of the square grid.
pub(crate) const SIDE: i32 = 50;

// Compilation fails if the shader's inputs do not match these structs.
const VERTEX_SHADER: &str = include_shader!("examples/instancing.vert", Vertex, Instance);

const FRAGMENT_SHADER: &str = "#version 330 core
in vec3 world;
in vec4 tint;
out vec4 pixel;
void main() {
    float facing = abs(normalize(cross(dFdx(world), dFdy(world))).z);
    pixel = vec4(tint.rgb * (0.5 + 0.5 * facing), 1.0);
}";

/// Creates the instance at grid cell `index`. Red increases with x and green with y.
fn create_instance(index: i32) -> Instance {
    let [u, v] = [index % SIDE, index / SIDE].map(|cell| (cell as f32 + 0.5) / SIDE as f32);
    let model = Mat4::from_scale_rotation_translation(
        Vec3::splat(1.0 / SIDE as f32),
        Quat::from_euler(EulerRot::XYZ, 6.0 * u, 6.0 * v, 0.0),
        Vec3::new(2.0 * u - 1.0, 2.0 * v - 1.0, 0.0),
    );
    Instance {
        model: model.to_cols_array_2d(),
        color: Uint2_10_10_10::from_normalized([u, v, 1.0, 1.0]),
    }
}

/// # Safety
///
/// `gl` must be current during this call and during every call of the returned closure.
pub(crate) unsafe fn create_scene(gl: &glow::Context) -> shared::Result<shared::DrawCallback> {
    let vertices = CORNERS.map(|corner| Vertex { pos: corner.to_array() });
    let instances: Vec<_> = (0..SIDE * SIDE).map(create_instance).collect();
    // SAFETY: the context is current, and no object is deleted.
    unsafe {
        let program = objects::create_program(gl, VERTEX_SHADER, FRAGMENT_SHADER)?;
        let vertices = VertexBuffer::upload(gl, gl.create_buffer()?, &vertices, glow::STATIC_DRAW)?;
        let instances =
            VertexBuffer::upload(gl, gl.create_buffer()?, &instances, glow::STATIC_DRAW)?;
        let indices =
            IndexBuffer::upload(gl, gl.create_buffer()?, FACES.as_flattened(), glow::STATIC_DRAW)?;
        let mut array = VertexArray::<(Vertex, Instance)>::from_program(gl, program)?;
        gl.enable(glow::DEPTH_TEST);

        Ok(Box::new(move |gl| {
            let mut pass = array.begin_pass(gl, program)?;
            pass.draw_elements(glow::TRIANGLES, (vertices, instances), indices)
        }))
    }
}

fn main() -> std::process::ExitCode {
    shared::run_example("instancing", create_scene)
}
