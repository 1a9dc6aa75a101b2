use crate::const_string::Message;

/// The scalar types between which GL does not convert.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GlslBase {
    Float,
    Int,
    Uint,
    Double,
}

/// A scalar, vector or matrix type of GLSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GlslType {
    pub(crate) base: GlslBase,
    pub(crate) rows: u8,
    /// 1 unless this is a matrix.
    pub(crate) columns: u8,
}

impl_message_part! {
    GlslType => |glsl_type| glsl_type.format_name();
}

impl GlslBase {
    pub(crate) const fn is_floating_point(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }
}

impl GlslType {
    /// Returns the size of one column in bytes.
    pub(crate) const fn get_vector_size(self) -> usize {
        self.rows as usize * if matches!(self.base, GlslBase::Double) { 8 } else { 4 }
    }

    pub(crate) const fn format_name(self) -> Message {
        let (scalar, prefix) = match self.base {
            GlslBase::Float => ("float", ""),
            GlslBase::Int => ("int", "i"),
            GlslBase::Uint => ("uint", "u"),
            GlslBase::Double => ("double", "d"),
        };
        match (self.columns as usize, self.rows as usize) {
            (1, 1) => message! { scalar },
            (1, rows) => message! { prefix "vec" rows },
            (columns, rows) if columns == rows => message! { prefix "mat" columns },
            (columns, rows) => message! { prefix "mat" columns "x" rows },
        }
    }

    /// Parses a GLSL type name. `mat3x3` is `mat3`.
    #[cfg(feature = "shaders")]
    pub(crate) const fn from_name(name: &str) -> Option<Self> {
        use GlslBase::{Double, Float, Int, Uint};

        let (base, size): (_, &[u8]) = match name.as_bytes() {
            b"float" => (Float, b""),
            b"int" => (Int, b""),
            b"uint" => (Uint, b""),
            b"double" => (Double, b""),
            [b'i', size @ ..] if !size.is_empty() => (Int, size),
            [b'u', size @ ..] if !size.is_empty() => (Uint, size),
            [b'd', size @ ..] if !size.is_empty() => (Double, size),
            size => (Float, size),
        };
        let (columns, rows) = match (size, base) {
            ([], _) => (b'1', b'1'),
            ([b'v', b'e', b'c', rows @ b'2'..=b'4'], _) => (b'1', *rows),
            ([b'm', b'a', b't', side @ b'2'..=b'4'], Float | Double) => (*side, *side),
            (
                [b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4'],
                Float | Double,
            ) => (*columns, *rows),
            _ => return None,
        };
        Some(Self { base, rows: rows - b'0', columns: columns - b'0' })
    }

    /// The type that `glGetActiveAttrib` reports as `gl_type`.
    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) fn from_gl(gl_type: u32) -> Option<Self> {
        use GlslBase::{Double, Float, Int, Uint};

        /// Columns and rows.
        type Sizes = &'static [(u8, u8)];
        const SCALARS: Sizes = &[(1, 1)];
        const VECTORS: Sizes = &[(1, 2), (1, 3), (1, 4)];
        const SQUARE: Sizes = &[(2, 2), (3, 3), (4, 4)];
        const NON_SQUARE: Sizes = &[(2, 3), (2, 4), (3, 2), (3, 4), (4, 2), (4, 3)];

        // GL numbers each of these groups consecutively, from the enum given here.
        const RANGES: &[(u32, GlslBase, Sizes)] = &[
            (0x1406, Float, SCALARS),
            (0x8B50, Float, VECTORS),
            (0x8B5A, Float, SQUARE),
            (0x8B65, Float, NON_SQUARE),
            (0x1404, Int, SCALARS),
            (0x8B53, Int, VECTORS),
            (0x1405, Uint, SCALARS),
            (0x8DC6, Uint, VECTORS),
            (0x140A, Double, SCALARS),
            (0x8FFC, Double, VECTORS),
            (0x8F46, Double, SQUARE),
            (0x8F49, Double, NON_SQUARE),
        ];
        RANGES.iter().find_map(|&(first, base, sizes)| {
            let &(columns, rows) = sizes.get(gl_type.checked_sub(first)? as usize)?;
            Some(Self { base, rows, columns })
        })
    }
}
