//! Reads back what a draw's shader receives, as pixels. Unlike transform feedback, this works for
//! indexed draws on every context.

use std::collections::BTreeMap;

use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{GlslVersion, IndexBuffer, IndexType};

use super::fixture::{Driver, Fixture, TestBackend};
use crate::objects;

pub(crate) const CANVAS_SIZE: usize = 16;

/// The color of each drawn pixel, keyed by row and column.
pub(crate) type Pixels = BTreeMap<(usize, usize), [u8; 4]>;

impl Driver {
    /// Binds a new, empty framebuffer.
    pub(crate) fn bind_canvas(&self) {
        self.bind_new_framebuffer(CANVAS_SIZE as i32);
        if self.supports_vertex_id() {
            unsafe { self.glow.disable(glow::RASTERIZER_DISCARD) };
        }
        self.take_pixels();
    }

    pub(crate) fn supports_vertex_id(&self) -> bool {
        !matches!(self.get_glsl_version(), GlslVersion::Es(100) | GlslVersion::Desktop(120))
    }

    pub(crate) fn supports_instancing(&self) -> bool {
        self.supports_feature([33, 30, 20], &["GL_ARB_instanced_arrays", "ANGLE_instanced_arrays"])
    }

    /// Returns a program that draws one pixel per vertex. `inputs` are `type name`, at consecutive
    /// locations. `position` is a column and a row, and `color` has components from 0 to 255.
    pub(crate) fn get_canvas_program(
        &self,
        inputs: &[&str],
        position: &str,
        color: &str,
    ) -> glow::Program {
        let header = self.get_glsl_header();
        let [input, output, varying, declaration, pixel] = if self.supports_vertex_id() {
            ["in", "out", "in", "out vec4 pixel;", "pixel"]
        } else {
            ["attribute", "varying", "varying", "", "gl_FragColor"]
        };
        let mut declarations: String =
            inputs.iter().map(|text| format!("{input} {text};")).collect();
        if color.contains("ARB") {
            declarations.insert_str(0, "#extension GL_ARB_shader_draw_parameters : require\n");
        }
        let vertex = format!(
            "{header}{declarations} {output} vec4 result;
            void main() {{
                result = vec4({color}) / 255.0;
                gl_Position = vec4((vec2({position}) + 0.5) * 2.0 / {CANVAS_SIZE}.0 - 1.0, 0.0, 1.0);
                gl_PointSize = 1.0;
            }}"
        );
        let fragment = format!(
            "{header}{varying} vec4 result; {declaration} void main() {{ {pixel} = result; }}"
        );
        *self.programs.borrow_mut().entry(vertex.clone()).or_insert_with(|| unsafe {
            let program = objects::create_unlinked_program(&self.glow, &vertex, &fragment).unwrap();
            for (location, text) in (0..).zip(inputs) {
                self.glow.bind_attrib_location(program, location, text.split_once(' ').unwrap().1);
            }
            self.link_program(program)
        })
    }

    /// Returns the pixels that are not zero, and clears the canvas.
    pub(crate) fn take_pixels(&self) -> Pixels {
        let (mut pixels, size) = ([[0; 4]; CANVAS_SIZE * CANVAS_SIZE], CANVAS_SIZE as i32);
        unsafe {
            let data = glow::PixelPackData::Slice(Some(pixels.as_flattened_mut()));
            self.glow.read_pixels(0, 0, size, size, glow::RGBA, glow::UNSIGNED_BYTE, data);
            self.glow.clear(glow::COLOR_BUFFER_BIT);
            assert_eq!(self.glow.get_error(), glow::NO_ERROR);
        }
        let drawn = pixels.into_iter().enumerate().filter(|(_, color)| *color != [0; 4]);
        drawn.map(|(index, color)| ((index / CANVAS_SIZE, index % CANVAS_SIZE), color)).collect()
    }

    /// As `take_pixels`, but returns only the red components, row by row.
    pub(crate) fn take_values(&self) -> Vec<u8> {
        self.take_pixels().values().map(|color| color[0]).collect()
    }
}

impl<B: TestBackend> Fixture<'_, B> {
    pub(crate) fn create_buffer(&self) -> B::Buffer {
        B::convert_buffer(unsafe { self.glow.create_buffer().unwrap() })
    }

    pub(crate) fn upload_indices<I: IndexType>(&self, data: &[I]) -> IndexBuffer<I, B::Buffer> {
        unsafe {
            IndexBuffer::upload(self.gl, self.create_buffer(), data, glow::STATIC_DRAW).unwrap()
        }
    }

    /// Binds a VAO that stands for the host's, if the context has no default vertex array.
    pub(crate) fn bind_host_array(&self) -> Option<glow::VertexArray> {
        let is_required = self.is_desktop() && !self.paths.is_empty();
        let host = is_required.then(|| unsafe { self.glow.create_vertex_array().unwrap() });
        host.inspect(|_| self.bind_vertex_array(host))
    }
}
