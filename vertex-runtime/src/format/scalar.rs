//! The table of the types that GL can store.

use crate::context::{Feature, Features};

/// How a scalar type encodes numbers, which determines its valid modes.
#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    /// An integer for each component.
    Integer { is_signed: bool },
    /// Four integers in one word.
    PackedIntegers { is_signed: bool },
    /// Real numbers that a `float` can represent.
    Float,
    /// Three unsigned floats of 11, 11 and 10 bits in one word.
    PackedFloats,
    /// Real numbers that require a `double`.
    Double,
}

const SIGNED: Encoding = Encoding::Integer { is_signed: true };
const UNSIGNED: Encoding = Encoding::Integer { is_signed: false };

struct ScalarInfo {
    gl_name: &'static str,
    rust_name: &'static str,
    byte_size: usize,
    encoding: Encoding,
    features: Features,
}

/// Defines the enum and the properties of its variants.
macro_rules! define_scalars {
    ($(
        $scalar:ident = $gl_type:literal, $gl_name:literal, $rust_name:literal,
            $byte_size:literal, $encoding:expr $(, $feature:ident)?;
    )*) => {
        /// A type in which GL can store vertex components. The packed ones contain a whole vector in
        /// 32 bits.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[doc(alias("ComponentType", "componentType"))]
        #[repr(u16)]
        pub enum Scalar {
            $(#[doc = concat!("`", $gl_name, "`")] $scalar = $gl_type,)*
        }

        impl Scalar {
            /// The scalar with this GL enum, which is also glTF's `componentType`.
            ///
            /// ```
            /// use vertex_runtime::Scalar;
            ///
            /// assert_eq!(Scalar::from_gl_type(5126), Some(Scalar::F32));
            /// assert_eq!(Scalar::from_gl_type(0), None);
            /// ```
            #[must_use]
            pub const fn from_gl_type(gl_type: u32) -> Option<Self> {
                match gl_type {
                    $($gl_type => Some(Self::$scalar),)*
                    _ => None,
                }
            }

            const fn get_info(self) -> &'static ScalarInfo {
                match self {
                    $(Self::$scalar => &const {
                        ScalarInfo {
                            gl_name: $gl_name,
                            rust_name: $rust_name,
                            byte_size: $byte_size,
                            encoding: $encoding,
                            features: Features::NONE$(.with(Feature::$feature))?,
                        }
                    },)*
                }
            }
        }
    };
}

// Each entry: GL's enum, its names in GL and Rust, its size, its encoding, and any required feature.
define_scalars! {
    I8 = 0x1400, "GL_BYTE", "i8", 1, SIGNED;
    U8 = 0x1401, "GL_UNSIGNED_BYTE", "u8", 1, UNSIGNED;
    I16 = 0x1402, "GL_SHORT", "i16", 2, SIGNED;
    U16 = 0x1403, "GL_UNSIGNED_SHORT", "u16", 2, UNSIGNED;
    I32 = 0x1404, "GL_INT", "i32", 4, SIGNED, Int32Data;
    U32 = 0x1405, "GL_UNSIGNED_INT", "u32", 4, UNSIGNED, Int32Data;
    F16 = 0x140B, "GL_HALF_FLOAT", "f16", 2, Encoding::Float, HalfData;
    F32 = 0x1406, "GL_FLOAT", "f32", 4, Encoding::Float;
    F64 = 0x140A, "GL_DOUBLE", "f64", 8, Encoding::Double, DoubleData;
    Fixed = 0x140C, "GL_FIXED", "Fixed", 4, Encoding::Float, FixedData;
    Int2_10_10_10 = 0x8D9F, "GL_INT_2_10_10_10_REV", "Int2_10_10_10",
        4, Encoding::PackedIntegers { is_signed: true }, Int2_10_10_10Data;
    Uint2_10_10_10 = 0x8368, "GL_UNSIGNED_INT_2_10_10_10_REV", "Uint2_10_10_10",
        4, Encoding::PackedIntegers { is_signed: false }, Int2_10_10_10Data;
    Float10_11_11 = 0x8C3B, "GL_UNSIGNED_INT_10F_11F_11F_REV", "Float10_11_11",
        4, Encoding::PackedFloats, Float10_11_11Data;
}

impl Scalar {
    /// Returns the size of one component or packed word, which is also its required alignment.
    pub(crate) const fn get_size(self) -> usize {
        self.get_info().byte_size
    }

    pub(crate) const fn get_encoding(self) -> Encoding {
        self.get_info().encoding
    }

    pub(super) const fn get_required_features(self) -> Features {
        self.get_info().features
    }

    pub(crate) const fn get_rust_name(self) -> &'static str {
        self.get_info().rust_name
    }

    pub(crate) const fn get_gl_name(self) -> &'static str {
        self.get_info().gl_name
    }

    pub(crate) const fn get_vector_size(self, component_count: usize) -> usize {
        match self.get_packed_component_count() {
            Some(_) => self.get_size(),
            None => self.get_size().saturating_mul(component_count),
        }
    }

    pub(crate) const fn get_packed_component_count(self) -> Option<usize> {
        match self.get_encoding() {
            Encoding::PackedIntegers { .. } => Some(4),
            Encoding::PackedFloats => Some(3),
            Encoding::Integer { .. } | Encoding::Float | Encoding::Double => None,
        }
    }

    /// `==`, which is unstable in `const fn`.
    pub(crate) const fn equals(self, other: Self) -> bool {
        self as u16 == other as u16
    }
}
