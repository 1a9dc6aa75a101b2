//! Typed views of GL buffers.

/// Defines the accessors of a view that has the field `range`.
macro_rules! impl_range_accessors {
    () => {
        /// Returns the name of the GL buffer.
        #[must_use]
        pub const fn name(&self) -> N {
            self.range.name
        }

        /// Returns the byte offset of the first element in the buffer.
        #[must_use]
        pub const fn offset(&self) -> usize {
            self.range.offset
        }

        /// Returns the number of elements.
        #[must_use]
        pub const fn len(&self) -> usize {
            self.range.len
        }

        /// Returns `true` if there are no elements.
        #[must_use]
        pub const fn is_empty(&self) -> bool {
            self.range.len == 0
        }
    };
}

#[cfg(feature = "bytemuck")]
mod bytes;
mod index;
mod index_bound;
mod storage;
mod tuples;
mod vertex;

use core::ops::{Bound, RangeBounds};

pub use index::IndexBuffer;
pub use index_bound::IndexType;
pub(crate) use tuples::{Sealed, VertexSource};
pub use tuples::{VertexSources, VertexTypes};
pub use vertex::{ConfiguredBuffer, VertexBuffer};

/// A view without its element type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BufferRange<N> {
    pub(crate) name: N,
    /// In bytes.
    pub(crate) offset: usize,
    /// In elements.
    pub(crate) len: usize,
}

impl<N> BufferRange<N> {
    #[inline]
    fn slice_elements(self, elements: impl RangeBounds<usize>, stride: usize) -> Option<Self> {
        let start = match elements.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(previous) => previous.checked_add(1)?,
            Bound::Unbounded => 0,
        };
        let end = match elements.end_bound() {
            Bound::Included(last) => last.checked_add(1)?,
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.len,
        };
        let len = end.checked_sub(start).filter(|_| end <= self.len)?;
        Some(Self { offset: start.checked_mul(stride)?.checked_add(self.offset)?, len, ..self })
    }
}
