use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ffi::CStr;
use core::ptr;

use super::native::{NativeGl, read_output};
use super::{
    ActiveInput, Api, Backend, Call, DrawBackend, DrawCall, FeedbackBackend, ResourceBackend,
    Version, has_support,
};
use crate::context::{Feature, NEVER};
use crate::error::Error;

/// The backend for the [`gl`] crate, which has no context value of its own. Create one per context.
///
/// ```no_run
/// # use vertex_runtime::{Error, Gl, VertexArray, VertexBuffer};
/// # unsafe fn mesh(program: u32, positions: VertexBuffer<[f32; 3], u32>) -> Result<(), Error> {
/// // After `gl::load_with`:
/// let gl = unsafe { Gl::new()? };
/// let array = unsafe { VertexArray::new(&gl, program, positions.named("pos"))? };
/// # Ok(()) }
/// ```
///
/// The name 0 is not an object, so it must not be passed as a vertex array, a buffer or a program.
#[derive(Clone, Debug)]
pub struct Gl {
    version: Version,
    extensions: BTreeSet<String>,
    unloaded: Vec<Feature>,
    /// Whether `glVertexAttribDivisor` is missing, but the two calls that define it are there.
    splits_divisor_call: bool,
    driver_info: String,
}

macro_rules! are_loaded {
    ($($function:ident)*) => { $(gl::$function::is_loaded())&&* };
}

impl Gl {
    /// Reads the current context's version and extensions.
    ///
    /// # Errors
    ///
    /// [`Error::NoContext`] if `gl::load_with` has not been called or omitted a function that
    /// every context has, or if GL reports no version.
    ///
    /// # Safety
    ///
    /// If the functions are loaded, the context that they are for is current on this thread.
    pub unsafe fn new() -> Result<Self, Error> {
        if !are_loaded!(
            GetString GetIntegerv BindBuffer BufferData IsBuffer VertexAttribPointer
            EnableVertexAttribArray DisableVertexAttribArray GetProgramiv GetActiveAttrib
            GetAttribLocation BindAttribLocation GetAttachedShaders GetShaderiv
            UseProgram Enable Disable BufferSubData DrawArrays DrawElements
        ) {
            return Err(Error::NoContext);
        }
        // SAFETY: guaranteed by the caller. GL's strings are valid for the lifetime of the context.
        unsafe {
            let text = convert_c_string(gl::GetString(gl::VERSION));
            let version = Version::parse(text).ok_or(Error::NoContext)?;
            let extensions = if version.major < 3 {
                convert_c_string(gl::GetString(gl::EXTENSIONS))
                    .split(' ')
                    .map(String::from)
                    .collect()
            } else {
                are_loaded!(GetStringi).ok_or(Error::NoContext)?;
                let indices =
                    0..read_output(|count| gl::GetIntegerv(gl::NUM_EXTENSIONS, count)) as u32;
                indices
                    .map(|index| convert_c_string(gl::GetStringi(gl::EXTENSIONS, index)).into())
                    .collect()
            };
            let driver_info =
                text.trim_prefix("OpenGL ES ").split_once(' ').unwrap_or_default().1.into();
            let mut backend = Self {
                version,
                extensions,
                unloaded: Vec::new(),
                splits_divisor_call: false,
                driver_info,
            };
            backend.splits_divisor_call = !are_loaded!(VertexAttribDivisor)
                && has_support(&backend, [43, 31, NEVER], &["GL_ARB_vertex_attrib_binding"])
                && are_loaded!(VertexAttribBinding VertexBindingDivisor);
            backend.unloaded = find_unloaded_features(backend.splits_divisor_call);
            Ok(backend)
        }
    }
}

