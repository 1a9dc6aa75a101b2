use core::slice;

use super::Layout;

/// One buffer of a vertex array: its layout, its divisor and its first location.
///
/// ```
/// use vertex_runtime::VertexLayout;
///
/// // Each matrix applies to three instances, and uses locations 8 to 11.
/// let models = <[[f32; 4]; 4]>::LAYOUT.per_instance().divisor(3).start_at(8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "vertex buffer binding")]
#[must_use]
pub struct BufferLayout<'a> {
    pub(crate) layout: &'a Layout<'a>,
    pub(crate) divisor: u32,
    pub(crate) first_location: Option<u32>,
    /// Replaces the name of the only field.
    pub(crate) name: Option<&'a str>,
}

impl<'a> BufferLayout<'a> {
    /// The maximum number of buffers that a vertex array reads, which is what GL guarantees.
    pub const MAX_BUFFERS: usize = 16;

    /// The maximum number of buffers that can be matched with a program by name.
    #[cfg(feature = "alloc")]
    pub(crate) const MAX_BUFFERS_BY_NAME: usize = u16::MAX as usize;

    /// Advances once every `divisor` instances. As in GL, 0 means once per vertex.
    pub const fn divisor(self, divisor: u32) -> Self {
        Self { divisor, ..self }
    }

    /// Starts at `location`, not after the previous buffer's last attribute. Explicit
    /// locations are not affected.
    pub const fn start_at(self, location: u32) -> Self {
        Self { first_location: Some(location), ..self }
    }

    /// The attributes and the stride.
    #[must_use]
    pub const fn layout(&self) -> &'a Layout<'a> {
        self.layout
    }

    /// The [`divisor`](Self::divisor): 0 for a per-vertex buffer.
    #[must_use]
    pub const fn instance_divisor(&self) -> u32 {
        self.divisor
    }

    /// The location given to [`start_at`](Self::start_at).
    #[must_use]
    pub const fn start_location(&self) -> Option<u32> {
        self.first_location
    }
}

/// The buffers of a vertex array: one [`BufferLayout`], or an array, slice or `Vec` of them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of `BufferLayout`s",
    label = "write `[Vertex::LAYOUT.per_vertex()]`",
    note = "each layout requires `.per_vertex()` or `.per_instance()`"
)]
pub trait BufferLayouts<'a> {
    /// The layouts, in order.
    fn as_layouts(&self) -> &[BufferLayout<'a>];
}

#[diagnostic::do_not_recommend]
impl<'a, T: AsRef<[BufferLayout<'a>]>> BufferLayouts<'a> for T {
    #[inline]
    fn as_layouts(&self) -> &[BufferLayout<'a>] {
        self.as_ref()
    }
}

impl AsRef<[Self]> for BufferLayout<'_> {
    fn as_ref(&self) -> &[Self] {
        slice::from_ref(self)
    }
}
