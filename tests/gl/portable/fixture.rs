//! The test fixture: a context, a backend and a path. The tests make their own GL calls through
//! glow.

use std::any::type_name;
use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Debug;
use std::ops::Deref;

use vertex_runtime::backend::{Api, Backend, DrawBackend, FeedbackBackend, Version};
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{
    BufferLayout, Error, Path, Setup, VertexArray, VertexBuffer, VertexInput, VertexLayout,
    VertexSources, VertexTypes,
};

use super::feedback::ShaderRead;
use super::spec::Column;
use crate::objects;

/// A backend whose object handles convert from glow's.
pub(crate) trait TestBackend:
    DrawBackend<VertexArray: Debug, Buffer: Debug> + FeedbackBackend
{
    fn convert_buffer(buffer: glow::Buffer) -> Self::Buffer;
    fn convert_program(program: glow::Program) -> Self::Program;
    fn convert_array(array: glow::VertexArray) -> Self::VertexArray;
    fn convert_array_to_glow(array: Self::VertexArray) -> glow::VertexArray;
}

impl TestBackend for glow::Context {
    fn convert_buffer(buffer: glow::Buffer) -> glow::Buffer {
        buffer
    }
    fn convert_program(program: glow::Program) -> glow::Program {
        program
    }
    fn convert_array(array: glow::VertexArray) -> glow::VertexArray {
        array
    }
    fn convert_array_to_glow(array: glow::VertexArray) -> glow::VertexArray {
        array
    }
}

/// Wraps `glGetVertexAttrib` and `glGetVertexAttribPointer`, which glow does not provide on the
/// web. Buffers are returned as integer IDs.
type AttributeQuery = Box<dyn Fn(u32, u32) -> i32>;

pub(crate) struct Driver {
    pub(crate) glow: glow::Context,
    pub(crate) version: Version,
    /// The supported paths in order of preference. Empty if the context has no vertex array
    /// objects.
    pub(crate) paths: &'static [Path],
    pub(crate) query_attribute: AttributeQuery,
    /// A program cache keyed by shader source, because compilation dominates the test time.
    pub(crate) programs: RefCell<HashMap<String, glow::Program>>,
}

impl Driver {
    /// Also binds a 1x1 framebuffer, because a surfaceless context has no default framebuffer.
    pub(crate) fn new(glow: glow::Context, query_attribute: AttributeQuery) -> Self {
        let version = glow.context_version();
        let mut this =
            Self { version, glow, paths: &[], query_attribute, programs: RefCell::default() };
        let vao_extensions =
            ["GL_ARB_vertex_array_object", "GL_OES_vertex_array_object", "OES_vertex_array_object"];
        let unsupported_path_count = if !this.supports_feature([30, 30, 20], &vao_extensions) {
            3
        } else if !this.supports_feature([43, 31, 99], &["GL_ARB_vertex_attrib_binding"]) {
            2
        } else {
            usize::from(!this.supports_feature([45, 99, 99], &["GL_ARB_direct_state_access"]))
        };
        this.paths = &[Path::Direct, Path::Separate, Path::Pointer][unsupported_path_count..];
        this.bind_new_framebuffer(1);
        this
    }

