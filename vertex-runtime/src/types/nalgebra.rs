use nalgebra::{Point, Quaternion, SMatrix, Scalar, Unit};

use crate::layout::VertexField;

impl_field_types! {
    // A single row or column is a vector.
    [T: VertexField, const R: usize, const C: usize] SMatrix<T, R, C> => match (R, C) {
        (_, 1) => <[T; R]>::SHAPE,
        (1, _) => <[T; C]>::SHAPE,
        _ => <[[T; R]; C]>::SHAPE,
    },
    [T: VertexField + Scalar, const D: usize] Point<T, D> => <[T; D]>::SHAPE,
    [T: VertexField] Quaternion<T> => <[T; 4]>::SHAPE,
    [T: VertexField] Unit<T> => T::SHAPE,
}
