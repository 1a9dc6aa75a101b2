use super::{Mode, Scalar};

/// The data of one field: a scalar, a vector, a matrix or an array, with an optional mode.
///
/// A shape is only a description. It is checked when it enters a [`Layout`](crate::Layout), where
/// the error can name the field.
///
/// ```
/// use vertex_runtime::{Mode, Scalar, Shape, VertexField};
///
/// let color = Shape::vector(Scalar::U8, 4).with_mode(Mode::Normalized);
/// let mat4 = Shape::vector(Scalar::F32, 4).array(4, 16);
/// assert_eq!(mat4, <[[f32; 4]; 4]>::SHAPE);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Shape {
    pub(crate) scalar: Scalar,
    pub(crate) components: usize,
    pub(crate) mode: Option<Mode>,
    pub(crate) rank: Rank,
    pub(crate) columns: usize,
    pub(crate) matrix_stride: usize,
    pub(crate) elements: usize,
    pub(crate) array_stride: usize,
}

/// How deeply a shape is nested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rank {
    Scalar,
    Vector,
    /// An array of vectors.
    Columns,
    /// An array of arrays of vectors. Deeper arrays fold into this one.
    Elements,
    /// A deeper array with padding between its rows, which two strides cannot describe.
    NonUniform,
}

impl Shape {
    /// One scalar, or the vector that one packed word contains.
    pub const fn scalar(scalar: Scalar) -> Self {
        match scalar.get_packed_component_count() {
            Some(components) => Self::vector(scalar, components),
            None => Self { rank: Rank::Scalar, ..Self::vector(scalar, 1) },
        }
    }

    /// A vector of 1 to 4 contiguous components.
    pub const fn vector(scalar: Scalar, components: usize) -> Self {
        Self {
            scalar,
            components,
            mode: None,
            rank: Rank::Vector,
            columns: 1,
            matrix_stride: 0,
            elements: 1,
            array_stride: 0,
        }
    }

    /// An array of `len` elements of this shape, with a stride of `step` bytes.
    ///
    /// Contiguous scalars form a vector. Any other array uses one location per column.
    pub const fn array(self, len: usize, step: usize) -> Self {
        match self.rank {
            Rank::Scalar if step == self.scalar.get_size() => {
                Self { rank: Rank::Vector, components: len, ..self }
            }
            Rank::Scalar | Rank::Vector => {
                Self { rank: Rank::Columns, columns: len, matrix_stride: step, ..self }
            }
            Rank::Columns => {
                Self { rank: Rank::Elements, elements: len, array_stride: step, ..self }
            }
            Rank::Elements if step == self.elements.saturating_mul(self.array_stride) => {
                Self { elements: self.elements.saturating_mul(len), ..self }
            }
            Rank::Elements | Rank::NonUniform => Self { rank: Rank::NonUniform, ..self },
        }
    }

    /// The same data, read in `mode`.
    pub const fn with_mode(mut self, mode: Mode) -> Self {
        self.mode = Some(mode);
        self
    }

    /// The same data, read in `mode` if there is one.
    pub(crate) const fn with_optional_mode(self, mode: Option<Mode>) -> Self {
        match mode {
            Some(mode) => self.with_mode(mode),
            None => self,
        }
    }

    /// Returns the number of bytes from the first that GL reads to the last.
    pub(crate) const fn get_size(&self) -> usize {
        let vector = self.scalar.get_vector_size(self.components);
        if self.is_vector() {
            return vector;
        }
        if self.columns == 0 || self.elements == 0 {
            return 0;
        }
        vector
            .saturating_add((self.columns - 1).saturating_mul(self.matrix_stride))
            .saturating_add((self.elements - 1).saturating_mul(self.array_stride))
    }

    /// Returns `true` for a scalar or a vector, and `false` for an array of them.
    pub(crate) const fn is_vector(&self) -> bool {
        matches!(self.rank, Rank::Scalar | Rank::Vector)
    }
}