    pub(crate) fn bind_new_framebuffer(&self, size: i32) {
        let glow = &self.glow;
        unsafe {
            let texture = glow.create_texture().ok();
            glow.bind_texture(glow::TEXTURE_2D, texture);
            let (rgba, no_data) = (glow::RGBA, glow::PixelUnpackData::Slice(None));
            glow.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                rgba as i32,
                size,
                size,
                0,
                rgba,
                glow::UNSIGNED_BYTE,
                no_data,
            );
            glow.bind_framebuffer(glow::FRAMEBUFFER, glow.create_framebuffer().ok());
            glow.framebuffer_texture_2d(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::TEXTURE_2D,
                texture,
                0,
            );
            glow.viewport(0, 0, size, size);
        }
    }

    /// Returns `true` if the context has one of `extensions`, or at least the version given for its
    /// API: `gl`, `es` or `web`, each as `10 * major + minor`.
    pub(crate) fn supports_feature(&self, [gl, es, web]: [u8; 3], extensions: &[&str]) -> bool {
        let min_version = match self.version.api {
            Api::Gl => gl,
            Api::Es => es,
            _ => web,
        };
        let supported_extensions = self.glow.supported_extensions();
        self.version.major * 10 + self.version.minor >= min_version
            || extensions.iter().any(|&name| supported_extensions.contains(name))
    }

    pub(crate) fn supports_format(&self, column: &Column) -> bool {
        column
            .get_requirements()
            .iter()
            .all(|(min_version, extensions)| self.supports_feature(*min_version, extensions))
    }

    pub(crate) fn supports_doubles(&self) -> bool {
        self.supports_feature([41, 99, 99], &["GL_ARB_vertex_attrib_64bit"])
    }

    /// Returns `true` if GLSL supports double inputs without an extension.
    pub(crate) fn supports_core_doubles(&self) -> bool {
        self.supports_feature([41, 99, 99], &[])
    }

    /// Runs `test` once per supported path. The preferred path is selected automatically, and the
    /// others are forced.
    pub(crate) fn for_each_path<B: TestBackend>(&self, gl: &B, test: impl Fn(&Fixture<'_, B>)) {
        let forced_paths = self.paths.iter().skip(1).copied().map(Some);
        for forced_path in [None].into_iter().chain(forced_paths) {
            println!("{} through {}, forcing {forced_path:?}", self.version, type_name::<B>());
            test(&Fixture { driver: self, gl, forced_path });
            assert_eq!(unsafe { self.glow.get_error() }, glow::NO_ERROR);
        }
    }

    pub(crate) fn is_desktop(&self) -> bool {
        self.version.api == Api::Gl
    }

    pub(crate) fn get_integer(&self, parameter: u32) -> i32 {
        unsafe { self.glow.get_parameter_i32(parameter) }
    }

    pub(crate) fn upload_buffer<T: bytemuck::NoUninit>(&self, data: &[T]) -> glow::Buffer {
        unsafe { objects::create_buffer(&self.glow, data).unwrap() }
    }

    pub(crate) fn bind_vertex_array(&self, array: Option<glow::VertexArray>) {
        unsafe { self.glow.bind_vertex_array(array) }
    }

    /// Returns the location and divisor of each enabled attribute. Leaves `array` bound.
    pub(crate) fn get_enabled_attributes(&self, array: glow::VertexArray) -> Vec<(u32, i32)> {
        self.bind_vertex_array(Some(array));
        (0..self.get_integer(glow::MAX_VERTEX_ATTRIBS) as u32)
            .filter(|&index| (self.query_attribute)(index, glow::VERTEX_ATTRIB_ARRAY_ENABLED) != 0)
            .map(|index| (index, (self.query_attribute)(index, glow::VERTEX_ATTRIB_ARRAY_DIVISOR)))
            .collect()
    }

    /// Returns the state of the bound vertex array: each attribute's format, buffer and offset, and
    /// the index buffer.
    pub(crate) fn snapshot_state(&self) -> Vec<Vec<i32>> {
        let get_attribute_state = |index| {
            let query = |parameter| (self.query_attribute)(index, parameter);
            let mut state = [
                glow::VERTEX_ATTRIB_ARRAY_ENABLED,
                glow::VERTEX_ATTRIB_ARRAY_SIZE,
                glow::VERTEX_ATTRIB_ARRAY_TYPE,
                glow::VERTEX_ATTRIB_ARRAY_NORMALIZED,
                glow::VERTEX_ATTRIB_ARRAY_STRIDE,
                glow::VERTEX_ATTRIB_ARRAY_DIVISOR,
                glow::VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
                glow::VERTEX_ATTRIB_ARRAY_POINTER,
            ]
            .map(query)
            .to_vec();
            if self.paths.contains(&Path::Separate) {
                let binding = query(glow::VERTEX_ATTRIB_BINDING);
                let binding_state =
                    [glow::VERTEX_BINDING_OFFSET, glow::VERTEX_BINDING_STRIDE].map(|name| unsafe {
                        self.glow.get_parameter_indexed_i32(name, binding as u32)
                    });
                state.extend([binding, query(glow::VERTEX_ATTRIB_RELATIVE_OFFSET)]);
                state.extend(binding_state);
            }
            state
        };
        let indices = vec![self.get_integer(glow::ELEMENT_ARRAY_BUFFER_BINDING)];
        (0..self.get_integer(glow::MAX_VERTEX_ATTRIBS) as u32)
            .map(get_attribute_state)
            .chain([indices])
            .collect()
    }
}

