//! `multi_draw_elements`, against glium and luminance with the same meshes in shared buffers. Both
//! cache GL state, so each has its own context.

use std::ffi::c_void;
use std::rc::Rc;
use std::time::Duration;

use glium::Surface;
use glium::index::{DrawCommandIndices, DrawCommandsIndicesBuffer, PrimitiveType};
use glutin::context::{PossiblyCurrentContext, PossiblyCurrentGlContext};
use luminance::context::GraphicsContext;
use luminance::tess::View;
use luminance_derive::{Semantics, Vertex};
use luminance_gl::GL33;
use vertex_runtime::gl;

use crate::bindings::Bindings;
use crate::case::{CONTEXT_API, Case, FRAMEBUFFER_SIZE};
use crate::draws::measure_pass;
use crate::headless::Headless;
use crate::ratio::{Harness, compare_times, measure_time};
use crate::scene::Scene;
use crate::vertex_types::{FRAGMENT_SHADER, Four, VertexCase};

fn make_current(context: &Headless) {
    let PossiblyCurrentContext::Egl(context) = &context.0;
    context.make_current_surfaceless().unwrap();
}

fn measure_frame_in(context: &Headless, draw_frame: impl FnOnce()) -> Duration {
    make_current(context);
    measure_time(|| {
        draw_frame();
        unsafe { gl::Finish() };
    })
}

pub fn compare_peers<B: Bindings>(harness: &mut Harness, case: &Case<'_, B>, scene: &Scene) {
    let meshes = scene.upload_shared(case);
    let (mut array, program) = case.create_array::<Four>(meshes[0].0.name());
    let mut draw_pass = unsafe {
        measure_pass!(case, array, program, |pass| pass
            .multi_draw_elements(gl::TRIANGLES, meshes.iter().copied())
            .unwrap())
    };
    let mut compare = |peer: &str, baseline: &mut dyn FnMut() -> Duration| {
        let subject = || {
            make_current(case.context);
            draw_pass()
        };
        compare_times(
            harness,
            &format!("multi_draw_over_{peer}/{}/{}", case.label, scene.label),
            subject,
            baseline,
        );
    };
    compare_glium(scene, &mut compare);
    compare_luminance(scene, &mut compare);
    make_current(case.context);
}

struct GliumBackend(Rc<Headless>);

unsafe impl glium::backend::Backend for GliumBackend {
    fn swap_buffers(&self) -> Result<(), glium::SwapBuffersError> {
        Ok(())
    }

    unsafe fn get_proc_address(&self, name: &str) -> *const c_void {
        self.0.get_proc_address(name)
    }

    fn get_framebuffer_dimensions(&self) -> (u32, u32) {
        (FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE)
    }

    fn resize(&self, _: (u32, u32)) {}

    fn is_current(&self) -> bool {
        self.0.0.is_current()
    }

    unsafe fn make_current(&self) {
        make_current(&self.0);
    }
}

glium::implement_vertex!(Four, pos normalize(false), normal normalize(false), uv normalize(false), color normalize(true));

type Compare<'a> = dyn FnMut(&str, &mut dyn FnMut() -> Duration) + 'a;

fn compare_glium(scene: &Scene, compare: &mut Compare<'_>) {
    // glium is fastest without its check of the current context and its debug callback.
    let (context, callback) =
        (Rc::new(Headless::new(CONTEXT_API).unwrap()), glium::debug::DebugCallbackBehavior::Ignore);
    let glium = unsafe {
        glium::backend::Context::new(GliumBackend(context.clone()), false, callback).unwrap()
    };
    let program =
        glium::Program::from_source(&glium, &Four::create_shader(), FRAGMENT_SHADER, None).unwrap();
    let format = glium::texture::UncompressedFloatFormat::U8U8U8U8;
    let storage =
        glium::framebuffer::RenderBuffer::new(&glium, format, FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE)
            .unwrap();
    let mut target = glium::framebuffer::SimpleFrameBuffer::new(&glium, &storage).unwrap();
    let vertices = glium::VertexBuffer::new(&glium, &scene.vertices).unwrap();
    let indices =
        glium::IndexBuffer::new(&glium, PrimitiveType::TrianglesList, &scene.indices).unwrap();
    let (uniforms, parameters) = (glium::uniforms::EmptyUniforms, Default::default());
    compare("glium", &mut || {
        measure_frame_in(&context, || {
            for (vertex_range, index_range) in scene.ranges.iter().cloned() {
                let (vertices, indices) =
                    (vertices.slice(vertex_range).unwrap(), indices.slice(index_range).unwrap());
                target.draw(vertices, indices, &program, &uniforms, &parameters).unwrap();
            }
        })
    });

    make_current(&context);
    let commands = DrawCommandsIndicesBuffer::empty(&glium, scene.ranges.len()).unwrap();
    commands.write(&Vec::from_iter(scene.ranges.iter().map(|(vertices, indices)| {
        DrawCommandIndices {
            count: indices.len() as u32,
            instance_count: 1,
            first_index: indices.start as u32,
            base_vertex: vertices.start as u32,
            base_instance: 0,
        }
    })));
    compare("glium_multi_draw", &mut || {
        measure_frame_in(&context, || {
            target
                .draw(
                    &vertices,
                    commands.with_index_buffer(&indices),
                    &program,
                    &uniforms,
                    &parameters,
                )
                .unwrap()
        })
    });
    make_current(&context);
}

