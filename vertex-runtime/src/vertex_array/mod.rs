mod shared;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;

pub(crate) use shared::{ArrayOptions, CheckedProgram, SharedState, find_common_len};

use crate::backend::{Backend, Call, PassState, ResourceBackend};
use crate::buffer::{VertexSources, VertexTypes};
use crate::context::Feature;
use crate::error::Error;
use crate::layout::BufferLayout;
use crate::state::{self, Target, commands};

/// The number of programs, besides its own, that an array remembers as checked.
const MAX_CHECKED_PROGRAMS: usize = 8;

/// A vertex array that is matched with a program, and accepts only buffers of its own types.
///
/// `T` is the vertex struct, a tuple with one per buffer, or `()`. `V` and `N` are the backend's names for
/// a VAO and a buffer:
///
/// | Backend | Type |
/// |---|---|
/// | glow 0.18, with the feature `glow` | `VertexArray<Vertex>`, `VertexArray<(Vertex, Instance)>` |
/// | any other glow | `VertexArray<Vertex, glow::VertexArray, glow::Buffer>` |
/// | `gl` | `VertexArray<Vertex, u32, u32>` |
///
/// Draw with [`begin_pass`](Self::begin_pass). For your own draw calls, which are unchecked, use
/// [`attach`](Self::attach) and [`bind`](Self::bind).
///
/// On a context without VAOs, as ES 2, WebGL 1 and OpenGL 2.1 may be, the VAO is emulated:
/// [`bind`](Self::bind) specifies the attributes and [`unbind`](Self::unbind) disables them.
///
/// # Safety
///
/// Every `unsafe` method requires [the crate's contract](crate#safety) and the context that created
/// this value. The array is valid for its program, and for any other that passes [`check`](Self::check).
/// A relinked program or a reused name cannot be detected without a query, so call
/// [`set_program`](Self::set_program) after every link. Do not use the array after
/// [`delete`](Self::delete).
#[doc(alias("VAO", "vertex array object"))]
#[must_use = "dropping it leaks the GL object; call `delete`"]
pub struct VertexArray<
    T: VertexTypes,
    #[cfg(feature = "glow")] V = glow::VertexArray,
    #[cfg(not(feature = "glow"))] V,
    #[cfg(feature = "glow")] N: Copy = glow::Buffer,
    #[cfg(not(feature = "glow"))] N: Copy,
> {
    pub(crate) state: Arc<SharedState>,
    pub(crate) target: Target<V>,
    /// `None` until an array from `from_program` is given buffers.
    pub(crate) buffers: Option<T::List<(N, usize)>>,
    pub(crate) indices: Option<N>,
    /// Whether `indices` is from a draw, after which the caller may have deleted it.
    pub(crate) has_drawn_indices: bool,
    /// For an emulated array, the VAO that was bound when it was created.
    pub(crate) host_vertex_array: Option<V>,
    /// Nonzero from `bind` to `unbind`, if the VAO is emulated or the backend cannot read bindings.
    /// In the second case, it is the `PassState::generation` after `bind`.
    bind_generation: AtomicUsize,
    checked_programs: Vec<CheckedProgram>,
}

#[expect(clippy::missing_safety_doc, reason = "the type documents it")]
impl<T: VertexTypes, V: Copy, N: Copy> VertexArray<T, V, N> {
    /// Creates a vertex array in which each input of a linked program reads the field that
    /// [it matches](crate#interface-matching), and attaches `buffers`.
    ///
    /// `buffers` is a [`VertexBuffer`](crate::VertexBuffer) or a tuple of them, each optionally with
    /// `.per_instance()` or `.named(..)`. Fields that the program does not read are omitted.
    /// [`Setup::vertex_array`](crate::Setup::vertex_array) accepts further options.
    ///
    /// # Errors
    ///
    /// An input has no field or another type, per-vertex buffers differ in length, or the context
    /// does not support a layout.
    pub unsafe fn new<B: Backend<VertexArray = V, Buffer = N>>(
        gl: &B,
        program: B::Program,
        buffers: impl VertexSources<N, Types = T>,
    ) -> Result<Self, Error> {
        // SAFETY: guaranteed by the caller.
        unsafe { Self::create(gl, program, ArrayOptions::default(), None, Some(&buffers)) }
    }

