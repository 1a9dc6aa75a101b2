//! Attributes and a stride, under one set of `const` rules.
//!
//! A [`Field`]'s shape becomes its `Columns`, which the `LayoutBuilder` adds as attributes.
//! [`Layout::new`] returns a violated rule as an error, and the derive panics with it.

mod attribute;
mod buffer_layout;
mod builder;
mod columns;
mod cursor;
mod diagnostics;
mod display;
mod error;
mod field;
mod identifier;
mod location_set;
mod name;
#[cfg(feature = "alloc")]
mod owned;

use core::fmt;
use core::hash::{Hash, Hasher};
use core::mem::MaybeUninit;

pub use attribute::Attribute;
pub(crate) use attribute::Column;
pub use buffer_layout::{BufferLayout, BufferLayouts};
pub(crate) use builder::LayoutBuilder;
pub(crate) use columns::Columns;
#[cfg(any(feature = "alloc", feature = "shaders"))]
pub(crate) use cursor::LocationMap;
pub(crate) use cursor::{AttributeCursor, BufferAttribute};
pub(crate) use error::LayoutErrorDetail;
pub use error::{LayoutError, LayoutErrorKind};
pub(crate) use field::get_checked_shape;
pub use field::{Field, VertexField};
pub(crate) use identifier::IdentifierError;
pub(crate) use location_set::LocationSet;
pub use name::Name;
#[cfg(feature = "alloc")]
pub use owned::OwnedLayout;

/// A type that describes one vertex. [Derive it](macro@crate::VertexLayout).
///
/// The built-in [field types](trait@VertexField) implement it too, for buffers without a struct. Their
/// one field is named `value`; `VertexBuffer::named` and [`Layout::of`] give it another name. Data
/// that requires a mode must be in a struct of one field, or use [`Layout::new`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no vertex layout",
    label = "no vertex layout",
    note = "add `#[derive(VertexLayout)]` to it; for a struct from another crate, derive it on a \
        definition with `#[vertex(remote = ...)]` and write `#[vertex(flatten, as = Mirror)]`",
    note = "if it is one vector that derives `VertexField`, wrap it in a struct of one field, and \
        derive `VertexLayout` on that",
    note = "an array of structs cannot be flattened: make each element a field"
)]
pub trait VertexLayout {
    /// The attributes and stride of this type.
    const LAYOUT: Layout<'static>;
}

/// A struct with `#[vertex(remote = Remote)]`, whose layout is that of `Remote`. The derive
/// implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a remote definition of `{Remote}`",
    note = "name the struct that has `#[vertex(remote = {Remote})]`, as in \
        `VertexBuffer::<Mirror, _>::upload_remote`"
)]
pub trait MirrorOf<Remote> {
    /// Whether `Remote` is known to implement bytemuck's `NoUninit`.
    #[doc(hidden)]
    const NO_UNINIT_PROOF: crate::__private::NoUninitProof<Remote> =
        crate::__private::NoUninitProof::NONE;
}

/// The attributes of one vertex buffer, and its stride.
///
/// A layout borrows its names for `'a` and never allocates; `OwnedLayout` owns them. It takes about
/// 2 KiB, so keep a `&'static Layout` rather than copies of a derived one.
///
/// ```
/// use vertex_runtime::VertexLayout;
///
/// #[derive(VertexLayout)]
/// #[repr(C)]
/// struct Vertex {
///     pos: [f32; 3],
///     uv: [f32; 2],
/// }
///
/// const UV_OFFSET: usize = Vertex::LAYOUT.attributes()[1].offset();
/// assert_eq!((UV_OFFSET, Vertex::LAYOUT.stride()), (12, 20));
/// println!("{}", Vertex::LAYOUT); // A byte map and a table.
/// ```
#[derive(Clone, Copy)]
#[doc(alias("VertexBufferLayout", "vertex format"))]
pub struct Layout<'a> {
    /// The first `len` are initialized. The compiler validates every value in a constant except
    /// those in a `MaybeUninit`, so this also reduces the derive's compile time.
    pub(crate) attributes: [MaybeUninit<Attribute<'a>>; Layout::MAX_ATTRIBUTES],
    pub(crate) len: usize,
    pub(crate) stride: usize,
    pub(crate) origin: Origin,
    /// Whether the struct has `#[vertex(per_instance)]`.
    pub(crate) is_per_instance: bool,
}

/// The API that created a layout, which determines the help in its errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The derive.
    Struct,
    /// The derive with `remote`.
    Remote,
    /// A field type that is the element type of a buffer.
    FieldType,
    /// [`Layout::new`].
    RunTime,
}