fn find_unloaded_features(splits_divisor_call: bool) -> Vec<Feature> {
    let separate = are_loaded!(
        VertexAttribFormat VertexAttribIFormat VertexAttribBinding VertexBindingDivisor
        BindVertexBuffer
    );
    let direct = are_loaded!(
        CreateVertexArrays EnableVertexArrayAttrib VertexArrayAttribFormat VertexArrayAttribIFormat
        VertexArrayAttribBinding VertexArrayBindingDivisor VertexArrayVertexBuffer
        VertexArrayElementBuffer
    );
    let doubles = are_loaded!(VertexAttribLPointer)
        && (!separate || are_loaded!(VertexAttribLFormat))
        && (!direct || are_loaded!(VertexArrayAttribLFormat));
    let features = [
        (Feature::VertexArrays, are_loaded!(GenVertexArrays BindVertexArray DeleteVertexArrays)),
        (Feature::SeparateFormat, separate),
        (Feature::DirectStateAccess, direct),
        (Feature::Instancing, are_loaded!(VertexAttribDivisor) || splits_divisor_call),
        (Feature::IntegerInputs, are_loaded!(VertexAttribIPointer)),
        (Feature::DoubleInputs, doubles),
        (Feature::InstancedDraws, are_loaded!(DrawArraysInstanced DrawElementsInstanced)),
        (Feature::BaseVertex, are_loaded!(DrawElementsBaseVertex DrawElementsInstancedBaseVertex)),
        (
            Feature::BaseInstance,
            are_loaded!(DrawArraysInstancedBaseInstance DrawElementsInstancedBaseVertexBaseInstance),
        ),
    ];
    features
        .into_iter()
        .filter_map(|(feature, is_loaded)| (!is_loaded).then_some(feature))
        .collect()
}

/// # Safety
///
/// `string` is null, or a C string that is valid for `'a`.
unsafe fn convert_c_string<'a>(string: *const u8) -> &'a str {
    if string.is_null() {
        return "";
    }
    // SAFETY: guaranteed by the caller.
    unsafe { CStr::from_ptr(string.cast()) }
        .to_bytes()
        .utf8_chunks()
        .next()
        .map_or("", |chunk| chunk.valid())
}

#[inline]
fn convert_name(name: u32) -> Option<u32> {
    (name != 0).then_some(name)
}

// SAFETY: for every `unsafe` block below, the trait's contract. `MAX_OFFSET` makes the casts of
// offsets lossless.
#[allow(clippy::undocumented_unsafe_blocks)]
impl Backend for Gl {
    type VertexArray = u32;
    type Buffer = u32;
    type Program = u32;

    // Mesa's hardware drivers replace an offset that is negative as an `i32` with 0.
    const MAX_OFFSET: usize = i32::MAX as usize;

    #[inline]
    fn context_version(&self) -> Version {
        self.version
    }

    fn has_extension(&self, name: &str) -> bool {
        self.extensions.contains(name)
    }

    #[inline]
    fn unloaded_features(&self) -> &[Feature] {
        &self.unloaded
    }

    fn get_driver_info(&self) -> &str {
        &self.driver_info
    }

    #[inline]
    fn get_program_key(&self, program: u32) -> Option<u64> {
        Some(program.into())
    }

    unsafe fn supports_multi_draw(&self, _: u32) -> bool {
        self.version.api == Api::Gl
            && are_loaded!(MultiDrawArrays MultiDrawElements)
            && (are_loaded!(MultiDrawElementsBaseVertex)
                || self.unloaded.contains(&Feature::BaseVertex))
    }