    /// As [`new`](Self::new), without buffers: a pass or [`attach`](Self::attach) provides them. A
    /// buffer is per instance if its struct has `#[vertex(per_instance)]`.
    ///
    /// # Errors
    ///
    /// An input has no field or another type, or the context does not support a layout.
    pub unsafe fn from_program<B: Backend<VertexArray = V, Buffer = N>>(
        gl: &B,
        program: B::Program,
    ) -> Result<Self, Error> {
        // SAFETY: guaranteed by the caller.
        unsafe { Self::create(gl, program, ArrayOptions::default(), None, None::<&T::Buffers<N>>) }
    }

    pub(crate) unsafe fn create<B: Backend<VertexArray = V, Buffer = N>>(
        gl: &B,
        program: B::Program,
        options: ArrayOptions,
        indices: Option<N>,
        buffers: Option<&impl VertexSources<N, Types = T>>,
    ) -> Result<Self, Error> {
        let layouts = T::create_list(|index| {
            let layout = T::LAYOUTS[index].get_default_buffer();
            let Some(source) = buffers.map(|buffers| buffers.get_source(index)) else {
                return layout;
            };
            BufferLayout {
                name: source.name,
                ..layout.divisor(source.divisor.unwrap_or(layout.divisor))
            }
        });
        // SAFETY: guaranteed by the caller.
        unsafe {
            let state = SharedState::new(gl, program, layouts.as_ref(), options)?;
            let buffers =
                buffers.map(|buffers| state.check_buffers::<T, B>(buffers)).transpose()?;
            let has_host = state.options.emulate_vao
                && state.capabilities.supports_feature(Feature::VertexArrays);
            let host = if has_host { state::query_host_vertex_array(gl) } else { None };
            Self::from_state(gl, state, buffers, indices, host)
        }
    }

    #[inline(always)]
    unsafe fn from_state<B: Backend<VertexArray = V, Buffer = N>>(
        gl: &B,
        state: Arc<SharedState>,
        buffers: Option<T::List<(N, usize)>>,
        indices: Option<N>,
        host_vertex_array: Option<V>,
    ) -> Result<Self, Error> {
        let mut target = Target::Emulated;
        if !state.options.emulate_vao {
            let buffers = buffers.as_ref().map_or(&[][..], AsRef::as_ref);
            // SAFETY: guaranteed by the caller, and the descriptor and offsets are validated.
            target = unsafe {
                commands::create_vertex_array(gl, &state.descriptor, buffers, indices)?.1
            };
        }
        let (bind_generation, checked_programs) = Default::default();
        Ok(Self {
            state,
            target,
            buffers,
            indices,
            has_drawn_indices: false,
            host_vertex_array,
            bind_generation,
            checked_programs,
        })
    }

    /// Matches the array with `program`, a new or relinked one, as [`new`](Self::new) would. The
    /// VAO, its options and the buffers that still exist remain. Duplicates are not affected.
    ///
    /// # Errors
    ///
    /// As [`from_program`](Self::from_program). The array is then unchanged.
    pub unsafe fn set_program<B: Backend<VertexArray = V, Buffer = N>>(
        &mut self,
        gl: &B,
        program: B::Program,
    ) -> Result<(), Error> {
        // SAFETY: guaranteed by the caller, and the descriptor and offsets are validated.
        unsafe {
            let layouts = self.state.get_buffer_layouts::<T>();
            let state =
                SharedState::new(gl, program, layouts.as_ref(), self.state.options.clone())?;
            let (max_vertex_attribs, is_bound) =
                (state::query_max_vertex_attribs(gl)?, self.is_bound(gl));
            if let Some(buffers) = &self.buffers {
                state.descriptor.check_buffers(buffers.as_ref(), B::MAX_OFFSET)?;
            }

            self.detach_deleted_indices(gl);
            if self.name().is_none() && is_bound {
                self.unbind(gl);
            }
            (self.state, self.checked_programs) = (state, Vec::new());
            let (descriptor, buffers) = (&self.state.descriptor, self.buffers.take());
            if let Some(name) = self.name() {
                self.target = Target::new(descriptor.path, name);
                commands::reset_vertex_array(
                    gl,
                    self.target,
                    descriptor,
                    max_vertex_attribs,
                    &[],
                    None,
                );
            } else if is_bound {
                self.bind(gl);
            }
            self.buffers = buffers;
            if let Some(buffers) = buffers
                && self.applies_immediately(gl)
            {
                commands::attach_to_unbound_vao(gl, self.target, || {
                    for (index, &buffer) in buffers.as_ref().iter().enumerate() {
                        // It may have been deleted since it was attached.
                        if gl.buffer_exists(buffer.0) {
                            commands::attach_vertex_buffer(
                                gl,
                                self.target,
                                descriptor,
                                index,
                                buffer,
                            );
                        }
                    }
                });
            }
            self.revert_unreadable_binding(gl);
        }
        Ok(())
    }

