//! Checked draws. `validate` converts views to draw parameters, and `bindings` binds their buffers.

mod batch;
mod bindings;
mod counts;
mod validate;

use alloc::sync::Arc;
use core::fmt;

pub use counts::{DrawBuffers, ExplicitCounts};

use crate::backend::{DrawBackend, DrawCall, PassState};
use crate::buffer::{IndexBuffer, IndexType, VertexTypes};
use crate::error::{DrawError, Error};
use crate::interface::BuiltInUsage;
use crate::state::commands;
use crate::vertex_array::{SharedState, VertexArray};
use validate::DrawConfig;

/// A program and a vertex array that are bound for drawing, from [`VertexArray::begin_pass`].
///
/// A draw takes buffer views instead of numbers, and does not allocate. It makes no query, except to
/// validate `GL_QUADS` and the like, or an index above 2^24 on ES.
///
/// ```no_run
/// # use vertex_runtime::backend::DrawBackend;
/// # use vertex_runtime::{Error, IndexBuffer, VertexArray, VertexBuffer, VertexLayout};
/// # #[derive(VertexLayout)] #[repr(C)] struct Vertex { pos: [f32; 3] }
/// # #[derive(VertexLayout)] #[vertex(per_instance)] #[repr(C)] struct Instance { model: [[f32; 4]; 4] }
/// # const TRIANGLES: u32 = 4;
/// # unsafe fn draw<B: DrawBackend>(
/// #     gl: B, program: B::Program, cube: VertexBuffer<Vertex, B::Buffer>,
/// #     instances: VertexBuffer<Instance, B::Buffer>, indices: IndexBuffer<u16, B::Buffer>,
/// # ) -> Result<(), Error> { unsafe {
/// let mut array = VertexArray::<(Vertex, Instance), _, _>::from_program(&gl, program)?;
/// let mut pass = array.begin_pass(&gl, program)?;
/// pass.draw_elements(TRIANGLES, (cube, instances.slice(4..9).unwrap()), indices)?;
/// # Ok(()) } }
/// ```
///
/// # Counts
///
/// - The vertex count is the length of the per-vertex views, which must be equal.
/// - The instance count is the length times the divisor of the per-instance views, which must be
///   equal up to the rounding that a divisor requires. It is 1 if there are none. A view with the
///   divisor `u32::MAX` is a constant, and sets no count.
/// - A view that the program does not read is ignored, unless it reads none of that rate.
/// - [`ExplicitCounts`] sets either count. A count of 0 draws nothing.
///
/// On every context, indices, `gl_VertexID` and `gl_InstanceID` count from the start of the views.
///
/// # State
///
/// Between two draws you may set uniforms, textures and render state, and call anything in this
/// crate, including another pass: the next draw binds what has changed. A uniform applies to the
/// program of the pass that began or drew last, where an empty or rejected draw does not count.
///
/// On the pointer path, a draw changes the `GL_ARRAY_BUFFER` binding. A draw with primitive restart
/// leaves `GL_PRIMITIVE_RESTART_FIXED_INDEX` disabled. The mode is checked against the context, but
/// not against tessellation, a geometry shader or transform feedback; GL reports those conflicts.
///
/// Dropping the pass unbinds the array, unless another has been bound since. The array then has the
/// buffers of the last draw attached. The program stays in use.
///
/// # Safety
///
/// Every `unsafe` method requires [the crate's contract](crate#safety). Until the pass is dropped,
/// its context stays current, and you do not bind a VAO, an index buffer or a program by hand, link
/// its program, or delete a buffer that it has drawn.
#[doc(alias("RenderPass", "draw call"))]
#[must_use]
pub struct DrawPass<
    'a,
    T: VertexTypes,
    #[cfg(feature = "glow")] B: DrawBackend = glow::Context,
    #[cfg(not(feature = "glow"))] B: DrawBackend,
> {
    gl: &'a B,
    array: &'a mut VertexArray<T, B::VertexArray, B::Buffer>,
    /// The contents of `array.state`.
    shared: &'a SharedState,
    program: B::Program,
    config: DrawConfig,
    /// Whether `config` equals `DrawConfig::from_types::<T>()`.
    is_common_case: bool,
    allows_multi_draw: bool,
    state: &'a PassState,
    /// Equal to `state.current_id` while the program and the array are bound.
    id: usize,
    /// What this pass has attached since then. Drivers reuse names, so nothing older is trusted.
    attached_buffers: Option<BufferList<T, B>>,
    attached_indices: Option<B::Buffer>,
    /// The first vertex and base instance of the last draw.
    skipped_counts: (i32, u32),
}

