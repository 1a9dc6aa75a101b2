//! The errors of calls that involve a context or several buffers.

mod buffer;
mod draw;
#[cfg(feature = "alloc")]
mod mismatch;

use core::{error, fmt};

pub use buffer::BufferError;
pub use draw::DrawError;
#[cfg(feature = "alloc")]
pub use mismatch::{Mismatch, MismatchKind};

use crate::const_string::Label;
use crate::context::{CapabilityError, Feature, GlslVersion, Limit, Version};
use crate::layout::{BufferAttribute, BufferLayout, LayoutError, Name};

/// The error of a call. GL state is unchanged, with [few exceptions](crate#guarantees).
///
/// `Debug` also prints the message, since `unwrap` and `main` use it.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A layout is invalid. The conversion lets `?` apply to both error types.
    Layout(LayoutError),
    /// The context does not support a required feature.
    Unsupported {
        /// The field that requires it, or `None` if the call does.
        field: Option<FieldRef>,
        /// The feature.
        feature: Feature,
        /// The version of the context.
        version: Version,
    },
    /// A value exceeds a limit of the context.
    OverLimit {
        /// The first field that exceeds it.
        field: FieldRef,
        /// The limit.
        limit: Limit,
        /// The value that the layout requires.
        needed: usize,
        /// The value of the limit.
        available: usize,
    },
    /// Two fields are at one location.
    Overlap {
        /// The location.
        location: u32,
        /// The earlier field.
        first: FieldRef,
        /// The later field.
        second: FieldRef,
    },
    /// Two fields have the same name, and are matched by name.
    SameName {
        /// The earlier field.
        first: FieldRef,
        /// The later field.
        second: FieldRef,
    },
    /// A field cannot be declared in GLSL, or not in the requested version.
    Undeclarable {
        /// The field.
        field: FieldRef,
        /// The cause and the fix.
        reason: &'static str,
    },
    /// GLSL has no version of this number.
    NoSuchGlslVersion(GlslVersion),
    /// More than [`BufferLayout::MAX_BUFFERS`] buffers are read, or more than 65,535 are given.
    TooManyBuffers {
        /// The number of buffers.
        count: usize,
    },
    /// A call that attaches all the buffers was not given one for each layout.
    BufferCount {
        /// The number of buffers.
        buffers: usize,
        /// The number of layouts.
        layouts: usize,
    },
    /// Two per-vertex buffers that the program reads have different lengths.
    UnequalLengths {
        /// The indices of the two buffers.
        buffers: [usize; 2],
        /// Their numbers of vertices.
        lengths: [usize; 2],
    },
    /// Every buffer is per instance, which WebGL 1 cannot draw.
    NoPerVertexBuffer,
    /// The context does not support this `usage` of `glBufferData`.
    NoSuchUsage(u32),
    /// The vertex array has no buffer with this index.
    NoSuchBuffer {
        /// The requested index.
        index: usize,
        /// The number of buffers.
        count: usize,
    },
    /// An offset into a buffer would misalign its components.
    MisalignedOffset {
        /// The index of the buffer.
        index: usize,
        /// The requested offset.
        offset: usize,
        /// The size of the buffer's largest component.
        alignment: usize,
    },
    /// An offset into a buffer exceeds what the backend can pass to GL.
    OffsetTooLarge {
        /// The index of the buffer.
        index: usize,
        /// The requested offset.
        offset: usize,
        /// The maximum offset.
        max: usize,
    },
    /// A program's inputs do not match the layouts.
    #[cfg(feature = "alloc")]
    Shader(alloc::vec::Vec<Mismatch>),
    /// The program has not been linked, or failed to link.
    NotLinked,
    /// `Setup::bind_locations` was given a linked program, on which it would have no effect.
    AlreadyLinked,
    /// The program has no vertex shader.
    NoVertexStage,
    /// The backend cannot query an input's location, or the input has a nonzero `component`.
    UnreadableInputs,
    /// [`Setup::apply_current`](crate::Setup::apply_current) found no vertex array bound, in a core
    /// profile or a forward-compatible context.
    NoVertexArrayBound,
    /// No context is current, it is lost, or its functions are not loaded.
    NoContext,
    /// A draw is invalid.
    Draw(DrawError),
    /// An upload, an allocation or a write is invalid or has failed.
    Buffer(BufferError),
    /// A buffer has another name or divisor than the one that the vertex array was created with.
    BufferMismatch {
        /// The first field of the buffer, under the name that the vertex array has for it.
        field: FieldRef,
        /// The divisor that the vertex array has for it.
        divisor: u32,
    },
    /// An option of [`Setup`](crate::Setup) does not apply to the method that was called.
    UnusedOption {
        /// The name of the option.
        option: &'static str,
        /// The name of the method.
        method: &'static str,
    },
    /// A layout does not satisfy std430.
    Std430(crate::Std430Error),
    /// The name of a generated struct is invalid, for this reason.
    InvalidStructName(&'static str),
    /// The transform feedback outputs differ from the layout, or cannot be verified, as described.
    #[cfg(feature = "alloc")]
    Feedback(alloc::string::String),
}