    /// Creates another vertex array for the same program, with `buffers` and no index buffer. It
    /// neither matches the program again nor allocates.
    ///
    /// # Errors
    ///
    /// As [`attach`](Self::attach), or the context is lost.
    #[inline(always)]
    pub unsafe fn duplicate<B: Backend<VertexArray = V, Buffer = N>>(
        &self,
        gl: &B,
        buffers: impl VertexSources<N, Types = T>,
    ) -> Result<Self, Error> {
        let buffers = Some(self.state.check_buffers::<T, B>(&buffers)?);
        // SAFETY: guaranteed by the caller.
        unsafe {
            Self::from_state(gl, Arc::clone(&self.state), buffers, None, self.host_vertex_array)
        }
    }

    /// Replaces all buffers. They keep the divisors and names that the array was created with, and
    /// may repeat them.
    ///
    /// # Errors
    ///
    /// The per-vertex buffers that the program reads differ in length, an offset is misaligned or
    /// exceeds the backend's limit, or a buffer has another name or divisor than before.
    #[doc(alias("glVertexArrayVertexBuffer", "glBindVertexBuffer"))]
    pub unsafe fn attach<B: Backend<VertexArray = V, Buffer = N>>(
        &mut self,
        gl: &B,
        buffers: impl VertexSources<N, Types = T>,
    ) -> Result<(), Error> {
        self.buffers = Some(self.state.check_buffers::<T, B>(&buffers)?);
        // SAFETY: guaranteed by the caller.
        unsafe {
            self.detach_deleted_indices(gl);
            self.attach_stored_buffers(gl);
        }
        Ok(())
    }

    /// Keeps an emulated array from binding the index buffer of its last draw, if that is deleted.
    unsafe fn detach_deleted_indices<B: Backend<VertexArray = V, Buffer = N>>(&mut self, gl: &B) {
        if self.has_drawn_indices && self.name().is_none() {
            // SAFETY: guaranteed by the caller.
            self.indices = self.indices.filter(|&buffer| unsafe { gl.buffer_exists(buffer) });
        }
    }

    #[inline]
    pub(crate) unsafe fn attach_stored_buffers<B: Backend<VertexArray = V, Buffer = N>>(
        &self,
        gl: &B,
    ) {
        if let Some(buffers) = self.buffers
            && self.applies_immediately(gl)
        {
            // SAFETY: guaranteed by the caller, and the stored offsets are validated.
            unsafe {
                commands::attach_to_unbound_vao(gl, self.target, || self.emit_buffers(gl, buffers));
                self.revert_unreadable_binding(gl);
            }
        }
    }

    /// As [`attach`](Self::attach), for a draw loop. It makes no query, so it may leave one of the
    /// buffers bound to `GL_ARRAY_BUFFER`.
    ///
    /// # Errors
    ///
    /// As [`attach`](Self::attach).
    ///
    /// # Safety
    ///
    /// Additionally, the array is bound.
    #[inline(always)]
    pub unsafe fn attach_bound<B: Backend<VertexArray = V, Buffer = N>>(
        &mut self,
        gl: &B,
        buffers: impl VertexSources<N, Types = T>,
    ) -> Result<(), Error> {
        let buffers = self.state.check_buffers::<T, B>(&buffers)?;
        self.buffers = Some(buffers);
        // SAFETY: guaranteed by the caller, and the offsets are validated.
        unsafe { self.emit_buffers(gl, buffers) };
        Ok(())
    }