impl Origin {
    pub(crate) const fn is_derived(self) -> bool {
        matches!(self, Self::Struct | Self::Remote)
    }
}

impl<'a> Layout<'a> {
    /// The maximum number of attributes in a layout, and in a vertex array. A matrix has one per column.
    pub const MAX_ATTRIBUTES: usize = 32;

    /// The highest location that an attribute can have.
    pub const MAX_LOCATION: u32 = 255;

    /// A layout known only at run time, under the same rules as the derive.
    ///
    /// Fields may come in any order of offset, and may share bytes.
    ///
    /// ```
    /// use vertex_runtime::{Field, Layout, Mode, Scalar, Shape};
    ///
    /// let position = Shape::vector(Scalar::F32, 3);
    /// let color = Shape::vector(Scalar::U8, 4).with_mode(Mode::Normalized);
    /// let layout = Layout::new(16, &[
    ///     Field::new("POSITION", 0, position),
    ///     Field::new("COLOR_0", 12, color).location(5),
    /// ])?;
    /// assert_eq!(layout.attributes()[1].location(), 5);
    /// # Ok::<(), vertex_runtime::LayoutError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first violated rule.
    pub const fn new(stride: usize, fields: &[Field<'a>]) -> Result<Self, LayoutError> {
        LayoutBuilder::build_layout(stride, fields, Origin::RunTime)
    }

    /// The layout of a buffer that contains only values of `T`, which the shader calls `name`.
    ///
    /// ```
    /// let normals = vertex_runtime::Layout::of::<[f32; 3]>("normal")?;
    /// assert_eq!(normals.glsl().to_string(), "layout(location = 0) in vec3 normal;\n");
    /// # Ok::<(), vertex_runtime::LayoutError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Layout::new`], which is also the way to give 8- and 16-bit data its mode.
    pub const fn of<T: VertexField>(name: &'a str) -> Result<Self, LayoutError> {
        match Field::from_type::<T>(name, 0) {
            Ok(field) => LayoutBuilder::build_layout(size_of::<T>(), &[field], Origin::FieldType),
            Err(error) => Err(error),
        }
    }

    /// One entry per location, and so per format call, in the order of the fields.
    #[must_use]
    pub const fn attributes(&self) -> &[Attribute<'a>] {
        // SAFETY: the builder has initialized the first `len` attributes.
        unsafe { self.attributes.split_at(self.len).0.assume_init_ref() }
    }

    /// The distance in bytes from one vertex to the next.
    #[must_use]
    pub const fn stride(&self) -> usize {
        self.stride
    }

    /// Returns `true` if the struct has `#[vertex(per_instance)]`.
    #[must_use]
    pub const fn is_per_instance(&self) -> bool {
        self.is_per_instance
    }

    /// Returns a buffer of this layout with one element per vertex.
    pub const fn per_vertex(&self) -> BufferLayout<'_> {
        BufferLayout { layout: self, divisor: 0, first_location: None, name: None }
    }

    /// Returns a buffer of this layout at the rate that its struct declares.
    pub(crate) const fn get_default_buffer(&self) -> BufferLayout<'_> {
        self.per_vertex().divisor(self.is_per_instance as u32)
    }

    /// Returns a buffer of this layout with one element per instance.
    pub const fn per_instance(&self) -> BufferLayout<'_> {
        self.per_vertex().divisor(1)
    }

    #[cfg(any(feature = "alloc", feature = "shaders"))]
    #[track_caller]
    pub(crate) const fn assert_single_field(&self) {
        let first = &self.attributes()[0];
        if let [second, ..] = self.attributes().split_at(first.get_location_count()).1 {
            message! { "a buffer with the fields `" (first.name.field) "` and `"
            (second.name.field) "` cannot be named; add `#[vertex(name = ...)]` to each \
            field instead" }
            .panic();
        }
    }
}

impl fmt::Debug for Layout<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layout")
            .field("stride", &self.stride)
            .field("attributes", &self.attributes())
            .finish_non_exhaustive()
    }
}

/// Equal layouts give the same vertex array and the same GLSL wherever they are used.
impl PartialEq for Layout<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.stride, self.is_per_instance, self.attributes())
            == (other.stride, other.is_per_instance, other.attributes())
    }
}

impl Eq for Layout<'_> {}

impl Hash for Layout<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.stride, self.is_per_instance, self.attributes()).hash(state);
    }
}
