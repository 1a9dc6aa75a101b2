//! Emits the GL calls for a descriptor.
//!
//! # Safety
//!
//! Every `unsafe fn` here requires that the context is current, that all names belong to it, and
//! that `descriptor` and the offsets were validated against its capabilities.

use super::descriptor::{AttributeDescriptor, VertexArrayDescriptor};
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub(crate) use super::draw_commands::*;
use super::query::query_max_vertex_attribs;
use crate::backend::{Backend, Call, PassState, enums};
use crate::context::Path;
use crate::error::Error;
use crate::format::Mode;
use crate::layout::LocationSet;

/// The name and byte offset of a buffer.
pub(crate) type BufferBinding<B> = (<B as Backend>::Buffer, usize);

/// The VAO that calls apply to, and their path.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Target<V> {
    Direct(V),
    Separate(V),
    Pointer(V),
    /// The pointer path, on whichever VAO is bound, if any.
    Emulated,
}

impl<V: Copy> Target<V> {
    pub(crate) fn new(path: Path, name: V) -> Self {
        match path {
            Path::Direct => Self::Direct(name),
            Path::Separate => Self::Separate(name),
            Path::Pointer => Self::Pointer(name),
        }
    }

    pub(crate) fn get_name(self) -> Option<V> {
        match self {
            Self::Direct(name) | Self::Separate(name) | Self::Pointer(name) => Some(name),
            Self::Emulated => None,
        }
    }

    fn uses_pointers(self) -> bool {
        matches!(self, Self::Pointer(_) | Self::Emulated)
    }
}

/// Creates a VAO. `buffers` has one entry per layout, or none.
#[inline]
pub(crate) unsafe fn create_vertex_array<B: Backend>(
    gl: &B,
    descriptor: &VertexArrayDescriptor,
    buffers: &[BufferBinding<B>],
    indices: Option<B::Buffer>,
) -> Result<(B::VertexArray, Target<B::VertexArray>), Error> {
    // SAFETY: the module's requirements, and the VAO is bound for every call that does not name it.
    unsafe {
        // A lost WebGL context still creates objects.
        if descriptor.is_webgl {
            query_max_vertex_attribs(gl)?;
        }
        let is_direct = descriptor.path == Path::Direct;
        let name = if is_direct { gl.create_direct_vertex_array() } else { gl.gen_vertex_array() };
        let Some(name) = name else { return Err(Error::NoContext) };
        let target = Target::new(descriptor.path, name);
        let requires_bound_vao = !is_direct || !B::HAS_DIRECT_DIVISOR && descriptor.has_divisors;
        with_vertex_array_bound(
            gl,
            requires_bound_vao.then_some(name),
            target.uses_pointers() && !buffers.is_empty(),
            || {
                set_attribute_formats(gl, target, descriptor, true);
                attach_buffers(gl, target, descriptor, buffers);
                match indices {
                    Some(_) if requires_bound_vao => bind_indices(gl, indices),
                    Some(buffer) => attach_indices(gl, target, buffer),
                    None => {}
                }
            },
        );
        if !B::READS_BINDINGS {
            gl.call(Call::BindVertexArray(None));
        }
        Ok((name, target))
    }
}

/// Replaces the attributes of a vertex array that may have been used.
pub(crate) unsafe fn reset_vertex_array<B: Backend>(
    gl: &B,
    target: Target<B::VertexArray>,
    descriptor: &VertexArrayDescriptor,
    max_vertex_attribs: usize,
    buffers: &[BufferBinding<B>],
    indices: Option<B::Buffer>,
) {
    let [enabled_locations, _] = descriptor.get_enabled_locations();
    // SAFETY: the module's requirements. Binding a generated name also creates its object.
    unsafe {
        with_vertex_array_bound(
            gl,
            target.get_name(),
            target.uses_pointers() && !buffers.is_empty(),
            || {
                for location in 0..max_vertex_attribs as u32 {
                    if !enabled_locations.contains(location) {
                        gl.call(Call::DisableVertexAttribArray(location));
                    }
                    // This also resets the attribute's binding index to its location.
                    if descriptor.resets_divisors {
                        gl.call(Call::VertexAttribDivisor(location, 0));
                    }
                }
                set_attribute_formats(gl, target, descriptor, target.uses_pointers());
                attach_buffers(gl, target, descriptor, buffers);
                if indices.is_some() {
                    bind_indices(gl, indices);
                }
            },
        );
    }
}

