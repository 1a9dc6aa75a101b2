use core::fmt;

/// The reason why a draw is rejected. Nothing is drawn, and the pass remains usable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawError {
    /// The context does not support this primitive mode.
    InvalidMode(u32),
    /// The bound of the indices is not less than the vertex count.
    IndexOutOfRange {
        /// The bound of the index view.
        index: u32,
        /// The number of vertices.
        vertex_count: usize,
    },
    /// The indices contain their type's maximum, but the view does not use primitive restart.
    UnexpectedRestartIndex(u32),
    /// An index exceeds `GL_MAX_ELEMENT_INDEX`.
    IndexExceedsLimit {
        /// The bound of the index view.
        index: u32,
        /// The context's limit.
        max: u32,
    },
    /// The index view is from `allocate_storage`, so its values are unknown.
    UnwrittenIndices,
    /// The byte offset of the index view is misaligned, or exceeds the backend's limit.
    InvalidIndexOffset(usize),
    /// There is neither a per-vertex buffer nor an explicit vertex count.
    MissingVertexCount,
    /// A buffer has fewer elements than the explicit count requires, or a constant has none.
    BufferTooShort {
        /// The index of the buffer.
        index: usize,
        /// Its number of elements.
        len: usize,
        /// The number of elements that the draw reads.
        required_len: usize,
    },
    /// A per-instance buffer has more elements than the shortest one allows to be drawn.
    UnequalInstanceCounts {
        /// The index of the buffer.
        index: usize,
        /// Its number of elements.
        len: usize,
        /// The number of instances in the shortest buffer.
        instance_count: usize,
    },
    /// A count exceeds `i32::MAX`.
    CountTooLarge(usize),
    /// The backend does not implement `Backend::get_pass_state`.
    MissingPassState,
}

impl fmt::Display for DrawError {
    #[rustfmt::skip]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::InvalidMode(mode) => write!(f,
                "invalid primitive mode {mode:#X} for this context; pass one such as `TRIANGLES`"),
            Self::IndexOutOfRange { index, vertex_count } => write!(f,
                "index {index} is out of range for {vertex_count} vertices; correct the indices or \
                 pass more vertices; for a slice, which has its parent's bound, call `with_exact_bound`"),
            Self::UnexpectedRestartIndex(index) => write!(f,
                "index {index} restarts the primitive on WebGL 2 and is a vertex elsewhere; {}call \
                 `with_primitive_restart` to restart; for a slice without that index, call \
                 `with_exact_bound`",
                if index == u32::MAX { "" } else { "use `u32` indices to draw that vertex, or " }),
            Self::IndexExceedsLimit { index, max } => write!(f,
                "index {index} exceeds the context's `MAX_ELEMENT_INDEX` of {max}; split the mesh"),
            Self::UnwrittenIndices => f.write_str(
                "the index view is from `allocate_storage`, so its values are unknown; draw the \
                 view that `write_indices` returns"),
            Self::InvalidIndexOffset(offset) => write!(f,
                "invalid index offset {offset}; use a multiple of the index size below 2 GiB"),
            Self::MissingVertexCount => f.write_str(
                "no buffer is per vertex, so the vertex count is unknown; pass \
                 `ExplicitCounts::new(buffers).with_vertex_count(count)`"),
            Self::BufferTooShort { index, len, required_len } => write!(f,
                "buffer {index} has {len} elements, but the draw reads {required_len}; pass a \
                 longer view, or decrease the explicit count"),
            Self::UnequalInstanceCounts { index, len, instance_count } => write!(f,
                "buffer {index} has {len} elements, but another per-instance buffer ends after \
                 {instance_count} instances; `slice` them to one instance count"),
            Self::CountTooLarge(count) => write!(f,
                "count {count} exceeds the `GLsizei` maximum of 2147483647; split the draw, or set \
                 the count with `ExplicitCounts`"),
            Self::MissingPassState => f.write_str(
                "the backend has no pass state; implement `Backend::get_pass_state`"),
        }
    }
}
