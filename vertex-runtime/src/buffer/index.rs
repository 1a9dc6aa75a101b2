use core::marker::PhantomData;
use core::ops::RangeBounds;
use core::slice;

use super::BufferRange;
use super::index_bound::{IndexBound, IndexType};
use super::storage::{self, BufferKind};
use crate::backend::DrawBackend;
use crate::error::{BufferError, Error};

/// A view of indices of type `I` in a GL buffer, with an upper bound of their values. It owns
/// nothing, and is `Copy`.
///
/// A draw compares the bound with its vertex count, so an index that is out of range is an error.
/// Indices count from the start of the vertex views that they are drawn with. `N` is the backend's
/// name for a buffer, as in [`VertexBuffer`](crate::VertexBuffer).
///
/// ```no_run
/// # use vertex_runtime::backend::DrawBackend;
/// # use vertex_runtime::{Error, IndexBuffer};
/// # const STATIC_DRAW: u32 = 0x88E4;
/// # unsafe fn upload<B: DrawBackend>(gl: B, buffer: B::Buffer) -> Result<(), Error> {
/// let data = [0_u16, 1, 2, 0, 2, 3];
/// let quad = unsafe { IndexBuffer::upload(&gl, buffer, &data, STATIC_DRAW)? };
/// let triangle = quad.slice(..3).unwrap();
/// assert_eq!(triangle.get_max_index(), Some(3));
/// assert_eq!(unsafe { triangle.with_exact_bound(&data[..3])? }.get_max_index(), Some(2));
/// # Ok(()) }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias("EBO", "IBO", "element array buffer"))]
#[must_use]
pub struct IndexBuffer<
    I,
    #[cfg(feature = "glow")] N = glow::Buffer,
    #[cfg(not(feature = "glow"))] N,
> {
    pub(crate) range: BufferRange<N>,
    /// `None` if the storage has not been written.
    pub(crate) bound: Option<IndexBound>,
    pub(crate) uses_primitive_restart: bool,
    element: PhantomData<I>,
}

impl<I: IndexType, N: Copy> IndexBuffer<I, N> {
    /// Replaces the storage of `buffer` with `data`, and records its largest index. No VAO is
    /// changed. On WebGL it unbinds the bound array, so call `bind` again before a draw of your own.
    ///
    /// # Errors
    ///
    /// As [`VertexBuffer::allocate_storage`](crate::VertexBuffer::allocate_storage).
    ///
    /// # Safety
    ///
    /// See [the crate's contract](crate#safety). Earlier views of `buffer` become invalid.
    #[doc(alias = "glBufferData")]
    pub unsafe fn upload<B: DrawBackend<Buffer = N>>(
        gl: &B,
        buffer: N,
        data: &[I],
        usage: u32,
    ) -> Result<Self, Error> {
        let (size, bytes) = ((data.len(), size_of::<I>()), Some(cast_to_bytes(data)));
        // SAFETY: guaranteed by the caller.
        let range = unsafe {
            storage::allocate_elements(gl, BufferKind::Index, buffer, size, bytes, usage)?
        };
        Ok(Self::from_range(range, Some(IndexBound::from_indices(data))))
    }

    /// Replaces the storage of `buffer` with capacity for `len` indices. The view has no bound, so it
    /// accepts any write and cannot be drawn: draw the views that
    /// [`write_indices`](Self::write_indices) returns.
    ///
    /// # Errors
    ///
    /// As [`VertexBuffer::allocate_storage`](crate::VertexBuffer::allocate_storage).
    ///
    /// # Safety
    ///
    /// See [the crate's contract](crate#safety). Earlier views of `buffer` become invalid.
    pub unsafe fn allocate_storage<B: DrawBackend<Buffer = N>>(
        gl: &B,
        buffer: N,
        len: usize,
        usage: u32,
    ) -> Result<Self, Error> {
        // SAFETY: guaranteed by the caller.
        let range = unsafe {
            storage::allocate_elements(
                gl,
                BufferKind::Index,
                buffer,
                (len, size_of::<I>()),
                None,
                usage,
            )?
        };
        Ok(Self::from_range(range, None))
    }

