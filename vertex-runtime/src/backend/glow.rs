//! One backend for every glow version: their methods are the same, but their types are distinct.

use core::hash::{Hash, Hasher};

/// Declares a backend for your own glow dependency, 0.14 or later, native or on the web.
///
/// `glow_backend!(Name, glow)` declares `struct Name<'a>(pub &'a glow::Context)`, with optional
/// attributes and visibility. It requires only the feature `alloc`.
///
/// ```no_run
/// # #[cfg(feature = "glow")] mod example {
/// # use vertex_runtime::glow;
/// use vertex_runtime::{Error, VertexArray, VertexBuffer};
///
/// vertex_runtime::glow_backend!(Backend, glow);
///
/// unsafe fn array(
///     gl: &glow::Context,
///     program: glow::Program,
///     positions: VertexBuffer<[f32; 3], glow::Buffer>,
/// ) -> Result<VertexArray<[f32; 3], glow::VertexArray, glow::Buffer>, Error> {
///     unsafe { VertexArray::new(&Backend(gl), program, positions.named("pos")) }
/// }
/// # }
/// ```
#[macro_export]
macro_rules! glow_backend {
    ($(#[$attribute:meta])* $visibility:vis $name:ident, $($glow:ident)::+ $(,)?) => {
        $(#[$attribute])*
        /// A glow context as a backend of vertex-runtime.
        #[derive(Clone, Copy, Debug)]
        $visibility struct $name<'a>(pub &'a $($glow)::+::Context);

        $crate::__impl_glow_backend!($name<'_>, $($glow)::+, for<'a> |backend| backend.0);
    };
}

/// Implements the backend traits for `$type`, whose context `$context` returns.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_glow_backend {
    ($type:ty, $($glow:ident)::+, $(for<$lifetime:lifetime>)? |$backend:ident| $context:expr) => {
        const _: () = {
            use $($glow)::+ as bindings;
            use bindings::HasContext as _;
            use $crate::__private::NativeGl;
            use $crate::backend::{ActiveInput, Api, Call, DrawCall, PassState, Version};

            const IS_WEB: bool = ::core::cfg!(target_family = "wasm");

            #[inline]
            fn get_context<$($lifetime)?>($backend: &$($lifetime)? $type) -> &$($lifetime)? bindings::Context {
                $context
            }

            /// Returns the loaded GL library, if it agrees with glow about `program`, and the
            /// program's native name.
            unsafe fn find_library(gl: &bindings::Context, program: bindings::Program) -> Option<(NativeGl, u32)> {
                let name = $crate::__private::extract_name(program).filter(|_| !IS_WEB)? as u32;
                // SAFETY: the trait's contract.
                unsafe { Some((NativeGl::find_verified_library(name, gl.get_active_attributes(program))?, name)) }
            }

            /// Returns `true` for an OpenGL version below `desktop`, or a native ES version below 3.
            #[inline]
            fn is_before(gl: &bindings::Context, desktop: (u32, u32)) -> bool {
                let version = gl.version();
                !IS_WEB && (version.major, version.minor) < if version.is_embedded { (3, 0) } else { desktop }
            }

            // SAFETY: for every `unsafe` block below, the trait's contract. `MAX_OFFSET` makes the
            // casts of offsets lossless.
            #[allow(clippy::undocumented_unsafe_blocks)]
            impl $crate::backend::Backend for $type {
                type VertexArray = bindings::VertexArray;
                type Buffer = bindings::Buffer;
                type Program = bindings::Program;

                const MAX_OFFSET: usize = i32::MAX as usize;
                const HAS_DIRECT_DIVISOR: bool = false;
                // With `web-sys`, glow panics if the queried binding is null.
                const READS_BINDINGS: bool = !IS_WEB || ::core::cfg!(target_os = "emscripten");

                #[inline]
                fn context_version(&self) -> Version {
                    let (gl, version) = (get_context(self), get_context(self).version());
                    let (major, minor, suffix) = (version.major as u8, version.minor as u8, &version.vendor_info);
                    if !version.is_embedded {
                        return Version { api: Api::Gl, major, minor };
                    } else if IS_WEB {
                        // glow reports WebGL 2 as ES 3.0.
                        return Version { api: Api::WebGl, major: major - 1, minor };
                    }
                    // glow parses the last version in the string. Android's emulator appends its
                    // host's version in parentheses, which leaves `suffix` empty or unbalanced.
                    let may_be_emulator = suffix.is_empty()
                        || suffix.ends_with(')') && suffix.matches(')').count() > suffix.matches('(').count();
                    // glow panics on the null string of a lost context, for which integer queries return 0.
                    let is_readable = may_be_emulator && unsafe { gl.get_parameter_i32(bindings::MAX_VERTEX_ATTRIBS) } != 0;
                    let text = is_readable.then(|| unsafe { gl.get_parameter_string(bindings::VERSION) });
                    text.and_then(|text| Version::parse(&text)).unwrap_or(Version { api: Api::Es, major, minor })
                }

                fn has_extension(&self, name: &str) -> bool {
                    let is_listed = |name| get_context(self).supported_extensions().contains(name);
                    // glow cannot call the suffixed functions of these extensions.
                    is_listed(name) && match name {
                        "GL_ARB_instanced_arrays" if is_listed("GL_ARB_vertex_attrib_binding") => true,
                        "GL_ARB_instanced_arrays" | "GL_ARB_draw_instanced" | "GL_ANGLE_instanced_arrays"
                        | "GL_EXT_instanced_arrays" | "GL_NV_instanced_arrays" => NativeGl::find_library().is_some(),
                        _ => true,
                    }
                }

                fn get_driver_info(&self) -> &str {
                    &get_context(self).version().vendor_info
                }

                #[inline]
                fn get_program_key(&self, program: Self::Program) -> Option<u64> {
                    $crate::__private::extract_name(program)
                }

                #[inline]
                fn get_pass_state(&self) -> Option<&PassState> {
                    let address = ::core::ptr::from_ref(get_context(self)).addr();
                    $crate::__private::get_shared_pass_state(address).or_else(|| Some($crate::__thread_local_pass_state!(address)))
                }

                unsafe fn supports_multi_draw(&self, program: Self::Program) -> bool {
                    !get_context(self).version().is_embedded && unsafe { find_library(get_context(self), program) }.is_some()
                }

                #[inline(always)]
                unsafe fn call(&self, call: Call<Self::VertexArray, Self::Buffer>) {
                    let gl = get_context(self);
                    unsafe {
                        match call {
                            Call::BindVertexArray(vao) => gl.bind_vertex_array(vao),
                            Call::BindBuffer(target, buffer) => gl.bind_buffer(target, buffer),
                            Call::EnableVertexAttribArray(index) => gl.enable_vertex_attrib_array(index),
                            Call::DisableVertexAttribArray(index) => gl.disable_vertex_attrib_array(index),
                            Call::VertexAttribDivisor(index, divisor) if is_before(gl, (3, 3)) => match NativeGl::find_library() {
                                Some(library) => _ = library.set_extension_divisor(self, index, divisor),
                                // The specification defines the call as these two.
                                None => {
                                    gl.vertex_attrib_binding(index, index);
                                    gl.vertex_binding_divisor(index, divisor);
                                }
                            },
                            Call::VertexAttribDivisor(index, divisor) => gl.vertex_attrib_divisor(index, divisor),
                            Call::VertexAttribPointer(index, size, ty, normalized, stride, offset) =>
                                gl.vertex_attrib_pointer_f32(index, size, ty, normalized, stride, offset as i32),
                            Call::VertexAttribIPointer(index, size, ty, stride, offset) =>
                                gl.vertex_attrib_pointer_i32(index, size, ty, stride, offset as i32),
                            Call::VertexAttribLPointer(index, size, ty, stride, offset) =>
                                gl.vertex_attrib_pointer_f64(index, size, ty, stride, offset as i32),
                            Call::VertexAttribFormat(index, size, ty, normalized, offset) =>
                                gl.vertex_attrib_format_f32(index, size, ty, normalized, offset),
                            Call::VertexAttribIFormat(index, size, ty, offset) => gl.vertex_attrib_format_i32(index, size, ty, offset),
                            Call::VertexAttribLFormat(index, size, ty, offset) => gl.vertex_attrib_format_f64(index, size, ty, offset),
                            Call::VertexAttribBinding(index, binding) => gl.vertex_attrib_binding(index, binding),
                            Call::VertexBindingDivisor(binding, divisor) => gl.vertex_binding_divisor(binding, divisor),
                            Call::BindVertexBuffer(binding, buffer, offset, stride) =>
                                gl.bind_vertex_buffer(binding, Some(buffer), offset as i32, stride),
                            Call::EnableVertexArrayAttrib(vao, index) => gl.enable_vertex_array_attrib(vao, index),
                            Call::VertexArrayAttribFormat(vao, index, size, ty, normalized, offset) =>
                                gl.vertex_array_attrib_format_f32(vao, index, size, ty, normalized, offset),
                            Call::VertexArrayAttribIFormat(vao, index, size, ty, offset) =>
                                gl.vertex_array_attrib_format_i32(vao, index, size, ty, offset),
                            Call::VertexArrayAttribLFormat(vao, index, size, ty, offset) =>
                                gl.vertex_array_attrib_format_f64(vao, index, size, ty, offset),
                            // Despite its name, this method applies to every type.
                            Call::VertexArrayAttribBinding(vao, index, binding) => gl.vertex_array_attrib_binding_f32(vao, index, binding),
                            Call::VertexArrayBindingDivisor(..) => ::core::unreachable!("`HAS_DIRECT_DIVISOR` is false"),
                            Call::VertexArrayVertexBuffer(vao, binding, buffer, offset, stride) =>
                                gl.vertex_array_vertex_buffer(vao, binding, Some(buffer), offset as i32, stride),
                            Call::VertexArrayElementBuffer(vao, buffer) => gl.vertex_array_element_buffer(vao, Some(buffer)),
                        }
                    }
                }

                #[inline]
                unsafe fn gen_vertex_array(&self) -> Option<Self::VertexArray> {
                    unsafe { get_context(self).create_vertex_array().ok() }
                }

                #[inline]
                unsafe fn create_direct_vertex_array(&self) -> Option<Self::VertexArray> {
                    unsafe { get_context(self).create_named_vertex_array().ok() }
                }

                #[inline]
                unsafe fn get_integer(&self, parameter: u32) -> i32 {
                    unsafe { get_context(self).get_parameter_i32(parameter) }
                }

                #[inline]
                unsafe fn bound_vertex_array(&self) -> Option<Self::VertexArray> {
                    unsafe { get_context(self).get_parameter_vertex_array(bindings::VERTEX_ARRAY_BINDING) }
                }

                #[inline]
                unsafe fn bound_array_buffer(&self) -> Option<Self::Buffer> {
                    unsafe { get_context(self).get_parameter_buffer(bindings::ARRAY_BUFFER_BINDING) }
                }

                unsafe fn buffer_exists(&self, buffer: Self::Buffer) -> bool {
                    unsafe { get_context(self).is_buffer(buffer) }
                }

                unsafe fn is_linked(&self, program: Self::Program) -> bool {
                    unsafe { get_context(self).get_program_link_status(program) }
                }

                unsafe fn active_inputs(&self, program: Self::Program, visit: &mut dyn FnMut(ActiveInput<'_>)) {
                    let gl = get_context(self);
                    unsafe {
                        if let Some((library, name)) = find_library(gl, program) {
                            return library.visit_inputs(self, name, visit);
                        }
                        let indices = 0..gl.get_active_attributes(program);
                        for input in indices.filter_map(|index| gl.get_active_attribute(program, index)) {
                            let (name, gl_type, size) = (&input.name, input.atype, input.size);
                            visit(ActiveInput { name, gl_type, size, location: gl.get_attrib_location(program, name) });
                        }
                    }
                }

                unsafe fn lacks_vertex_stage(&self, program: Self::Program) -> bool {
                    unsafe { find_library(get_context(self), program).is_some_and(|(library, name)| library.lacks_vertex_stage(self, name)) }
                }

                unsafe fn bind_input_location(&self, program: Self::Program, location: u32, name: &str) {
                    unsafe { get_context(self).bind_attrib_location(program, location, name) }
                }
            }

            #[allow(clippy::undocumented_unsafe_blocks)]
            impl $crate::backend::ResourceBackend for $type {
                #[inline]
                unsafe fn query_buffer_parameter(&self, target: u32, parameter: u32) -> Option<i64> {
                    Some(unsafe { get_context(self).get_buffer_parameter_i32(target, parameter) }.into())
                }

                #[inline]
                unsafe fn array_buffer_data(&self, bytes: &[u8], usage: u32) {
                    unsafe { get_context(self).buffer_data_u8_slice(bindings::ARRAY_BUFFER, bytes, usage) }
                }

                unsafe fn destroy_vertex_array(&self, vertex_array: Self::VertexArray) {
                    unsafe { get_context(self).delete_vertex_array(vertex_array) }
                }
            }

            /// glow's own method, from 0.16 on, takes precedence over this one.
            #[allow(dead_code)]
            trait MissingQuery {
                unsafe fn get_program_parameter_i32(&self, _: bindings::Program, _: u32) -> Option<i32> {
                    None
                }
            }

            impl MissingQuery for &bindings::Context {}

            #[allow(clippy::undocumented_unsafe_blocks, clippy::useless_conversion)]
            impl $crate::backend::FeedbackBackend for $type {
                unsafe fn get_program_integer(&self, program: Self::Program, parameter: u32) -> Option<i32> {
                    match unsafe { find_library(get_context(self), program) } {
                        Some((library, name)) => Some(unsafe { library.get_program_integer(name, parameter) }),
                        None => unsafe { get_context(self).get_program_parameter_i32(program, parameter) }.into(),
                    }
                }

                unsafe fn get_feedback_output(&self, program: Self::Program, index: u32) -> Option<($crate::__private::String, u32, i32)> {
                    // glow 0.14 panics in its native method, but then `get_program_integer` has returned `None`.
                    match unsafe { find_library(get_context(self), program) } {
                        Some((library, name)) => unsafe { library.get_feedback_output(name, index) },
                        None => unsafe { get_context(self).get_transform_feedback_varying(program, index) }
                            .map(|output| (output.name, output.tftype, output.size)),
                    }
                }

                unsafe fn get_resource_property(&self, program: Self::Program, interface: u32, index: u32, property: u32) -> Option<i32> {
                    let (library, name) = unsafe { find_library(get_context(self), program)? };
                    unsafe { library.get_resource_property(self, name, (interface, index), property) }
                }
            }

            #[allow(clippy::undocumented_unsafe_blocks)]
            impl $crate::backend::DrawBackend for $type {
                #[inline(always)]
                unsafe fn call_draw(&self, call: DrawCall<'_, Self::Program>) {
                    let gl = get_context(self);
                    let call_library = || _ = NativeGl::get_found_library().map(|library| unsafe { library.call_extended_draw(call) });
                    unsafe {
                        match call {
                            DrawCall::UseProgram(program) => gl.use_program(Some(program)),
                            DrawCall::Enable(capability) => gl.enable(capability),
                            DrawCall::Disable(capability) => gl.disable(capability),
                            DrawCall::BufferData(target, _, Some(data), usage) => gl.buffer_data_u8_slice(target, data, usage),
                            DrawCall::BufferData(target, size, None, usage) => gl.buffer_data_size(target, size as i32, usage),
                            DrawCall::BufferSubData(target, offset, data) => gl.buffer_sub_data_u8_slice(target, offset as i32, data),
                            DrawCall::DrawArrays(mode, first, count) => gl.draw_arrays(mode, first, count),
                            DrawCall::DrawArraysInstanced(..) | DrawCall::DrawElementsInstanced(..) if is_before(gl, (3, 1)) => call_library(),
                            DrawCall::DrawArraysInstanced(mode, first, count, instances) => gl.draw_arrays_instanced(mode, first, count, instances),
                            DrawCall::DrawArraysInstancedBaseInstance(mode, first, count, instances, base_instance) =>
                                gl.draw_arrays_instanced_base_instance(mode, first, count, instances, base_instance),
                            DrawCall::DrawElements(mode, count, ty, offset) => gl.draw_elements(mode, count, ty, offset as i32),
                            DrawCall::DrawElementsBaseVertex(mode, count, ty, offset, base_vertex) =>
                                gl.draw_elements_base_vertex(mode, count, ty, offset as i32, base_vertex),
                            DrawCall::DrawElementsInstanced(mode, count, ty, offset, instances) =>
                                gl.draw_elements_instanced(mode, count, ty, offset as i32, instances),
                            DrawCall::DrawElementsInstancedBaseVertex(mode, count, ty, offset, instances, base_vertex) =>
                                gl.draw_elements_instanced_base_vertex(mode, count, ty, offset as i32, instances, base_vertex),
                            DrawCall::DrawElementsInstancedBaseVertexBaseInstance(mode, count, ty, offset, instances, base_vertex, base_instance) =>
                                gl.draw_elements_instanced_base_vertex_base_instance(mode, count, ty, offset as i32, instances, base_vertex, base_instance),
                            DrawCall::MultiDrawArrays(..) | DrawCall::MultiDrawElements(..) | DrawCall::MultiDrawElementsBaseVertex(..) => call_library(),
                        }
                    }
                }
            }
        };
    };
}

/// Returns the integers in a glow object name: the GL name natively, and a slot key on the web.
#[inline]
pub fn extract_name(name: impl Hash) -> Option<u64> {
    /// Concatenates up to two `u32`, or takes one `u64`. Any other input is not a known name.
    struct NameHasher(Option<u64>);

    impl Hasher for NameHasher {
        fn finish(&self) -> u64 {
            self.0.unwrap_or(0)
        }

        fn write(&mut self, _: &[u8]) {
            self.0 = None;
        }

        #[inline]
        fn write_u32(&mut self, value: u32) {
            self.0 = self
                .0
                .and_then(|high| high.checked_mul(1 << 32))
                .map(|high| high | u64::from(value));
        }

        fn write_u64(&mut self, value: u64) {
            self.0 = self.0.filter(|&previous| previous == 0).and(Some(value));
        }
    }

    let mut hasher = NameHasher(Some(0));
    name.hash(&mut hasher);
    hasher.0
}

#[cfg(feature = "glow")]
__impl_glow_backend!(::glow::Context, glow, |context| context);
#[cfg(feature = "glow-017")]
__impl_glow_backend!(glow_017::Context, glow_017, |context| context);