#[derive(Clone, Copy, Debug, Semantics)]
pub enum Attributes {
    #[sem(name = "pos", repr = "[f32; 3]", wrapper = "Position")]
    Position,
    #[sem(name = "normal", repr = "[f32; 3]", wrapper = "Normal")]
    Normal,
    #[sem(name = "uv", repr = "[f32; 2]", wrapper = "Uv")]
    Uv,
    #[sem(name = "color", repr = "[u8; 4]", wrapper = "Color")]
    Color,
}

#[derive(Clone, Copy, Vertex)]
#[vertex(sem = "Attributes")]
#[repr(C)]
struct LuminanceVertex(Position, Normal, Uv, #[vertex(normalized = "true")] Color);

struct LuminanceContext(GL33);

unsafe impl GraphicsContext for LuminanceContext {
    type Backend = GL33;

    fn backend(&mut self) -> &mut GL33 {
        &mut self.0
    }
}

thread_local! {
    /// luminance allows one context per thread.
    static LUMINANCE: std::cell::RefCell<(Headless, LuminanceContext)> =
        (Headless::new(CONTEXT_API).unwrap(), LuminanceContext(GL33::new().unwrap())).into();
}

/// luminance has no base vertex, so its indices are absolute.
fn compare_luminance(scene: &Scene, compare: &mut Compare<'_>) {
    LUMINANCE.with_borrow_mut(|(context, luminance)| {
        make_current(context);
        let vertices = scene.vertices.iter().map(|vertex| {
            LuminanceVertex(
                vertex.pos.into(),
                vertex.normal.into(),
                vertex.uv.into(),
                vertex.color.into(),
            )
        });
        let indices = scene.ranges.iter().flat_map(|(vertices, indices)| {
            scene.indices[indices.clone()]
                .iter()
                .map(|&index| vertices.start as u32 + u32::from(index))
        });
        let tess = luminance
            .new_tess()
            .set_mode(luminance::tess::Mode::Triangle)
            .set_vertices(Vec::from_iter(vertices));
        let tess =
            tess.set_indices(Vec::from_iter(indices.take(scene.indices.len()))).build().unwrap();
        let [vertex, fragment] = [&Four::create_shader(), FRAGMENT_SHADER]
            .map(|source| source.replace("#version 330", ""));
        let mut program = luminance
            .new_shader_program::<Attributes, (), ()>()
            .from_strings(&vertex, None, None, &fragment)
            .unwrap()
            .ignore_warnings();
        let target = luminance
            .new_framebuffer::<luminance::texture::Dim2, luminance::pixel::NormRGBA8UI, ()>(
                [FRAMEBUFFER_SIZE; 2],
                0,
                Default::default(),
            )
            .unwrap();
        let state = luminance::pipeline::PipelineState::default()
            .set_clear_color(None)
            .set_clear_depth(None)
            .set_clear_stencil(None);
        compare("luminance", &mut || {
            measure_frame_in(context, || {
                let render = luminance.new_pipeline_gate().pipeline(
                    &target,
                    &state,
                    |_, mut shading_gate| {
                        shading_gate.shade(&mut program, |_, _, mut render_gate| {
                            render_gate.render(&Default::default(), |mut tess_gate| {
                                scene.ranges.iter().try_for_each(|(_, indices)| {
                                    tess_gate.render(tess.view(indices.clone()).unwrap())
                                })
                            })
                        })
                    },
                );
                render.assume().into_result().unwrap();
            })
        });
        make_current(context);
    });
}