type BufferList<T, B> = <T as VertexTypes>::List<commands::BufferBinding<B>>;

impl<T: VertexTypes, V: Copy, N: Copy + PartialEq> VertexArray<T, V, N> {
    /// Uses `program`, binds this array, and returns the pass that draws with them.
    ///
    /// The first pass with another program than the array's own runs [`check`](Self::check), and
    /// the array remembers the last eight that passed. With debug assertions, every pass does.
    /// `glUseProgram` fails during transform feedback, so begin the pass first.
    ///
    /// # Errors
    ///
    /// As [`check`](Self::check).
    ///
    /// # Safety
    ///
    /// See [`VertexArray`](VertexArray#safety) and [`DrawPass`](DrawPass#safety).
    #[inline]
    pub unsafe fn begin_pass<'a, B: DrawBackend<VertexArray = V, Buffer = N>>(
        &'a mut self,
        gl: &'a B,
        program: B::Program,
    ) -> Result<DrawPass<'a, T, B>, Error> {
        let state = gl.get_pass_state().ok_or(DrawError::MissingPassState)?;
        // SAFETY: guaranteed by the caller.
        unsafe {
            let checked_program = self.get_checked_program(gl, program)?;
            let config = DrawConfig::new(&self.state, checked_program);
            gl.call_draw(DrawCall::UseProgram(program));
            state.program_key.set(checked_program.key);
            let id = self.bind_for_pass(gl, state);
            let (attached_buffers, attached_indices, skipped_counts) = (None, None, (0, 0));
            Ok(DrawPass {
                gl,
                // The pass borrows the array, and neither replaces nor drops its `Arc`.
                shared: &*Arc::as_ptr(&self.state),
                array: self,
                program,
                config,
                is_common_case: config == DrawConfig::from_types::<T>(),
                allows_multi_draw: checked_program.supports_multi_draw
                    && checked_program.built_ins != BuiltInUsage::Unknown,
                state,
                id,
                attached_buffers,
                attached_indices,
                skipped_counts,
            })
        }
    }
}