/// Enables the attributes, and sets their divisors and, except on the pointer path, their formats.
#[inline]
unsafe fn set_attribute_formats<B: Backend>(
    gl: &B,
    target: Target<B::VertexArray>,
    descriptor: &VertexArrayDescriptor,
    has_default_state: bool,
) {
    for (binding_index, binding) in (0..).zip(descriptor.get_bindings()) {
        let divisor = binding.divisor;
        // SAFETY: the module's requirements.
        unsafe {
            for attribute in descriptor.get_attributes(binding) {
                let (location, size, ty, normalized, offset) = get_format_arguments(attribute);
                // In a new VAO, an attribute's binding index equals its location.
                let requires_binding_call = !has_default_state || location != binding_index;
                // Enabling comes first: see `context/workarounds.rs`.
                match target {
                    Target::Direct(vao) => {
                        gl.call(Call::EnableVertexArrayAttrib(vao, location));
                        match attribute.mode {
                            Mode::Integer => gl.call(Call::VertexArrayAttribIFormat(
                                vao, location, size, ty, offset,
                            )),
                            Mode::Double => gl.call(Call::VertexArrayAttribLFormat(
                                vao, location, size, ty, offset,
                            )),
                            _ => gl.call(Call::VertexArrayAttribFormat(
                                vao, location, size, ty, normalized, offset,
                            )),
                        }
                        if requires_binding_call {
                            gl.call(Call::VertexArrayAttribBinding(vao, location, binding_index));
                        }
                    }
                    Target::Separate(_) => {
                        gl.call(Call::EnableVertexAttribArray(location));
                        match attribute.mode {
                            Mode::Integer => {
                                gl.call(Call::VertexAttribIFormat(location, size, ty, offset))
                            }
                            Mode::Double => {
                                gl.call(Call::VertexAttribLFormat(location, size, ty, offset))
                            }
                            _ => gl.call(Call::VertexAttribFormat(
                                location, size, ty, normalized, offset,
                            )),
                        }
                        if requires_binding_call {
                            gl.call(Call::VertexAttribBinding(location, binding_index));
                        }
                    }
                    Target::Pointer(_) | Target::Emulated => {
                        gl.call(Call::EnableVertexAttribArray(location));
                        if divisor != 0 || !has_default_state && descriptor.resets_divisors {
                            gl.call(Call::VertexAttribDivisor(location, divisor));
                        }
                    }
                }
            }
            match target {
                _ if divisor == 0 || target.uses_pointers() => {}
                Target::Direct(vao) if B::HAS_DIRECT_DIVISOR => {
                    gl.call(Call::VertexArrayBindingDivisor(vao, binding_index, divisor))
                }
                _ => gl.call(Call::VertexBindingDivisor(binding_index, divisor)),
            }
        }
    }
}

/// Returns the location, size, type, normalized flag and relative offset in GL's types.
#[inline]
fn get_format_arguments(attribute: &AttributeDescriptor) -> (u32, i32, u32, bool, u32) {
    let &AttributeDescriptor { location, mode, size, gl_type, relative_offset } = attribute;
    (location.into(), size.into(), gl_type.into(), mode.is_normalized(), relative_offset.into())
}

#[inline]
unsafe fn attach_buffers<B: Backend>(
    gl: &B,
    target: Target<B::VertexArray>,
    descriptor: &VertexArrayDescriptor,
    buffers: &[BufferBinding<B>],
) {
    for (binding_index, binding) in descriptor.get_bindings().iter().enumerate() {
        if let Some(&buffer) = buffers.get(usize::from(binding.buffer_index)) {
            // SAFETY: the module's requirements.
            unsafe { attach_vertex_buffer(gl, target, descriptor, binding_index, buffer) }
        }
    }
}

