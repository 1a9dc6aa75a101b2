//! The buffers and explicit counts of a draw.

use crate::buffer::{Sealed, VertexSources, VertexTypes};

/// Buffers with an explicit vertex or instance count, for a shader that uses `gl_VertexID` or
/// `gl_InstanceID` instead of a buffer. The views must contain all that the counts read.
///
/// ```no_run
/// # use vertex_runtime::backend::DrawBackend;
/// # use vertex_runtime::{Error, ExplicitCounts, VertexArray};
/// # const TRIANGLES: u32 = 4;
/// # unsafe fn draw<B: DrawBackend>(gl: B, program: B::Program) -> Result<(), Error> { unsafe {
/// let mut array = VertexArray::<(), _, _>::from_program(&gl, program)?;
/// let full_screen_triangle = ExplicitCounts::new(()).with_vertex_count(3);
/// array.begin_pass(&gl, program)?.draw_arrays(TRIANGLES, full_screen_triangle)?;
/// # Ok(()) } }
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ExplicitCounts<S> {
    pub(super) buffers: S,
    pub(super) vertex_count: Option<usize>,
    pub(super) instance_count: Option<usize>,
}

impl<S> ExplicitCounts<S> {
    /// Wraps `buffers`, which is `()` if there are none. Both counts default to those of the views.
    pub const fn new(buffers: S) -> Self {
        Self { buffers, vertex_count: None, instance_count: None }
    }

    /// Draws the first `count` vertices. In an indexed draw, the indices must be less than `count`.
    pub const fn with_vertex_count(mut self, count: usize) -> Self {
        self.vertex_count = Some(count);
        self
    }

    /// Draws the first `count` instances.
    pub const fn with_instance_count(mut self, count: usize) -> Self {
        self.instance_count = Some(count);
        self
    }
}

/// The buffers of a draw: what [`VertexArray::attach`](crate::VertexArray::attach) accepts, or
/// [`ExplicitCounts`] of that. `Form` is inferred. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a set of buffers for `VertexArray<{T}>`",
    note = "pass one `VertexBuffer` per vertex type, in the same order, as a tuple if there are \
        several"
)]
pub trait DrawBuffers<T: VertexTypes, N, Form>: Sealed<(T, N, Form)> {
    #[doc(hidden)]
    type Sources: VertexSources<N, Types = T>;
    #[doc(hidden)]
    fn into_explicit_counts(self) -> ExplicitCounts<Self::Sources>;
}

impl<T, N, S: VertexSources<N>> Sealed<(T, N, ())> for S {}

#[diagnostic::do_not_recommend]
impl<T: VertexTypes, N, S: VertexSources<N, Types = T>> DrawBuffers<T, N, ()> for S {
    type Sources = S;

    #[inline]
    fn into_explicit_counts(self) -> ExplicitCounts<S> {
        ExplicitCounts::new(self)
    }
}

impl<T, N, S> Sealed<(T, N, ExplicitCounts<()>)> for ExplicitCounts<S> {}

#[diagnostic::do_not_recommend]
impl<T: VertexTypes, N, S: VertexSources<N, Types = T>> DrawBuffers<T, N, ExplicitCounts<()>>
    for ExplicitCounts<S>
{
    type Sources = S;

    #[inline]
    fn into_explicit_counts(self) -> Self {
        self
    }
}