/// The field that an [`Error`] refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldRef {
    path: Label,
    buffer: u16,
}

impl FieldRef {
    pub(crate) const fn new(item: &BufferAttribute<'_>) -> Self {
        Self::from_name(&item.get_name(), item.buffer_index)
    }

    #[cold]
    pub(crate) const fn from_name(name: &Name<'_>, buffer_index: usize) -> Self {
        Self { path: name.get_rust_path(), buffer: buffer_index as u16 }
    }

    /// Returns the field's path in Rust, such as `pos` or `base.pos`, truncated to 46 bytes.
    #[must_use]
    pub const fn path(&self) -> &str {
        self.path.as_str()
    }

    /// Returns the index of the field's buffer.
    #[must_use]
    pub fn buffer(&self) -> usize {
        self.buffer.into()
    }
}

impl_message_part! {
    FieldRef => |field| message! { "field `" (field.path.as_str()) "` of buffer "
        (field.buffer as usize) };
}

#[cfg(any(feature = "alloc", feature = "shaders"))]
impl_message_part! {
    BufferAttribute<'_> => |item| message! { (FieldRef::new(&item)) };
}

impl fmt::Display for FieldRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(message! { (*self) }.as_str())
    }
}

impl Error {
    #[cold]
    pub(crate) fn from_field(item: &BufferAttribute<'_>, error: CapabilityError) -> Self {
        let field = FieldRef::new(item);
        match error {
            CapabilityError::Unsupported { feature, version } => {
                Self::Unsupported { field: Some(field), feature, version }
            }
            CapabilityError::OverLimit { limit, needed, available } => {
                Self::OverLimit { field, limit, needed, available }
            }
        }
    }
}

