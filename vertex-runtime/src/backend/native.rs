//! The native GL functions that glow does not expose, from the loaded GL library or the `gl` crate.

use core::ffi::{CStr, c_char, c_void};

use super::library::{CACHE_SIZE, Library};
use super::{Backend, DrawCall, enums};

/// A source of native GL functions.
#[derive(Clone, Copy, Debug)]
pub struct NativeGl(Source);

#[derive(Clone, Copy, Debug)]
enum Source {
    Library(&'static Library),
    #[cfg(feature = "gl")]
    GlCrate,
}

/// Defines a method for each GL function. It returns `None` if the function is unavailable. `$alias`
/// is the function of the `gl` crate, which falls back to suffixed names itself.
macro_rules! define_functions {
    ($($method:ident = $name:literal, $alias:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        #[allow(non_camel_case_types)]
        enum CacheIndex { $($method,)* Count }

        const _: () = assert!(CacheIndex::Count as usize <= CACHE_SIZE);

        #[allow(clippy::too_many_arguments, reason = "they are GL's")]
        impl NativeGl {$(
            /// # Safety
            ///
            /// The context is current and supports the function, and the pointers are valid for it.
            #[inline]
            pub(super) unsafe fn $method(self, $($argument: $type),*) -> Option<$result> {
                const NAME: &CStr = $name;
                // SAFETY: guaranteed by the caller, and the signature is that of the specification.
                unsafe {
                    match self.0 {
                        Source::Library(library) => library.get_function(CacheIndex::$method as usize, NAME).map(|address| {
                            core::mem::transmute::<*mut c_void, unsafe extern "system" fn($($type),*) -> $result>(address)($($argument),*)
                        }),
                        #[cfg(feature = "gl")]
                        Source::GlCrate => gl::$alias::is_loaded().then(|| gl::$alias($($argument),*)),
                    }
                }
            }
        )*}
    };
}

define_functions! {
    get_program = c"glGetProgramiv", GetProgramiv(program: u32, parameter: u32, value: *mut i32) -> ();
    get_shader = c"glGetShaderiv", GetShaderiv(shader: u32, parameter: u32, value: *mut i32) -> ();
    get_attached_shaders = c"glGetAttachedShaders",
        GetAttachedShaders(program: u32, capacity: i32, count: *mut i32, shaders: *mut u32) -> ();
    get_active_attrib = c"glGetActiveAttrib", GetActiveAttrib(
        program: u32, index: u32, capacity: i32, len: *mut i32, size: *mut i32, ty: *mut u32, name: *mut c_char) -> ();
    get_attrib_location = c"glGetAttribLocation", GetAttribLocation(program: u32, name: *const c_char) -> i32;
    get_program_interface = c"glGetProgramInterfaceiv",
        GetProgramInterfaceiv(program: u32, interface: u32, parameter: u32, value: *mut i32) -> ();
    get_program_resource = c"glGetProgramResourceiv", GetProgramResourceiv(
        program: u32, interface: u32, index: u32, count: i32, properties: *const u32, capacity: i32, len: *mut i32, values: *mut i32) -> ();
    get_feedback_varying = c"glGetTransformFeedbackVarying", GetTransformFeedbackVarying(
        program: u32, index: u32, capacity: i32, len: *mut i32, size: *mut i32, ty: *mut u32, name: *mut c_char) -> ();
    multi_draw_arrays = c"glMultiDrawArrays",
        MultiDrawArrays(mode: u32, firsts: *const i32, counts: *const i32, draw_count: i32) -> ();
    multi_draw_elements = c"glMultiDrawElements",
        MultiDrawElements(mode: u32, counts: *const i32, ty: u32, offsets: *const *const c_void, draw_count: i32) -> ();
    multi_draw_elements_base_vertex = c"glMultiDrawElementsBaseVertex", MultiDrawElementsBaseVertex(
        mode: u32, counts: *const i32, ty: u32, offsets: *const *const c_void, draw_count: i32, base_vertices: *const i32) -> ();
    draw_arrays_instanced = c"glDrawArraysInstancedARB",
        DrawArraysInstanced(mode: u32, first: i32, count: i32, instance_count: i32) -> ();
    draw_elements_instanced = c"glDrawElementsInstancedARB",
        DrawElementsInstanced(mode: u32, count: i32, ty: u32, offset: *const c_void, instance_count: i32) -> ();
    set_divisor_arb = c"glVertexAttribDivisorARB", VertexAttribDivisor(index: u32, divisor: u32) -> ();
    set_divisor_ext = c"glVertexAttribDivisorEXT", VertexAttribDivisor(index: u32, divisor: u32) -> ();
    set_divisor_angle = c"glVertexAttribDivisorANGLE", VertexAttribDivisor(index: u32, divisor: u32) -> ();
    set_divisor_nv = c"glVertexAttribDivisorNV", VertexAttribDivisor(index: u32, divisor: u32) -> ();
}

/// Returns the value that `query` writes to its argument.
pub(super) fn read_output<T: Default, R>(query: impl FnOnce(*mut T) -> R) -> T {
    let mut value = T::default();
    query(&raw mut value);
    value
}

/// Every `unsafe` method has the contract of [`Backend`]'s methods.
#[allow(clippy::missing_safety_doc)]
impl NativeGl {
    #[cfg(feature = "gl")]
    pub(super) const GL_CRATE: Self = Self(Source::GlCrate);

    /// Returns the loaded GL library that has a current context.
    pub fn find_library() -> Option<Self> {
        Library::find_current().map(|library| Self(Source::Library(library)))
    }

    /// As [`find_library`](Self::find_library), if that has succeeded for this context before.
    #[inline]
    pub fn get_found_library() -> Option<Self> {
        Library::get_only_found()
            .or_else(Library::find_current)
            .map(|library| Self(Source::Library(library)))
    }

    /// As [`find_library`](Self::find_library), if the library reports `program` as linked and with
    /// `attribute_count` active attributes, as the caller's bindings do.
    pub unsafe fn find_verified_library(program: u32, attribute_count: u32) -> Option<Self> {
        let is_verified = |library: &Self| {
            // SAFETY: guaranteed by the caller.
            let query = |parameter| unsafe { library.get_program_integer(program, parameter) };
            query(enums::ACTIVE_ATTRIBUTES) as u32 == attribute_count
                && (attribute_count != 0 || query(enums::LINK_STATUS) != 0)
        };
        // On Linux, a library without a current context ignores calls, so it fails the verification.
        let likely = Library::get_only_found().filter(|_| cfg!(target_os = "linux"));
        likely
            .map(|library| Self(Source::Library(library)))
            .filter(is_verified)
            .or_else(|| Self::find_library().filter(is_verified))
    }

    /// `glGetProgramiv`, for one value.
    pub unsafe fn get_program_integer(self, program: u32, parameter: u32) -> i32 {
        // SAFETY: guaranteed by the caller.
        read_output(|value| unsafe { self.get_program(program, parameter, value) })
    }

    /// Calls the `glVertexAttribDivisor` of the context's `instanced_arrays` extension.
    pub unsafe fn set_extension_divisor(
        self,
        gl: &impl Backend,
        index: u32,
        divisor: u32,
    ) -> Option<()> {
        // SAFETY: guaranteed by the caller, and the context has the extension.
        unsafe {
            if gl.context_version().api == super::Api::Gl {
                self.set_divisor_arb(index, divisor)
            } else if gl.has_extension("GL_ANGLE_instanced_arrays") {
                self.set_divisor_angle(index, divisor)
            } else if gl.has_extension("GL_EXT_instanced_arrays") {
                self.set_divisor_ext(index, divisor)
            } else {
                self.set_divisor_nv(index, divisor)
            }
        }
    }

    /// Executes a multi-draw, or an instanced draw of `ARB_draw_instanced`.
    #[rustfmt::skip]
    pub unsafe fn call_extended_draw<P>(self, call: DrawCall<'_, P>) -> Option<()> {
        // SAFETY: guaranteed by the caller. The slices of a call have equal lengths, and a `usize`
        // has the layout of a pointer.
        unsafe {
            match call {
                DrawCall::MultiDrawArrays(mode, firsts, counts) =>
                    self.multi_draw_arrays(mode, firsts.as_ptr(), counts.as_ptr(), counts.len() as i32),
                DrawCall::MultiDrawElements(mode, counts, ty, offsets) =>
                    self.multi_draw_elements(mode, counts.as_ptr(), ty, offsets.as_ptr().cast(), counts.len() as i32),
                DrawCall::MultiDrawElementsBaseVertex(mode, counts, ty, offsets, base_vertices) =>
                    self.multi_draw_elements_base_vertex(mode, counts.as_ptr(), ty, offsets.as_ptr().cast(), counts.len() as i32, base_vertices.as_ptr()),
                DrawCall::DrawArraysInstanced(mode, first, count, instance_count) =>
                    self.draw_arrays_instanced(mode, first, count, instance_count),
                DrawCall::DrawElementsInstanced(mode, count, ty, offset, instance_count) =>
                    self.draw_elements_instanced(mode, count, ty, core::ptr::without_provenance(offset), instance_count),
                _ => None,
            }
        }
    }
}