/// Attaches one buffer. The VAO must be bound, except on the direct path. The pointer path changes
/// `GL_ARRAY_BUFFER`.
#[inline(always)]
pub(crate) unsafe fn attach_vertex_buffer<B: Backend>(
    gl: &B,
    target: Target<B::VertexArray>,
    descriptor: &VertexArrayDescriptor,
    binding_index: usize,
    (buffer, offset): BufferBinding<B>,
) {
    let binding = &descriptor.bindings[binding_index];
    let (index, stride) = (binding_index as u32, binding.stride.into());
    // SAFETY: the module's requirements. A buffer is bound, so no offset is read as a pointer.
    unsafe {
        match target {
            Target::Direct(vao) => {
                gl.call(Call::VertexArrayVertexBuffer(vao, index, buffer, offset, stride))
            }
            Target::Separate(_) => gl.call(Call::BindVertexBuffer(index, buffer, offset, stride)),
            _ if !binding.is_used() => {}
            _ => {
                let attributes = descriptor.get_attributes(binding);
                gl.call(Call::BindBuffer(enums::ARRAY_BUFFER, Some(buffer)));
                for attribute in attributes {
                    let (location, size, ty, normalized, relative_offset) =
                        get_format_arguments(attribute);
                    let offset = offset + relative_offset as usize;
                    match attribute.mode {
                        Mode::Integer => {
                            gl.call(Call::VertexAttribIPointer(location, size, ty, stride, offset))
                        }
                        Mode::Double => {
                            gl.call(Call::VertexAttribLPointer(location, size, ty, stride, offset))
                        }
                        _ => gl.call(Call::VertexAttribPointer(
                            location, size, ty, normalized, stride, offset,
                        )),
                    }
                }
            }
        }
    }
}

/// Runs `attach`, which calls [`attach_vertex_buffer`], on a VAO that may not be bound.
#[inline]
pub(crate) unsafe fn attach_to_unbound_vao<B: Backend>(
    gl: &B,
    target: Target<B::VertexArray>,
    attach: impl FnOnce(),
) {
    let name = target.get_name().filter(|_| !matches!(target, Target::Direct(_)));
    // SAFETY: the module's requirements.
    unsafe { with_vertex_array_bound(gl, name, target.uses_pointers(), attach) }
}

/// Attaches an index buffer to a VAO that may not be bound.
pub(crate) unsafe fn attach_indices<B: Backend>(
    gl: &B,
    target: Target<B::VertexArray>,
    buffer: B::Buffer,
) {
    // SAFETY: the module's requirements.
    unsafe {
        match target {
            // The direct call rejects a name from `glGenBuffers` that has never been bound.
            Target::Direct(vao) if gl.buffer_exists(buffer) => {
                gl.call(Call::VertexArrayElementBuffer(vao, buffer))
            }
            _ => with_vertex_array_bound(gl, target.get_name(), false, || {
                bind_indices(gl, Some(buffer))
            }),
        }
    }
}

#[inline]
pub(crate) unsafe fn bind_indices<B: Backend>(gl: &B, buffer: Option<B::Buffer>) {
    // SAFETY: the module's requirements.
    unsafe { gl.call(Call::BindBuffer(enums::ELEMENT_ARRAY_BUFFER, buffer)) }
}

/// Binds the VAO `name`, or none. Returns a value that identifies this call if the backend cannot
/// read the binding.
#[inline(always)]
pub(crate) unsafe fn bind_vertex_array<B: Backend>(
    gl: &B,
    name: Option<B::VertexArray>,
) -> Option<usize> {
    // SAFETY: the module's requirements.
    unsafe {
        interrupt_pass(gl);
        gl.call(Call::BindVertexArray(name));
    }
    gl.get_pass_state().filter(|_| !B::READS_BINDINGS).map(PassState::increment_generation)
}

