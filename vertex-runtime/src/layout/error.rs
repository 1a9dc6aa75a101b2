use core::{error, fmt};

use super::Origin;
use super::identifier::IdentifierError;
use super::name::Name;
use crate::const_string::{ConstString, Label};
use crate::format::{FormatError, Scalar};

/// An invalid layout. Its message names the field and the fix.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LayoutError {
    pub(super) field: Label,
    /// The other field or the name that the error refers to. It is shorter, to keep the error
    /// under the 128 bytes at which clippy warns about every function that returns one.
    pub(super) related_name: ConstString<38>,
    pub(super) detail: LayoutErrorDetail,
    pub(super) origin: Origin,
}

/// The kinds of [`LayoutError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayoutErrorKind {
    /// There are no fields.
    NoFields,
    /// The stride is too large for GL, or too small for a field.
    Stride,
    /// GL has no format with this number of components, or no attributes for this array.
    Shape,
    /// The mode is missing, or is invalid for the component type.
    Mode,
    /// An offset, an array stride or the stride is not a multiple of the component's size.
    Misaligned,
    /// There are more than [`Layout::MAX_ATTRIBUTES`](crate::Layout::MAX_ATTRIBUTES).
    TooManyAttributes,
    /// A location is too large, or already used.
    Location,
    /// A name is not a GLSL identifier, or is already used.
    Name,
}

/// The violated rule, with the values that its message contains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LayoutErrorDetail {
    NoFields,
    StrideTooLarge { stride: usize },
    Format { error: FormatError, scalar: Scalar, components: usize },
    EmptyArray,
    NonUniformStride,
    ShapeExceedsType { shape_size: usize, type_size: usize },
    MisalignedArrayStride { stride: usize, scalar: Scalar },
    Misaligned { offset: usize, stride: u32, scalar: Scalar },
    AttributeExceedsStride { offset: usize, size: usize, stride: u32 },
    TooManyAttributes { count: usize },
    LocationTooLarge { first: usize, count: usize },
    LocationOverlap { location: usize },
    ConflictingLocations,
    DuplicateName,
    InvalidName(IdentifierError),
}

impl LayoutError {
    /// The name of the invalid field, or `None` for an error of the whole layout. Names over 46
    /// bytes are truncated.
    #[must_use]
    pub const fn field(&self) -> Option<&str> {
        match self.detail {
            LayoutErrorDetail::NoFields | LayoutErrorDetail::StrideTooLarge { .. } => None,
            _ => Some(self.field.as_str()),
        }
    }

    /// Returns the kind of error.
    #[must_use]
    pub const fn kind(&self) -> LayoutErrorKind {
        use LayoutErrorDetail::*;
        match self.detail {
            NoFields => LayoutErrorKind::NoFields,
            StrideTooLarge { .. } | AttributeExceedsStride { .. } => LayoutErrorKind::Stride,
            Format { error: FormatError::InvalidComponentCount, .. } => LayoutErrorKind::Shape,
            EmptyArray | NonUniformStride | ShapeExceedsType { .. } => LayoutErrorKind::Shape,
            Format { .. } => LayoutErrorKind::Mode,
            MisalignedArrayStride { .. } | Misaligned { .. } => LayoutErrorKind::Misaligned,
            TooManyAttributes { .. } => LayoutErrorKind::TooManyAttributes,
            LocationTooLarge { .. } | LocationOverlap { .. } | ConflictingLocations => {
                LayoutErrorKind::Location
            }
            DuplicateName | InvalidName(_) => LayoutErrorKind::Name,
        }
    }

    pub(crate) const fn new(field: &Name<'_>, detail: LayoutErrorDetail) -> Self {
        Self {
            field: field.get_rust_path(),
            related_name: ConstString::EMPTY,
            detail,
            origin: Origin::Struct,
        }
    }

    pub(super) const fn with_related_name(self, name: &str) -> Self {
        Self { related_name: ConstString::new(name), ..self }
    }
}

impl fmt::Display for LayoutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.format_message().as_str())
    }
}

/// Prints the `Display` message, since `unwrap` and `main` use `Debug`.
impl fmt::Debug for LayoutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl error::Error for LayoutError {}