#[expect(clippy::missing_safety_doc, reason = "the type documents it")]
impl<T: VertexTypes, B: DrawBackend> DrawPass<'_, T, B> {
    /// Draws the vertices and instances of `buffers` as primitives of `mode`, such as `TRIANGLES`.
    ///
    /// # Errors
    ///
    /// [`Error::Draw`], or those of [`VertexArray::attach`].
    #[doc(alias("glDrawArrays", "glDrawArraysInstanced"))]
    #[inline(always)]
    pub unsafe fn draw_arrays<Form>(
        &mut self,
        mode: u32,
        buffers: impl DrawBuffers<T, B::Buffer, Form>,
    ) -> Result<(), Error> {
        // SAFETY: guaranteed by the caller.
        unsafe { self.draw_one::<u16, _>(mode, buffers, None) }
    }

    /// As [`draw_arrays`](Self::draw_arrays), with the vertices that `indices` selects.
    ///
    /// # Errors
    ///
    /// As [`draw_arrays`](Self::draw_arrays), or an index is out of range, or the context does not
    /// support `u32` indices or primitive restart.
    #[doc(alias("glDrawElements", "glDrawElementsBaseVertex", "glDrawElementsInstanced"))]
    #[inline(always)]
    pub unsafe fn draw_elements<I: IndexType, Form>(
        &mut self,
        mode: u32,
        buffers: impl DrawBuffers<T, B::Buffer, Form>,
        indices: IndexBuffer<I, B::Buffer>,
    ) -> Result<(), Error> {
        // SAFETY: guaranteed by the caller.
        unsafe { self.draw_one(mode, buffers, Some(&indices)) }
    }

    /// Has the result of [`draw_arrays`](Self::draw_arrays) for each of `draws`, in order.
    /// Consecutive draws of one instance from the same GL buffers become one multi-draw call, if the
    /// context and the program allow it.
    ///
    /// # Errors
    ///
    /// The error of the first invalid draw. The draws before it are drawn. The later ones are not,
    /// and remain in the iterator.
    ///
    /// # Safety
    ///
    /// Additionally, the iterator makes no GL call, since it runs before earlier draws are emitted.
    #[doc(alias = "glMultiDrawArrays")]
    #[inline]
    pub unsafe fn multi_draw_arrays<Form>(
        &mut self,
        mode: u32,
        draws: impl IntoIterator<Item: DrawBuffers<T, B::Buffer, Form>>,
    ) -> Result<(), Error> {
        // SAFETY: guaranteed by the caller.
        unsafe {
            self.draw_many::<u16, _, _, 0>(mode, draws.into_iter().map(|buffers| (buffers, [])))
        }
    }

    /// As [`multi_draw_arrays`](Self::multi_draw_arrays), for [`draw_elements`](Self::draw_elements).
    ///
    /// # Errors
    ///
    /// As [`multi_draw_arrays`](Self::multi_draw_arrays).
    ///
    /// # Safety
    ///
    /// As [`multi_draw_arrays`](Self::multi_draw_arrays).
    #[doc(alias("glMultiDrawElements", "glMultiDrawElementsBaseVertex"))]
    #[inline]
    pub unsafe fn multi_draw_elements<I: IndexType, S: DrawBuffers<T, B::Buffer, Form>, Form>(
        &mut self,
        mode: u32,
        draws: impl IntoIterator<Item = (S, IndexBuffer<I, B::Buffer>)>,
    ) -> Result<(), Error> {
        // SAFETY: guaranteed by the caller.
        unsafe {
            self.draw_many(mode, draws.into_iter().map(|(buffers, indices)| (buffers, [indices])))
        }
    }

    #[inline(always)]
    unsafe fn draw_one<I: IndexType, Form>(
        &mut self,
        mode: u32,
        buffers: impl DrawBuffers<T, B::Buffer, Form>,
        indices: Option<&IndexBuffer<I, B::Buffer>>,
    ) -> Result<(), Error> {
        // SAFETY: guaranteed by the caller.
        unsafe {
            if self.is_common_case {
                self.draw_with_config(DrawConfig::from_types::<T>(), mode, buffers, indices)
            } else {
                self.draw_with_config(self.config, mode, buffers, indices)
            }
        }
    }

    #[inline(always)]
    unsafe fn draw_with_config<I: IndexType, Form>(
        &mut self,
        config: DrawConfig,
        mode: u32,
        buffers: impl DrawBuffers<T, B::Buffer, Form>,
        indices: Option<&IndexBuffer<I, B::Buffer>>,
    ) -> Result<(), Error> {
        // SAFETY: guaranteed by the caller, and the draw reads only validated ranges.
        unsafe {
            config.validate_draw(
                (self.gl, self.shared),
                mode,
                buffers.into_explicit_counts(),
                indices,
                #[inline(always)]
                |draw| {
                    self.bind_buffers(&draw, indices.map(|indices| indices.name()));
                    commands::emit_draw(self.gl, draw.parameters);
                },
            )
        }
    }

    /// `N` is 1 for indexed draws and 0 for others. Unlike an `Option`, that is a constant.
    #[inline(always)]
    unsafe fn draw_many<I: IndexType, S: DrawBuffers<T, B::Buffer, Form>, Form, const N: usize>(
        &mut self,
        mode: u32,
        mut draws: impl Iterator<Item = (S, [IndexBuffer<I, B::Buffer>; N])>,
    ) -> Result<(), Error> {
        // SAFETY: guaranteed by the caller.
        unsafe {
            if !self.allows_multi_draw {
                draws.try_for_each(|(buffers, indices)| {
                    self.draw_one(mode, buffers, indices.first())
                })
            } else if self.is_common_case {
                self.draw_batches(DrawConfig::from_types::<T>(), mode, draws)
            } else {
                self.draw_batches(self.config, mode, draws)
            }
        }
    }
}

impl<T: VertexTypes, B: DrawBackend> fmt::Debug for DrawPass<'_, T, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DrawPass")
            .field("is_current", &(self.state.current_id.get() == self.id))
            .finish_non_exhaustive()
    }
}