    #[inline(always)]
    #[rustfmt::skip]
    unsafe fn call(&self, call: Call<u32, u32>) {
        let to_pointer = ptr::without_provenance;
        unsafe {
            match call {
                Call::BindVertexArray(vao) => gl::BindVertexArray(vao.unwrap_or(0)),
                Call::BindBuffer(target, buffer) => gl::BindBuffer(target, buffer.unwrap_or(0)),
                Call::EnableVertexAttribArray(index) => gl::EnableVertexAttribArray(index),
                Call::DisableVertexAttribArray(index) => gl::DisableVertexAttribArray(index),
                Call::VertexAttribDivisor(index, divisor) if self.splits_divisor_call => {
                    gl::VertexAttribBinding(index, index);
                    gl::VertexBindingDivisor(index, divisor);
                }
                Call::VertexAttribDivisor(index, divisor) if self.version == Version::ES_2_0 =>
                    _ = NativeGl::find_library().unwrap_or(NativeGl::GL_CRATE).set_extension_divisor(self, index, divisor),
                Call::VertexAttribDivisor(index, divisor) => gl::VertexAttribDivisor(index, divisor),
                Call::VertexAttribPointer(index, size, ty, normalized, stride, offset) =>
                    gl::VertexAttribPointer(index, size, ty, normalized.into(), stride, to_pointer(offset)),
                Call::VertexAttribIPointer(index, size, ty, stride, offset) =>
                    gl::VertexAttribIPointer(index, size, ty, stride, to_pointer(offset)),
                Call::VertexAttribLPointer(index, size, ty, stride, offset) =>
                    gl::VertexAttribLPointer(index, size, ty, stride, to_pointer(offset)),
                Call::VertexAttribFormat(index, size, ty, normalized, offset) =>
                    gl::VertexAttribFormat(index, size, ty, normalized.into(), offset),
                Call::VertexAttribIFormat(index, size, ty, offset) => gl::VertexAttribIFormat(index, size, ty, offset),
                Call::VertexAttribLFormat(index, size, ty, offset) => gl::VertexAttribLFormat(index, size, ty, offset),
                Call::VertexAttribBinding(index, binding) => gl::VertexAttribBinding(index, binding),
                Call::VertexBindingDivisor(binding, divisor) => gl::VertexBindingDivisor(binding, divisor),
                Call::BindVertexBuffer(binding, buffer, offset, stride) =>
                    gl::BindVertexBuffer(binding, buffer, offset as isize, stride),
                Call::EnableVertexArrayAttrib(vao, index) => gl::EnableVertexArrayAttrib(vao, index),
                Call::VertexArrayAttribFormat(vao, index, size, ty, normalized, offset) =>
                    gl::VertexArrayAttribFormat(vao, index, size, ty, normalized.into(), offset),
                Call::VertexArrayAttribIFormat(vao, index, size, ty, offset) =>
                    gl::VertexArrayAttribIFormat(vao, index, size, ty, offset),
                Call::VertexArrayAttribLFormat(vao, index, size, ty, offset) =>
                    gl::VertexArrayAttribLFormat(vao, index, size, ty, offset),
                Call::VertexArrayAttribBinding(vao, index, binding) => gl::VertexArrayAttribBinding(vao, index, binding),
                Call::VertexArrayBindingDivisor(vao, binding, divisor) => gl::VertexArrayBindingDivisor(vao, binding, divisor),
                Call::VertexArrayVertexBuffer(vao, binding, buffer, offset, stride) =>
                    gl::VertexArrayVertexBuffer(vao, binding, buffer, offset as isize, stride),
                Call::VertexArrayElementBuffer(vao, buffer) => gl::VertexArrayElementBuffer(vao, buffer),
            }
        }
    }

    #[inline]
    unsafe fn gen_vertex_array(&self) -> Option<u32> {
        convert_name(read_output(|name| unsafe { gl::GenVertexArrays(1, name) }))
    }

    #[inline]
    unsafe fn create_direct_vertex_array(&self) -> Option<u32> {
        convert_name(read_output(|name| unsafe { gl::CreateVertexArrays(1, name) }))
    }

    #[inline]
    unsafe fn get_integer(&self, parameter: u32) -> i32 {
        read_output(|value| unsafe { gl::GetIntegerv(parameter, value) })
    }

    #[inline]
    unsafe fn bound_vertex_array(&self) -> Option<u32> {
        convert_name(unsafe { self.get_integer(gl::VERTEX_ARRAY_BINDING) } as u32)
    }

    #[inline]
    unsafe fn bound_array_buffer(&self) -> Option<u32> {
        convert_name(unsafe { self.get_integer(gl::ARRAY_BUFFER_BINDING) } as u32)
    }

    #[inline]
    unsafe fn buffer_exists(&self, buffer: u32) -> bool {
        unsafe { gl::IsBuffer(buffer) != 0 }
    }

    unsafe fn is_linked(&self, program: u32) -> bool {
        read_output(|status| unsafe { gl::GetProgramiv(program, gl::LINK_STATUS, status) }) != 0_i32
    }

    unsafe fn active_inputs(&self, program: u32, visit: &mut dyn FnMut(ActiveInput<'_>)) {
        unsafe { NativeGl::GL_CRATE.visit_inputs(self, program, visit) }
    }

    unsafe fn lacks_vertex_stage(&self, program: u32) -> bool {
        unsafe { NativeGl::GL_CRATE.lacks_vertex_stage(self, program) }
    }

    unsafe fn bind_input_location(&self, program: u32, location: u32, name: &str) {
        let name = format!("{name}\0");
        unsafe { gl::BindAttribLocation(program, location, name.as_ptr().cast()) }
    }
}

#[allow(clippy::undocumented_unsafe_blocks)]
impl ResourceBackend for Gl {
    const MAX_BUFFER_SIZE: usize = isize::MAX as usize;

