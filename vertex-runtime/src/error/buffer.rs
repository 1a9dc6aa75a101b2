use core::fmt;

/// The reason why an upload, an allocation or a write is rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BufferError {
    /// The buffer has immutable storage, from `glBufferStorage`.
    ImmutableStorage,
    /// The driver did not allocate the storage. The buffer's earlier contents may be lost.
    AllocationFailed {
        /// The requested size in bytes.
        size: usize,
    },
    /// The size exceeds what the backend can pass to GL.
    TooLarge {
        /// The requested size in bytes.
        size: usize,
        /// The maximum size in bytes.
        max: usize,
    },
    /// On WebGL, an index buffer is used for vertices, or the reverse. GL's error flag is set.
    WrongKind,
    /// The data of a write is longer than the view.
    WriteOutOfRange {
        /// The number of elements in the data.
        len: usize,
        /// The number of elements in the view.
        view_len: usize,
    },
    /// The copy of a view's indices has another length than the view.
    LengthMismatch {
        /// The number of indices in the copy.
        len: usize,
        /// The number of indices in the view.
        view_len: usize,
    },
    /// A write contains an index above the bound of its view.
    IndexExceedsBound {
        /// The largest index in the data.
        index: u32,
        /// The bound of the view.
        max: u32,
    },
}

impl fmt::Display for BufferError {
    #[rustfmt::skip]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ImmutableStorage => f.write_str(
                "the buffer has immutable storage, which cannot be replaced; pass a new buffer, or, \
                 with `DYNAMIC_STORAGE_BIT`, write to a view from `from_raw_parts`"),
            Self::AllocationFailed { size } => write!(f,
                "the driver could not allocate {size} bytes; free memory, or use a smaller buffer"),
            Self::TooLarge { size, max } => write!(f,
                "a buffer of {size} bytes exceeds the backend's maximum of {max}; split the data"),
            Self::WrongKind => f.write_str(
                "WebGL does not allow one buffer for both indices and vertices; pass a new buffer"),
            Self::WriteOutOfRange { len, view_len } => write!(f,
                "cannot write {len} elements to a view of {view_len}; write fewer, or allocate more \
                 with `allocate_storage`"),
            Self::LengthMismatch { len, view_len } => write!(f,
                "expected the {view_len} indices of the view, but found {len}; pass the same range \
                 of the data as to `slice`"),
            Self::IndexExceedsBound { index, max } => write!(f,
                "index {index} exceeds the view's bound of {max}; `upload` the indices, or write \
                 them through a view from `allocate_storage`"),
        }
    }
}
