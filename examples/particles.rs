//! Particles that transform feedback updates on the GPU, and that a pass then draws. One struct
//! describes the inputs and the outputs.
//!
//! `cargo run --example particles`, or with `-- --output particles.png`.

use bytemuck::{Pod, Zeroable};
use shared::objects;
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{Error, VertexArray, VertexBuffer, VertexLayout};

#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
#[repr(C)]
pub(crate) struct Particle {
    pub(crate) pos: [f32; 2],
    pub(crate) velocity: [f32; 2],
}

pub(crate) const PARTICLE_COUNT: u16 = 2000;

/// The number of updates before the first frame, in which the particles leave the origin.
pub(crate) const INITIAL_STEP_COUNT: usize = 60;

// A spring pulls each particle towards the origin.
const UPDATE_SHADER: &str = "#version 330 core
in vec2 pos;
in vec2 velocity;
out vec2 out_pos;
out vec2 out_velocity;
void main() {
    out_velocity = velocity - 0.02 * pos;
    out_pos = pos + 0.02 * out_velocity;
}";

const VERTEX_SHADER: &str = "#version 330 core
in vec2 pos;
in vec2 velocity;
out vec4 tint;
void main() {
    gl_Position = vec4(pos, 0.0, 1.0);
    gl_PointSize = 3.0;
    tint = vec4(0.5 + velocity, 1.0, 1.0);
}";

const FRAGMENT_SHADER: &str = "#version 330 core
in vec4 tint;
out vec4 pixel;
void main() {
    pixel = tint;
}";

pub(crate) fn create_particle(index: u16) -> Particle {
    let speed = 0.9 * (f32::from(index) / f32::from(PARTICLE_COUNT)).sqrt();
    let direction = glam::Vec2::from_angle(f32::from(index) * 2.4);
    Particle { pos: [0.0; 2], velocity: (speed * direction).into() }
}

struct Simulation {
    program: glow::Program,
    array: VertexArray<Particle>,
    /// The current particles, and the buffer for the next ones.
    buffers: [VertexBuffer<Particle>; 2],
}

impl Simulation {
    /// # Safety
    ///
    /// `gl` is current, and is the context of the simulation's objects.
    unsafe fn update_particles(&mut self, gl: &glow::Context) -> Result<(), Error> {
        let [current, next] = self.buffers;
        self.buffers = [next, current];
        // SAFETY: guaranteed by the caller. `check_feedback` has passed, so `next` receives particles.
        unsafe {
            // The pass comes first, since a program cannot be bound during transform feedback.
            let mut pass = self.array.begin_pass(gl, self.program)?;
            gl.bind_buffer_base(glow::TRANSFORM_FEEDBACK_BUFFER, 0, Some(next.name()));
            gl.enable(glow::RASTERIZER_DISCARD);
            gl.begin_transform_feedback(glow::POINTS);
            let result = pass.draw_arrays(glow::POINTS, current);
            gl.end_transform_feedback();
            gl.disable(glow::RASTERIZER_DISCARD);
            gl.bind_buffer_base(glow::TRANSFORM_FEEDBACK_BUFFER, 0, None);
            result
        }
    }
}

/// # Safety
///
/// `gl` must be current during this call and during every call of the returned closure.
pub(crate) unsafe fn create_scene(gl: &glow::Context) -> shared::Result<shared::DrawCallback> {
    let particles: Vec<_> = (0..PARTICLE_COUNT).map(create_particle).collect();
    // SAFETY: the context is current, and no object is deleted.
    unsafe {
        let program = objects::create_unlinked_program(
            gl,
            UPDATE_SHADER,
            "#version 330 core\nvoid main() {}",
        )?;
        gl.transform_feedback_varyings(
            program,
            &["out_pos", "out_velocity"],
            glow::INTERLEAVED_ATTRIBS,
        );
        Particle::LAYOUT.check_feedback(gl, objects::link_program(gl, program)?)?;
        let buffers = [
            VertexBuffer::upload(gl, gl.create_buffer()?, &particles, glow::DYNAMIC_COPY)?,
            VertexBuffer::allocate_storage(
                gl,
                gl.create_buffer()?,
                particles.len(),
                glow::DYNAMIC_COPY,
            )?,
        ];
        let mut simulation =
            Simulation { program, array: VertexArray::from_program(gl, program)?, buffers };
        (0..INITIAL_STEP_COUNT).try_for_each(|_| simulation.update_particles(gl))?;

        let program = objects::create_program(gl, VERTEX_SHADER, FRAGMENT_SHADER)?;
        let mut array = VertexArray::<Particle>::from_program(gl, program)?;
        gl.enable(glow::PROGRAM_POINT_SIZE);
        Ok(Box::new(move |gl| {
            array.begin_pass(gl, program)?.draw_arrays(glow::POINTS, simulation.buffers[0])?;
            simulation.update_particles(gl)
        }))
    }
}

fn main() -> std::process::ExitCode {
    shared::run_example("particles", create_scene)
}
