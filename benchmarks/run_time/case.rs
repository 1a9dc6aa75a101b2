//! The parameters that every benchmark has: a backend and a path.

use std::time::Duration;

use glutin::context::{ContextApi, Version};
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{Setup, VertexArray};

use crate::bindings::Bindings;
use crate::headless::Headless;
use crate::ratio::measure_time;
use crate::vertex_types::VertexCase;

/// The first version that has every path and draw call of the baselines.
pub const CONTEXT_API: ContextApi = ContextApi::OpenGl(Some(Version::new(4, 5)));

/// The width and height of the framebuffer.
pub const FRAMEBUFFER_SIZE: u32 = 256;

pub type Array<V, B> = VertexArray<
    V,
    <B as vertex_runtime::backend::Backend>::VertexArray,
    <B as vertex_runtime::backend::Backend>::Buffer,
>;

pub struct Case<'a, B: Bindings> {
    pub context: &'a Headless,
    pub glow: &'a glow::Context,
    pub gl: &'a B,
    pub setup: Setup<'a, B>,
    /// The path and the backend.
    pub label: String,
}

impl<B: Bindings> Case<'_, B> {
    pub fn create_buffer(&self) -> B::Buffer {
        B::convert_buffer(unsafe { self.glow.create_buffer().unwrap() })
    }

    pub fn create_array<V: VertexCase>(&self, buffer: B::Buffer) -> (Array<V, B>, B::Program) {
        let program = B::convert_program(V::create_program(self.glow));
        // The array's path and rates must not be constants for the optimizer.
        std::hint::black_box((
            unsafe { self.setup.vertex_array(program, V::create_views(buffer)).unwrap() },
            program,
        ))
    }

    /// Measures `draw_frame` until the driver has finished it.
    pub fn measure_frame(&self, draw_frame: impl FnOnce()) -> Duration {
        measure_time(|| {
            draw_frame();
            unsafe { self.glow.finish() };
        })
    }
}

pub fn bind_framebuffer(glow: &glow::Context) {
    let size = FRAMEBUFFER_SIZE as i32;
    unsafe {
        let storage = glow.create_renderbuffer().ok();
        glow.bind_renderbuffer(glow::RENDERBUFFER, storage);
        glow.renderbuffer_storage(glow::RENDERBUFFER, glow::RGBA8, size, size);
        glow.bind_framebuffer(glow::FRAMEBUFFER, glow.create_framebuffer().ok());
        glow.framebuffer_renderbuffer(
            glow::FRAMEBUFFER,
            glow::COLOR_ATTACHMENT0,
            glow::RENDERBUFFER,
            storage,
        );
        glow.viewport(0, 0, size, size);
    }
}