    #[inline(always)]
    pub(crate) unsafe fn emit_buffers<B: Backend<VertexArray = V, Buffer = N>>(
        &self,
        gl: &B,
        buffers: T::List<(N, usize)>,
    ) {
        for (index, &buffer) in buffers.as_ref().iter().enumerate() {
            // SAFETY: guaranteed by the caller. A typed array has one binding per buffer.
            unsafe {
                commands::attach_vertex_buffer(
                    gl,
                    self.target,
                    &self.state.descriptor,
                    index,
                    buffer,
                )
            }
        }
    }

    /// Attaches an index buffer, which may never have been bound.
    #[doc(alias = "glVertexArrayElementBuffer")]
    pub unsafe fn attach_indices<B: Backend<VertexArray = V, Buffer = N>>(
        &mut self,
        gl: &B,
        buffer: N,
    ) {
        (self.indices, self.has_drawn_indices) = (Some(buffer), false);
        if self.applies_immediately(gl) {
            // SAFETY: guaranteed by the caller.
            unsafe {
                commands::attach_indices(gl, self.target, buffer);
                self.revert_unreadable_binding(gl);
            }
        }
    }

    /// Binds the array, with no query. If the VAO is emulated, it specifies the attributes, binds
    /// the index buffer, and leaves the last vertex buffer bound to `GL_ARRAY_BUFFER`.
    #[doc(alias = "glBindVertexArray")]
    #[inline(always)]
    pub unsafe fn bind<B: Backend<VertexArray = V, Buffer = N>>(&self, gl: &B) {
        // SAFETY: guaranteed by the caller, and the stored offsets are validated.
        unsafe {
            if self.name().is_none() {
                self.bind_emulated(gl);
            } else if let Some(generation) = commands::bind_vertex_array(gl, self.name()) {
                self.bind_generation.store(generation, Relaxed);
            }
        }
    }

    #[inline(never)]
    unsafe fn bind_emulated<B: Backend<VertexArray = V, Buffer = N>>(&self, gl: &B) {
        // SAFETY: guaranteed by the caller, and the stored offsets are validated.
        unsafe {
            self.enable_emulated_attributes(gl);
            if let Some(buffers) = self.buffers {
                self.emit_buffers(gl, buffers);
            }
            if self.indices.is_some() {
                commands::bind_indices(gl, self.indices);
            }
        }
        self.bind_generation.store(1, Relaxed);
    }

    #[inline]
    unsafe fn enable_emulated_attributes<B: Backend<VertexArray = V, Buffer = N>>(&self, gl: &B) {
        // SAFETY: guaranteed by the caller.
        unsafe {
            commands::interrupt_pass_and_bind_host(gl, self.host_vertex_array);
            commands::enable_attributes(
                gl,
                &self.state.descriptor,
                self.state.get_constant_locations(),
            );
        }
    }

    /// Binds the array without its stored buffers, which may have been deleted, and returns the ID
    /// of the pass that now owns the bindings.
    #[inline]
    pub(crate) unsafe fn bind_for_pass<B: Backend<VertexArray = V, Buffer = N>>(
        &mut self,
        gl: &B,
        state: &PassState,
    ) -> usize {
        // SAFETY: guaranteed by the caller.
        unsafe {
            if self.name().is_some() {
                commands::bind_vertex_array(gl, self.name());
            } else {
                self.enable_emulated_attributes(gl);
                state.emulated_locations.set(self.state.emulated_locations);
            }
        }
        *self.bind_generation.get_mut() = 0;
        state.current_id.set(state.increment_generation());
        state.current_id.get()
    }

