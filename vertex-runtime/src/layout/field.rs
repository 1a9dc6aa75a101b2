use super::error::{LayoutError, LayoutErrorDetail};
use super::name::Name;
use crate::format::Shape;

/// A type that a vertex field can have.
///
/// | Rust type | In the shader, without a mode |
/// |---|---|
/// | `f32`, [`Fixed`](crate::Fixed), `half::f16` (feature `half`) | `float` |
/// | `f64` | `double` |
/// | `i32`, `u32` | `int`, `uint` |
/// | `i8`, `u8`, `i16`, `u16` | requires `normalized`, `integer` or `cast` |
/// | [`Int2_10_10_10`](crate::Int2_10_10_10), [`Uint2_10_10_10`](crate::Uint2_10_10_10) | `vec4`; requires `normalized`, `cast` or `bgra` |
/// | [`Float10_11_11`](crate::Float10_11_11) | `vec3` |
/// | `[S; 1..=4]` of a scalar | a vector |
/// | `[V; 2..=4]` of float or double vectors | a matrix: `[[f32; 3]; 4]` is a `mat4x3` |
/// | any other array of vectors or matrices | an array |
/// | glam's vectors, quaternions, matrices and affine transforms (feature `glam`) | as their arrays, padding skipped |
/// | nalgebra's vectors, matrices, points, quaternions and `Unit`s (feature `nalgebra`) | as their arrays |
///
/// [Derive it](macro@crate::VertexField) for your own vector, color or newtype. If the derive
/// cannot be used, as on a bitflags type, implement it by naming the shape of what the type wraps. A
/// mode given here is the type's default, which a field's option overrides.
///
/// ```
/// use vertex_runtime::{Mode, Shape, VertexField, VertexLayout};
///
/// #[repr(transparent)]
/// struct Rgba([u8; 4]);
///
/// impl VertexField for Rgba {
///     const SHAPE: Shape = <[u8; 4]>::SHAPE.with_mode(Mode::Normalized);
/// }
///
/// #[derive(VertexLayout)]
/// #[repr(C)]
/// struct Vertex {
///     color: Rgba,
/// }
/// assert_eq!(Vertex::LAYOUT.glsl().to_string(), "layout(location = 0) in vec4 color;\n");
/// ```
///
/// The trait is safe: a shape that exceeds the size of its type is a compile error.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a vertex attribute",
    label = "GL has no format for this type",
    note = "for your own vector, color or newtype, add `#[derive(VertexField)]` to it; for a \
        struct of several attributes, derive `VertexLayout` on it and write `#[vertex(flatten)]`",
    note = "otherwise use `f32`, `f64`, an 8-, 16- or 32-bit integer, or an array of them; for a \
        `bool`, write `#[vertex(as = u8, integer)]`; or write `#[vertex(skip)]` to omit the field",
    note = "types from glam 0.34, nalgebra 0.35 and half 2 require the vertex-runtime feature of \
        that name",
    note = "for another version or crate, write `#[vertex(as = [f32; 3])]` or the like; this \
        asserts that the type is `repr(C)` and contains exactly those components, in that order, and no pointer"
)]
pub trait VertexField {
    /// The data that GL reads, from the first byte of the type.
    const SHAPE: Shape;
}

/// One field of a layout that is [built at run time](crate::Layout::new).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Field<'a> {
    pub(crate) name: Name<'a>,
    pub(crate) offset: usize,
    pub(crate) shape: Shape,
    pub(crate) location: Option<u32>,
}

impl<'a> Field<'a> {
    /// Creates a field with the GLSL name `name`, at byte `offset` of the vertex.
    pub const fn new(name: &'a str, offset: usize, shape: Shape) -> Self {
        Self { name: Name::new(name), offset, shape, location: None }
    }

    /// Sets an explicit `location`, as the derive's option does.
    pub const fn location(mut self, location: u32) -> Self {
        self.location = Some(location);
        self
    }

    pub(crate) const fn from_type<T: VertexField>(
        name: &'a str,
        offset: usize,
    ) -> Result<Self, LayoutError> {
        match const { get_checked_shape::<T>() } {
            Ok(shape) => Ok(Self::new(name, offset, shape)),
            Err(detail) => Err(LayoutError::new(&Name::new(name), detail)),
        }
    }
}

/// Returns the shape of `T`, after checking that it does not exceed the size of `T`.
pub(crate) const fn get_checked_shape<T: VertexField>() -> Result<Shape, LayoutErrorDetail> {
    let (shape_size, type_size) = (T::SHAPE.get_size(), size_of::<T>());
    if shape_size > type_size {
        Err(LayoutErrorDetail::ShapeExceedsType { shape_size, type_size })
    } else {
        Ok(T::SHAPE)
    }
}