impl fmt::Display for Error {
    #[rustfmt::skip]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Layout(error) => error.fmt(f),
            Self::Unsupported { field, feature, version } => write!(f, "{}{}",
                field.map_or(message! { "this call" }, |field| message! { field }),
                CapabilityError::Unsupported { feature, version }.format_message()),
            Self::OverLimit { field, limit, needed, available } => write!(f, "{field}{}",
                CapabilityError::OverLimit { limit, needed, available }.format_message()),
            Self::Overlap { location, first, second } => write!(f,
                "{first} and {second} are both at location {location}; \
                 move one with `location` or `start_at`"),
            Self::SameName { first, second } => write!(f,
                "{first} and {second} have the same GLSL name; change one with `name`; if a struct \
                 is used twice, wrap one in a struct with `flatten` and a `prefix`; for a buffer \
                 without a struct, use `named` or `Layout::of`"),
            Self::Undeclarable { field, reason } => write!(f,
                "{field} cannot be declared in the shader: {reason}"),
            Self::NoSuchGlslVersion(version) => write!(f,
                "invalid GLSL version `{version:?}`; pass the number of the `#version` directive, \
                 such as `Desktop(330)` or `Es(300)`"),
            Self::TooManyBuffers { count } => write!(f,
                "{count} buffers exceed the limit of {}; interleave their attributes",
                BufferLayout::MAX_BUFFERS),
            Self::BufferCount { buffers, layouts } => write!(f,
                "expected {layouts} buffer(s), one per layout, but found {buffers}; pass all of \
                 them, or attach each with `attach_at`"),
            Self::UnequalLengths { buffers: [first, second], lengths: [first_len, second_len] } => write!(f,
                "buffer {first} has {first_len} vertices, but buffer {second} has {second_len}; \
                 `slice` them to one length, or mark one `per_instance`"),
            Self::NoPerVertexBuffer => f.write_str(
                "every buffer is per instance, which WebGL 1 cannot draw; \
                 add a per-vertex buffer that the shader reads, or request WebGL 2"),
            Self::NoSuchUsage(usage) => write!(f,
                "invalid buffer usage {usage:#X} for this context; \
                 pass `STATIC_DRAW`, `DYNAMIC_DRAW` or `STREAM_DRAW`"),
            Self::NoSuchBuffer { index, count } => write!(f,
                "buffer index {index} is out of range for {count} buffer(s); \
                 pass the zero-based index of the layout"),
            Self::MisalignedOffset { index, offset, alignment } => write!(f,
                "offset {offset} of buffer {index} is misaligned; use a multiple of {alignment}"),
            Self::OffsetTooLarge { index, offset, max } => write!(f,
                "offset {offset} of buffer {index} exceeds the backend's maximum of {max}; \
                 split the buffer"),
            #[cfg(feature = "alloc")]
            Self::Shader(ref mismatches) => {
                f.write_str("the shader does not match the vertex layout:")?;
                mismatches.iter().try_for_each(|mismatch| write!(f, "\n- {mismatch}"))
            }
            Self::NotLinked => f.write_str(
                "the program is not linked; link it, and read its info log if that fails"),
            Self::AlreadyLinked => f.write_str(
                "the program is already linked, so its locations would not change; call \
                 `bind_locations` before linking, or call `rebind_locations` and link again"),
            Self::NoVertexStage => f.write_str(
                "the program has no vertex shader; pass the program of the vertex stage"),
            Self::UnreadableInputs => f.write_str(
                "a vertex input has a nonzero `component`, or the backend cannot query its location; \
                 remove `component`, and give each input its own location"),
            Self::NoVertexArrayBound => f.write_str(
                "this context requires a bound vertex array object; bind one, or use \
                 `Setup::create`"),
            Self::Std430(error) => error.fmt(f),
            Self::InvalidStructName(reason) => write!(f, "invalid struct name: {reason}"),
            #[cfg(feature = "alloc")]
            Self::Feedback(ref description) => write!(f, "transform feedback does not match the \
                layout: {description}"),
            Self::Draw(error) => error.fmt(f),
            Self::Buffer(error) => error.fmt(f),
            Self::BufferMismatch { field, divisor } => write!(f,
                "the vertex array expects {field} with divisor {divisor}, but the buffer has another \
                 name or divisor; pass the buffers in the order and at the rates that the array \
                 was created with"),
            Self::UnusedOption { option, method } => write!(f,
                "`Setup::{method}` cannot apply the option `{option}`; remove the option"),
            Self::NoContext => f.write_str(
                "no usable GL context: it is not current, is lost, or its functions are not loaded"),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl error::Error for Error {}

impl From<LayoutError> for Error {
    fn from(error: LayoutError) -> Self {
        Self::Layout(error)
    }
}

impl From<CapabilityError> for Error {
    fn from(error: CapabilityError) -> Self {
        let CapabilityError::Unsupported { feature, version } = error else {
            unreachable!("only a field exceeds a limit");
        };
        Self::Unsupported { field: None, feature, version }
    }
}

impl From<DrawError> for Error {
    fn from(error: DrawError) -> Self {
        Self::Draw(error)
    }
}

impl From<BufferError> for Error {
    fn from(error: BufferError) -> Self {
        Self::Buffer(error)
    }
}
