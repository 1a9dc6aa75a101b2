use crate::backend::Backend;
use crate::context::Path;
use crate::error::Error;
use crate::layout::LocationSet;
use crate::state::{Target, VertexArrayDescriptor, commands, query_capabilities};

/// Attaches untyped buffers to the vertex array that [`Setup`](crate::Setup) has specified.
///
/// `V` is the backend's VAO name: `glow::VertexArray`, or `u32` with `gl`. The value is plain data
/// of less than 500 bytes, which owns no GL object and borrows no layout. It cannot check what the
/// buffers contain; `VertexArray` does.
///
/// ```no_run
/// # use vertex_runtime::backend::Backend;
/// # use vertex_runtime::{Error, VertexInput};
/// # unsafe fn draw<B: Backend>(gl: B, input: VertexInput<B::VertexArray>, meshes: Vec<B::Buffer>) -> Result<(), Error> {
/// unsafe { input.bind(&gl) };
/// for buffer in meshes {
///     unsafe { input.attach_bound(&gl, 0, buffer, 0)? };
///     // Draw.
/// }
/// unsafe { input.unbind(&gl) };
/// # Ok(()) }
/// ```
///
/// # Safety
///
/// Every `unsafe` method requires [the crate's contract](crate#safety) and the context that created
/// this value. Except for `duplicate`, the VAO must exist and have no other layouts applied since.
#[derive(Clone, Copy, Debug)]
#[doc(alias("VAO", "VertexInputState"))]
#[must_use = "a vertex array reads no data until buffers are attached through this"]
pub struct VertexInput<V> {
    pub(crate) target: Target<V>,
    pub(crate) descriptor: VertexArrayDescriptor,
    pub(crate) constant_locations: LocationSet,
}

#[expect(clippy::missing_safety_doc, reason = "the type documents it")]
impl<V: Copy> VertexInput<V> {
    /// Attaches the only buffer, at offset 0. On OpenGL 4.5 this is one call.
    ///
    /// # Errors
    ///
    /// There are several layouts, so each requires [`attach_at`](Self::attach_at).
    pub unsafe fn attach<B: Backend<VertexArray = V>>(
        &self,
        gl: &B,
        buffer: B::Buffer,
    ) -> Result<(), Error> {
        self.descriptor.check_buffers(&[(buffer, 0)], B::MAX_OFFSET)?;
        // SAFETY: guaranteed by the caller.
        unsafe { self.attach_at(gl, 0, buffer, 0) }
    }

    /// Attaches the buffer of the layout at `index`, whose data starts at byte `offset`.
    ///
    /// # Errors
    ///
    /// `index` is out of range, or `offset` is misaligned or exceeds the backend's limit.
    #[doc(alias("glVertexArrayVertexBuffer", "glBindVertexBuffer"))]
    pub unsafe fn attach_at<B: Backend<VertexArray = V>>(
        &self,
        gl: &B,
        index: usize,
        buffer: B::Buffer,
        offset: usize,
    ) -> Result<(), Error> {
        let Self { target, ref descriptor, .. } = *self;
        if let Some(binding_index) = descriptor.find_binding(index, offset, B::MAX_OFFSET)? {
            // SAFETY: guaranteed by the caller, and `offset` is validated.
            unsafe {
                self.interrupt_if_emulated(gl);
                let attach = || {
                    commands::attach_vertex_buffer(
                        gl,
                        target,
                        descriptor,
                        binding_index,
                        (buffer, offset),
                    )
                };
                commands::attach_to_unbound_vao(gl, target, attach);
            }
        }
        Ok(())
    }

    /// As [`attach_at`](Self::attach_at), for a draw loop. It makes no query, so on the pointer path
    /// it leaves `buffer` bound to `GL_ARRAY_BUFFER`.
    ///
    /// # Errors
    ///
    /// As [`attach_at`](Self::attach_at).
    ///
    /// # Safety
    ///
    /// Additionally, the vertex array is bound.
    #[inline(always)]
    pub unsafe fn attach_bound<B: Backend<VertexArray = V>>(
        &self,
        gl: &B,
        index: usize,
        buffer: B::Buffer,
        offset: usize,
    ) -> Result<(), Error> {
        if let Some(binding_index) = self.descriptor.find_binding(index, offset, B::MAX_OFFSET)? {
            // SAFETY: guaranteed by the caller, and `offset` is validated.
            unsafe {
                commands::attach_vertex_buffer(
                    gl,
                    self.target,
                    &self.descriptor,
                    binding_index,
                    (buffer, offset),
                )
            };
        }
        Ok(())
    }

    /// Attaches an index buffer, which may never have been bound. The direct path calls `glIsBuffer`
    /// to detect that.
    #[doc(alias = "glVertexArrayElementBuffer")]
    pub unsafe fn attach_indices<B: Backend<VertexArray = V>>(&self, gl: &B, buffer: B::Buffer) {
        // SAFETY: guaranteed by the caller.
        unsafe {
            self.interrupt_if_emulated(gl);
            commands::attach_indices(gl, self.target, buffer);
        }
    }

    /// Binds the VAO. After [`Setup::apply_current`](crate::Setup::apply_current), it enables the
    /// attributes and sets their divisors instead; attach the buffers afterwards.
    #[doc(alias = "glBindVertexArray")]
    #[inline(always)]
    pub unsafe fn bind<B: Backend<VertexArray = V>>(&self, gl: &B) {
        // SAFETY: guaranteed by the caller.
        unsafe {
            self.interrupt_if_emulated(gl);
            match self.target.get_name() {
                None => commands::enable_attributes(gl, &self.descriptor, self.constant_locations),
                name => _ = commands::bind_vertex_array(gl, name),
            }
        }
    }

    /// Unbinds the VAO. After [`Setup::apply_current`](crate::Setup::apply_current), it disables the
    /// attributes and resets their divisors instead, and leaves other attributes unchanged.
    pub unsafe fn unbind<B: Backend<VertexArray = V>>(&self, gl: &B) {
        // SAFETY: guaranteed by the caller.
        unsafe {
            self.interrupt_if_emulated(gl);
            match self.target {
                Target::Emulated => {
                    commands::disable_attributes(gl, self.descriptor.get_enabled_locations())
                }
                _ => _ = commands::bind_vertex_array(gl, None),
            }
        }
    }

    #[inline]
    unsafe fn interrupt_if_emulated<B: Backend<VertexArray = V>>(&self, gl: &B) {
        if let Target::Emulated = self.target {
            // SAFETY: guaranteed by the caller.
            unsafe { commands::interrupt_pass_and_bind_host(gl, None) }
        }
    }

    /// Creates another VAO with the same attributes and no index buffer, without validating the
    /// layouts again. `buffers` has one name and byte offset per layout.
    ///
    /// # Errors
    ///
    /// The number of buffers or an offset is invalid, or the context does not support VAOs.
    pub unsafe fn duplicate<B: Backend<VertexArray = V>>(
        &self,
        gl: &B,
        buffers: &[(B::Buffer, usize)],
    ) -> Result<(V, Self), Error> {
        self.descriptor.check_buffers(buffers, B::MAX_OFFSET)?;
        if let Target::Emulated = self.target {
            query_capabilities(gl).select_path(Some(Path::Pointer))?;
        }
        // SAFETY: guaranteed by the caller, and the offsets are validated.
        let (name, target) =
            unsafe { commands::create_vertex_array(gl, &self.descriptor, buffers, None)? };
        Ok((name, Self { target, ..*self }))
    }

    /// Returns the path that is used.
    #[must_use]
    pub fn path(&self) -> Path {
        self.descriptor.path
    }
}