    /// Writes `data` to the start of this view, and returns a view of it with its exact bound. It
    /// changes bindings as [`write_vertices`](crate::VertexBuffer::write_vertices) does, and on
    /// WebGL 1 as [`upload`](Self::upload) does.
    ///
    /// # Errors
    ///
    /// `data` is longer than the view, or exceeds the view's bound, which would invalidate it.
    ///
    /// # Safety
    ///
    /// See [the crate's contract](crate#safety). Views that overlap the written range become
    /// invalid, except this one and those that it was sliced from.
    #[doc(alias = "glBufferSubData")]
    pub unsafe fn write_indices<B: DrawBackend<Buffer = N>>(
        self,
        gl: &B,
        data: &[I],
    ) -> Result<Self, Error> {
        let data_bound = IndexBound::from_indices(data);
        if let Some(view_bound) = self.bound {
            let exceeds_restart = data_bound.has_restart_index && !view_bound.has_restart_index;
            if exceeds_restart || data_bound.vertex_count > view_bound.vertex_count {
                let index =
                    if exceeds_restart { I::RESTART_INDEX } else { data_bound.vertex_count - 1 };
                return Err(BufferError::IndexExceedsBound {
                    index,
                    max: view_bound.vertex_count.saturating_sub(1),
                }
                .into());
            }
        }
        // SAFETY: guaranteed by the caller.
        let range = unsafe {
            storage::write_elements(
                gl,
                BufferKind::Index,
                self.range,
                cast_to_bytes(data),
                data.len(),
            )?
        };
        Ok(Self { range, bound: Some(data_bound), ..self })
    }

    /// Creates a view of `len` indices at byte `offset` of a buffer that you or the GPU fill.
    ///
    /// # Safety
    ///
    /// When it is drawn, the buffer contains these indices, and none exceeds `max_index`, other than
    /// the restart index of a view [with primitive restart](Self::with_primitive_restart). On WebGL,
    /// the buffer was first bound to `GL_ELEMENT_ARRAY_BUFFER`.
    pub unsafe fn from_raw_parts(buffer: N, offset: usize, len: usize, max_index: I) -> Self {
        Self::from_range(
            BufferRange { name: buffer, offset, len },
            Some(IndexBound::from_max(max_index)),
        )
    }

    fn from_range(range: BufferRange<N>, bound: Option<IndexBound>) -> Self {
        Self { range, bound, uses_primitive_restart: false, element: PhantomData }
    }

    /// Returns a view of `elements` with this view's bound, or `None` if they are out of range.
    #[inline]
    #[must_use]
    pub fn slice(self, elements: impl RangeBounds<usize>) -> Option<Self> {
        Some(Self { range: self.range.slice_elements(elements, size_of::<I>())?, ..self })
    }

    /// Returns this view with the bound of `indices`, the CPU's copy of its contents, without a GL
    /// call. Use it for a slice that is drawn with fewer vertices than its parent requires.
    ///
    /// # Errors
    ///
    /// The length of `indices` is not that of the view.
    ///
    /// # Safety
    ///
    /// The view contains `indices`.
    #[inline]
    pub unsafe fn with_exact_bound(self, indices: &[I]) -> Result<Self, Error> {
        if indices.len() != self.len() {
            return Err(
                BufferError::LengthMismatch { len: indices.len(), view_len: self.len() }.into()
            );
        }
        Ok(Self { bound: Some(IndexBound::from_indices(indices)), ..self })
    }

    /// Makes the maximum of `I` restart the primitive. Otherwise that value is an error, because it
    /// always restarts on WebGL 2 and is a vertex elsewhere.
    #[doc(alias = "GL_PRIMITIVE_RESTART_FIXED_INDEX")]
    pub const fn with_primitive_restart(self) -> Self {
        Self { uses_primitive_restart: true, ..self }
    }

    /// Returns an upper bound of the indices, excluding the restart index if the view uses it.
    /// Returns `None` if there is no such index, or the storage has not been written.
    #[must_use]
    pub fn get_max_index(&self) -> Option<u32> {
        let bound = self.bound?;
        let is_vertex = bound.has_restart_index && !self.uses_primitive_restart;
        if is_vertex { Some(I::RESTART_INDEX) } else { bound.vertex_count.checked_sub(1) }
    }

    impl_range_accessors!();
}

fn cast_to_bytes<I: IndexType>(indices: &[I]) -> &[u8] {
    // SAFETY: `I` is an unsigned integer, which has no padding.
    unsafe { slice::from_raw_parts(indices.as_ptr().cast(), size_of_val(indices)) }
}