/// Binds an emulated VAO, without its buffers. The host may have left any state at these locations,
/// so every divisor is set and the arrays at `constant_locations` are disabled.
#[inline]
pub(crate) unsafe fn enable_attributes<B: Backend>(
    gl: &B,
    descriptor: &VertexArrayDescriptor,
    constant_locations: LocationSet,
) {
    // SAFETY: the module's requirements.
    unsafe {
        set_attribute_formats(gl, Target::Emulated, descriptor, false);
        constant_locations.for_each(|location| gl.call(Call::DisableVertexAttribArray(location)));
    }
}

/// Reverts [`enable_attributes`], given the result of `get_enabled_locations`.
#[inline]
pub(crate) unsafe fn disable_attributes<B: Backend>(
    gl: &B,
    [enabled, instanced]: [LocationSet; 2],
) {
    // SAFETY: the module's requirements.
    enabled.for_each(|location| unsafe {
        gl.call(Call::DisableVertexAttribArray(location));
        if instanced.contains(location) {
            gl.call(Call::VertexAttribDivisor(location, 0));
        }
    });
}

/// Invalidates the bindings of the current draw pass, if there is one, which restores them at its
/// next draw. Returns `true` if that pass's own VAO is still bound.
#[inline(always)]
pub(crate) unsafe fn interrupt_pass<B: Backend>(gl: &B) -> bool {
    #[cold]
    unsafe fn unbind_emulated<B: Backend>(gl: &B, state: &PassState) {
        if let Some(locations) = state.emulated_locations.take() {
            // SAFETY: the module's requirements.
            unsafe {
                disable_attributes(gl, locations);
                bind_indices(gl, None);
            }
        }
    }

    let Some(state) = gl.get_pass_state().filter(|state| state.current_id.get() != 0) else {
        return false;
    };
    state.current_id.set(0);
    let has_vao = state.emulated_locations.get().is_none();
    if !has_vao {
        // SAFETY: the module's requirements.
        unsafe { unbind_emulated(gl, state) };
    }
    has_vao
}

/// As [`interrupt_pass`], and replaces that pass's VAO with `host`, so that it is not modified.
#[inline]
pub(crate) unsafe fn interrupt_pass_and_bind_host<B: Backend>(
    gl: &B,
    host: Option<B::VertexArray>,
) {
    // SAFETY: the module's requirements.
    unsafe {
        if interrupt_pass(gl) {
            gl.call(Call::BindVertexArray(host));
        }
    }
}

/// Runs `operation` with the VAO `name` bound, if there is one. Restores the VAO binding, and
/// `GL_ARRAY_BUFFER` if `changes_array_buffer`. If the backend cannot read them, the VAO stays bound
/// and `GL_ARRAY_BUFFER` is unbound.
#[inline]
pub(crate) unsafe fn with_vertex_array_bound<B: Backend, T>(
    gl: &B,
    name: Option<B::VertexArray>,
    changes_array_buffer: bool,
    operation: impl FnOnce() -> T,
) -> T {
    // SAFETY: the module's requirements. The restored objects were bound, so they exist.
    unsafe {
        let previous_array = (B::READS_BINDINGS && name.is_some()).then(|| gl.bound_vertex_array());
        let previous_buffer = changes_array_buffer
            .then(|| B::READS_BINDINGS.then(|| gl.bound_array_buffer()).flatten());
        let changes_array = name.is_some() && previous_array != Some(name);
        if changes_array {
            if !B::READS_BINDINGS {
                interrupt_pass(gl);
            }
            gl.call(Call::BindVertexArray(name));
        }
        let result = operation();
        if let Some(buffer) = previous_buffer {
            gl.call(Call::BindBuffer(enums::ARRAY_BUFFER, buffer));
        }
        if changes_array && let Some(array) = previous_array {
            gl.call(Call::BindVertexArray(array));
        }
        result
    }
}