    /// Unbinds the array, with no query. If the VAO is emulated, it disables the array's attributes,
    /// resets their divisors and unbinds its index buffer.
    #[inline]
    pub unsafe fn unbind<B: Backend<VertexArray = V, Buffer = N>>(&self, gl: &B) {
        // SAFETY: guaranteed by the caller.
        unsafe {
            if let Some(locations) = self.state.emulated_locations {
                commands::interrupt_pass_and_bind_host(gl, self.host_vertex_array);
                commands::disable_attributes(gl, locations);
                if self.indices.is_some() {
                    commands::bind_indices(gl, None);
                }
            } else {
                commands::bind_vertex_array(gl, None);
            }
        }
        self.bind_generation.store(0, Relaxed);
    }

    /// Checks that another linked program reads the right fields from this array, with the constant
    /// inputs that the array was created with.
    ///
    /// # Errors
    ///
    /// [`Error::Shader`] if an input is at another location than its field, matches a field that the
    /// array omits, or fails as in [`new`](Self::new).
    pub unsafe fn check<B: Backend<VertexArray = V, Buffer = N>>(
        &self,
        gl: &B,
        program: B::Program,
    ) -> Result<(), Error> {
        // SAFETY: guaranteed by the caller.
        unsafe { self.state.check_program::<T, B>(gl, program).map(drop) }
    }

    /// As [`check`](Self::check), unless `program` has passed before.
    #[inline]
    pub(crate) unsafe fn get_checked_program<B: Backend<VertexArray = V, Buffer = N>>(
        &mut self,
        gl: &B,
        program: B::Program,
    ) -> Result<CheckedProgram, Error> {
        let key = gl.get_program_key(program);
        let known_programs = [&self.state.program].into_iter().chain(&self.checked_programs);
        let known = known_programs.copied().find(|known| key.is_some() && known.key == key);
        if let Some(known) = known
            && !cfg!(debug_assertions)
        {
            return Ok(known);
        }
        // SAFETY: guaranteed by the caller.
        let checked = unsafe { self.state.check_program::<T, B>(gl, program)? };
        if known.is_none() && key.is_some() {
            self.checked_programs.insert(0, checked);
            self.checked_programs.truncate(MAX_CHECKED_PROGRAMS);
        }
        Ok(checked)
    }

    /// Deletes the VAO, which also unbinds it, but not the buffers. It takes `&self`, so that a
    /// `Drop` impl can call it.
    #[doc(alias = "glDeleteVertexArrays")]
    pub unsafe fn delete<B: ResourceBackend<VertexArray = V, Buffer = N>>(&self, gl: &B) {
        // SAFETY: guaranteed by the caller.
        unsafe {
            match self.name() {
                Some(name) => gl.destroy_vertex_array(name),
                None if self.is_bound(gl) => self.unbind(gl),
                None => {}
            }
        }
    }

    /// Returns the name of the VAO, or `None` if it is emulated.
    #[must_use]
    pub fn name(&self) -> Option<V> {
        self.target.get_name()
    }

    /// Returns `true` if `bind` was the last call of this crate to set the binding. It is always
    /// `false` for a VAO whose binding the backend can read.
    fn is_bound(&self, gl: &impl Backend) -> bool {
        let generation = self.bind_generation.load(Relaxed);
        generation != 0
            && gl.get_pass_state().is_none_or(|state| match self.target {
                Target::Emulated => state.current_id.get() == 0,
                _ => state.generation.get() == generation,
            })
    }

    /// Returns `true` if a VAO exists or the emulated array is bound. Otherwise changes are deferred
    /// until `bind`.
    fn applies_immediately(&self, gl: &impl Backend) -> bool {
        self.name().is_some() || self.is_bound(gl)
    }

    /// Unbinds the VAO after a call that had to bind it and could not restore the binding.
    unsafe fn revert_unreadable_binding<B: Backend<VertexArray = V, Buffer = N>>(&self, gl: &B) {
        if !B::READS_BINDINGS
            && self.name().is_some()
            && gl.get_pass_state().is_some()
            && !self.is_bound(gl)
        {
            // SAFETY: guaranteed by the caller.
            unsafe { gl.call(Call::BindVertexArray(None)) }
        }
    }
}

impl<T: VertexTypes, V: fmt::Debug, N: Copy> fmt::Debug for VertexArray<T, V, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("VertexArray").field(&self.target).finish_non_exhaustive()
    }
}