    #[inline]
    unsafe fn query_buffer_parameter(&self, target: u32, parameter: u32) -> Option<i64> {
        if self.version.is_at_least([32, 30, NEVER]) && are_loaded!(GetBufferParameteri64v) {
            return Some(read_output(|value| unsafe {
                gl::GetBufferParameteri64v(target, parameter, value)
            }));
        }
        are_loaded!(GetBufferParameteriv).then(|| {
            read_output(|value| unsafe { gl::GetBufferParameteriv(target, parameter, value) })
                .into()
        })
    }

    #[inline]
    unsafe fn array_buffer_data(&self, bytes: &[u8], usage: u32) {
        unsafe {
            self.call_draw(DrawCall::BufferData(gl::ARRAY_BUFFER, bytes.len(), Some(bytes), usage))
        }
    }

    unsafe fn destroy_vertex_array(&self, vertex_array: u32) {
        unsafe { gl::DeleteVertexArrays(1, &vertex_array) }
    }
}

#[allow(clippy::undocumented_unsafe_blocks)]
impl DrawBackend for Gl {
    #[inline(always)]
    #[rustfmt::skip]
    unsafe fn call_draw(&self, call: DrawCall<'_, u32>) {
        let to_pointer = ptr::without_provenance;
        unsafe {
            match call {
                DrawCall::UseProgram(program) => gl::UseProgram(program),
                DrawCall::Enable(capability) => gl::Enable(capability),
                DrawCall::Disable(capability) => gl::Disable(capability),
                DrawCall::BufferData(target, size, data, usage) =>
                    gl::BufferData(target, size as isize, data.map_or(ptr::null(), |data| data.as_ptr().cast()), usage),
                DrawCall::BufferSubData(target, offset, data) =>
                    gl::BufferSubData(target, offset as isize, data.len() as isize, data.as_ptr().cast()),
                DrawCall::DrawArrays(mode, first, count) => gl::DrawArrays(mode, first, count),
                DrawCall::DrawArraysInstanced(mode, first, count, instances) => gl::DrawArraysInstanced(mode, first, count, instances),
                DrawCall::DrawArraysInstancedBaseInstance(mode, first, count, instances, base_instance) =>
                    gl::DrawArraysInstancedBaseInstance(mode, first, count, instances, base_instance),
                DrawCall::DrawElements(mode, count, ty, offset) => gl::DrawElements(mode, count, ty, to_pointer(offset)),
                DrawCall::DrawElementsBaseVertex(mode, count, ty, offset, base_vertex) =>
                    gl::DrawElementsBaseVertex(mode, count, ty, to_pointer(offset), base_vertex),
                DrawCall::DrawElementsInstanced(mode, count, ty, offset, instances) =>
                    gl::DrawElementsInstanced(mode, count, ty, to_pointer(offset), instances),
                DrawCall::DrawElementsInstancedBaseVertex(mode, count, ty, offset, instances, base_vertex) =>
                    gl::DrawElementsInstancedBaseVertex(mode, count, ty, to_pointer(offset), instances, base_vertex),
                DrawCall::DrawElementsInstancedBaseVertexBaseInstance(mode, count, ty, offset, instances, base_vertex, base_instance) =>
                    gl::DrawElementsInstancedBaseVertexBaseInstance(mode, count, ty, to_pointer(offset), instances, base_vertex, base_instance),
                DrawCall::MultiDrawArrays(..) | DrawCall::MultiDrawElements(..) | DrawCall::MultiDrawElementsBaseVertex(..) =>
                    _ = NativeGl::GL_CRATE.call_extended_draw(call),
            }
        }
    }
}

#[allow(clippy::undocumented_unsafe_blocks)]
impl FeedbackBackend for Gl {
    unsafe fn get_program_integer(&self, program: u32, parameter: u32) -> Option<i32> {
        Some(unsafe { NativeGl::GL_CRATE.get_program_integer(program, parameter) })
    }

    unsafe fn get_feedback_output(&self, program: u32, index: u32) -> Option<(String, u32, i32)> {
        unsafe { NativeGl::GL_CRATE.get_feedback_output(program, index) }
    }

    unsafe fn get_resource_property(
        &self,
        program: u32,
        interface: u32,
        index: u32,
        property: u32,
    ) -> Option<i32> {
        unsafe {
            NativeGl::GL_CRATE.get_resource_property(self, program, (interface, index), property)
        }
    }
}
