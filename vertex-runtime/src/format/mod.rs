//! Vertex formats: component types, modes, and the GLSL types that they convert to.

mod glsl_type;
mod scalar;
mod shape;

pub(crate) use glsl_type::{GlslBase, GlslType};
pub(crate) use scalar::Encoding;
pub use scalar::Scalar;
pub(crate) use shape::Rank;
pub use shape::Shape;

use crate::context::{Feature, Features};

const GL_BGRA: i32 = 0x80E1;

/// How stored components are converted for the shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias("normalized", "Conversion"))]
pub enum Mode {
    /// Floats of up to 32 bits and fixed-point data are read as `float`. Their default.
    Float,
    /// Integer or `f64` data is read as `float`, without normalization. On other data it means
    /// [`Mode::Float`].
    Cast,
    /// Integer data is read as `float` in 0..1, or -1..1 if signed.
    Normalized,
    /// As [`Mode::Normalized`], for four components that are stored in BGRA order.
    Bgra,
    /// Integer data is read as `int` or `uint`. The default of `i32` and `u32`.
    Integer,
    /// `f64` data is read as `double`. Its default.
    Double,
}

impl Mode {
    pub(crate) const fn get_name(self) -> &'static str {
        match self {
            Self::Float => "float",
            Self::Cast => "cast",
            Self::Normalized => "normalized",
            Self::Bgra => "bgra",
            Self::Integer => "integer",
            Self::Double => "double",
        }
    }

    /// GL's `normalized` argument.
    #[inline]
    pub(crate) const fn is_normalized(self) -> bool {
        matches!(self, Self::Normalized | Self::Bgra)
    }
}

/// The format of one location. Always a combination that GL accepts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[doc(alias("VertexFormat", "glVertexArrayAttribFormat"))]
pub struct Format {
    scalar: Scalar,
    components: u8,
    mode: Mode,
    /// The bits that must be zero in an offset or a stride.
    pub(crate) alignment_mask: u8,
}

/// Why a scalar type, component count and mode are not a valid [`Format`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FormatError {
    InvalidComponentCount,
    MissingMode,
    UnsupportedMode(Mode),
}

impl Format {
    /// The rules of the OpenGL 4.6 specification, section 10.3.1.
    pub(crate) const fn new(
        scalar: Scalar,
        components: usize,
        mode: Option<Mode>,
    ) -> Result<Self, FormatError> {
        let is_count_valid = match scalar.get_packed_component_count() {
            Some(packed_count) => components == packed_count,
            None => matches!(components, 1..=4),
        };
        if !is_count_valid {
            return Err(FormatError::InvalidComponentCount);
        }

        use Encoding::{Double, Float, Integer, PackedFloats, PackedIntegers};
        let mode = match (scalar.get_encoding(), mode) {
            (Float | PackedFloats, None | Some(Mode::Float | Mode::Cast)) => Mode::Float,
            (Double, None | Some(Mode::Double)) => Mode::Double,
            (Double | Integer { .. } | PackedIntegers { .. }, Some(Mode::Cast)) => Mode::Cast,
            (Integer { .. } | PackedIntegers { .. }, Some(Mode::Normalized)) => Mode::Normalized,
            (Integer { .. }, Some(Mode::Integer)) => Mode::Integer,
            (Integer { .. }, None) if scalar.get_size() == 4 => Mode::Integer,
            (Integer { .. } | PackedIntegers { .. }, None) => return Err(FormatError::MissingMode),
            (PackedIntegers { .. }, Some(Mode::Bgra)) => Mode::Bgra,
            (_, Some(Mode::Bgra)) if scalar.equals(Scalar::U8) && components == 4 => Mode::Bgra,
            (_, Some(mode)) => return Err(FormatError::UnsupportedMode(mode)),
        };
        Ok(Self {
            scalar,
            components: components as u8,
            mode,
            alignment_mask: scalar.get_size() as u8 - 1,
        })
    }

    /// The stored type.
    #[must_use]
    pub const fn scalar(self) -> Scalar {
        self.scalar
    }

    /// The number of components, 1 to 4.
    #[must_use]
    pub const fn components(self) -> usize {
        self.components as usize
    }

    /// The conversion. [`Mode::Integer`] means GL's `IFormat` call and
    /// [`Mode::Double`] its `LFormat` call.
    #[must_use]
    pub const fn mode(self) -> Mode {
        self.mode
    }

    /// GL's `size` argument: the number of components, or `GL_BGRA`.
    #[must_use]
    pub const fn gl_size(self) -> i32 {
        if matches!(self.mode, Mode::Bgra) { GL_BGRA } else { self.components as i32 }
    }

    /// GL's `type` argument, such as `GL_FLOAT`.
    #[must_use]
    pub const fn gl_type(self) -> u32 {
        self.scalar as u32
    }

    /// GL's `normalized` argument.
    #[must_use]
    pub const fn gl_normalized(self) -> bool {
        self.mode.is_normalized()
    }

    pub(crate) const fn get_size(self) -> usize {
        self.scalar.get_vector_size(self.components as usize)
    }

    pub(crate) const fn get_required_features(self) -> Features {
        let features = self.scalar.get_required_features();
        match self.mode {
            Mode::Integer => features.with(Feature::IntegerInputs),
            Mode::Double => features.with(Feature::DoubleInputs),
            Mode::Bgra => features.with(Feature::Bgra),
            Mode::Float | Mode::Cast | Mode::Normalized => features,
        }
    }

    /// Returns the GLSL type with which a shader writes these bytes, if their size is a multiple of 4.
    pub(crate) const fn get_storage_type(self) -> Option<GlslType> {
        let (base, word_size) = match self.scalar {
            Scalar::F32 => (GlslBase::Float, 4),
            Scalar::F64 => (GlslBase::Double, 8),
            Scalar::I32 | Scalar::Fixed => (GlslBase::Int, 4),
            _ => (GlslBase::Uint, 4),
        };
        let rows = (self.get_size() / word_size) as u8;
        if self.get_size().is_multiple_of(4) {
            Some(GlslType { base, rows, columns: 1 })
        } else {
            None
        }
    }

    pub(crate) const fn get_glsl_base(self) -> GlslBase {
        match (self.mode, self.scalar.get_encoding()) {
            (Mode::Double, _) => GlslBase::Double,
            (Mode::Integer, Encoding::Integer { is_signed: true }) => GlslBase::Int,
            (Mode::Integer, _) => GlslBase::Uint,
            (Mode::Float | Mode::Cast | Mode::Normalized | Mode::Bgra, _) => GlslBase::Float,
        }
    }
}

impl core::fmt::Debug for Format {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Format({} x {:?}, {:?})", self.components, self.scalar, self.mode)
    }
}