pub(crate) struct Fixture<'a, B> {
    pub(crate) driver: &'a Driver,
    pub(crate) gl: &'a B,
    forced_path: Option<Path>,
}

impl<B> Deref for Fixture<'_, B> {
    type Target = Driver;

    fn deref(&self) -> &Driver {
        self.driver
    }
}

pub(crate) type TypedArray<T, B> =
    VertexArray<T, <B as Backend>::VertexArray, <B as Backend>::Buffer>;

pub(crate) type CreatedArray<B> = (glow::VertexArray, VertexInput<<B as Backend>::VertexArray>);

impl<'a, B: TestBackend> Fixture<'a, B> {
    pub(crate) fn create_setup(&self) -> Setup<'a, B> {
        self.forced_path.into_iter().fold(Setup::new(self.gl), Setup::path)
    }

    pub(crate) fn get_path(&self) -> Path {
        self.forced_path.unwrap_or(self.paths[0])
    }

    pub(crate) fn create_array_with(
        &self,
        setup: Setup<'_, B>,
        layouts: &[BufferLayout<'_>],
    ) -> Result<CreatedArray<B>, Error> {
        let (array, input) = unsafe { setup.create(layouts)? };
        Ok((B::convert_array_to_glow(array), input))
    }

    pub(crate) fn create_array(
        &self,
        layouts: &[BufferLayout<'_>],
    ) -> Result<CreatedArray<B>, Error> {
        self.create_array_with(self.create_setup(), layouts)
    }

    /// Applies `layouts` to a new vertex array name that has never been bound.
    pub(crate) fn apply_layouts(
        &self,
        layouts: &[BufferLayout<'_>],
    ) -> Result<CreatedArray<B>, Error> {
        let array = unsafe { self.glow.create_vertex_array().unwrap() };
        Ok((array, unsafe { self.create_setup().apply(B::convert_array(array), layouts)? }))
    }

    pub(crate) fn attach_data<T: bytemuck::NoUninit>(
        &self,
        input: &VertexInput<B::VertexArray>,
        index: usize,
        data: &[T],
    ) {
        unsafe {
            input.attach_at(self.gl, index, B::convert_buffer(self.upload_buffer(data)), 0).unwrap()
        }
    }

    pub(crate) fn upload_typed<T: VertexLayout + bytemuck::NoUninit>(
        &self,
        data: &[T],
    ) -> VertexBuffer<T, B::Buffer> {
        unsafe {
            VertexBuffer::upload(self.gl, self.create_buffer(), data, glow::STATIC_DRAW).unwrap()
        }
    }

    pub(crate) fn create_typed_array<T: VertexTypes>(
        &self,
        program: glow::Program,
        buffers: impl VertexSources<B::Buffer, Types = T>,
    ) -> Result<TypedArray<T, B>, Error> {
        unsafe { self.create_setup().vertex_array(B::convert_program(program), buffers) }
    }

    /// Draws `array` and returns one list of captured values per shader invocation.
    pub(crate) fn capture_typed_array<T: VertexTypes>(
        &self,
        array: &TypedArray<T, B>,
        probe: (glow::Program, &[ShaderRead]),
        counts: (usize, usize),
    ) -> Vec<Vec<f64>> {
        unsafe { array.bind(self.gl) };
        let invocations = self.capture_bound_array(probe, counts);
        unsafe { array.unbind(self.gl) };
        invocations.iter().map(|invocation| invocation.concat()).collect()
    }

    /// Returns the error of `Setup::create` and `Setup::apply`. Asserts that both return the same
    /// error and do not modify GL state.
    pub(crate) fn expect_setup_error(
        &self,
        setup: Setup<'_, B>,
        layouts: &[BufferLayout<'_>],
    ) -> Error {
        let initial_layout = <[[f32; 2]; 2] as vertex_runtime::VertexLayout>::LAYOUT.per_instance();
        let (array, input) = self.create_array(&[initial_layout]).unwrap();
        assert_eq!(input.path(), self.get_path());
        self.attach_data(&input, 0, &[0_f32; 4]);
        self.bind_vertex_array(Some(array));
        let before = self.snapshot_state();
        let error = unsafe { setup.apply(B::convert_array(array), layouts).unwrap_err() };
        assert_eq!(self.create_array_with(setup, layouts).unwrap_err(), error);
        assert_eq!(self.snapshot_state(), before);
        assert_eq!(
            unsafe { self.glow.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING) },
            Some(array)
        );
        error
    }
}
