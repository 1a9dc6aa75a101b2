//! Whether the type of an input can read the data of a field.

use super::ShaderInput;
use crate::format::{GlslBase, GlslType};
use crate::layout::Attribute;

#[derive(Clone, Copy)]
pub(crate) enum TypeMismatch {
    /// `float`, `int`, `uint` and `double` differ, for which GL's result is undefined.
    BaseType,
    /// The missing components of a double input are undefined.
    TooManyDoubleComponents,
    /// GL would extend the vector with (0, 0, 0, 1), and an integer 1 is a valid index.
    TooManyIntegerComponents,
    /// GL would extend one component to a vector, which is almost never intended.
    VectorFromScalar,
    /// GL would extend each column with (0, 0, 0, 1), which changes the matrix.
    TooManyRows,
    TooManyColumns,
    /// The elements of the input's array have another number of columns than the field's.
    ElementSize,
}

/// Compares one column of an input with the attribute at its location.
pub(super) const fn compare_column(
    input: &ShaderInput<'_>,
    attribute: &Attribute<'_>,
) -> Option<TypeMismatch> {
    let data = attribute.column.glsl_type;
    Some(match input.glsl_type {
        None => TypeMismatch::BaseType,
        Some(input) if input.base as u8 != data.base as u8 => TypeMismatch::BaseType,
        Some(input) if input.rows <= data.rows => return None,
        Some(GlslType { base: GlslBase::Double, .. }) => TypeMismatch::TooManyDoubleComponents,
        Some(GlslType { columns: 2.., .. }) => TypeMismatch::TooManyRows,
        _ if data.rows == 1 => TypeMismatch::VectorFromScalar,
        Some(GlslType { base: GlslBase::Int | GlslBase::Uint, .. }) => {
            TypeMismatch::TooManyIntegerComponents
        }
        _ => return None,
    })
}

/// Compares an input with the field whose first attribute is `field`.
pub(super) const fn compare_field(
    input: &ShaderInput<'_>,
    field: &Attribute<'_>,
) -> Option<TypeMismatch> {
    if let Some(mismatch) = compare_column(input, field) {
        return Some(mismatch);
    }
    if input.location_count as usize > field.get_location_count() {
        return Some(TypeMismatch::TooManyColumns);
    }
    // The inner arrays of an array of arrays of vectors count as matrices.
    let input_columns = match (input.glsl_type, input.inner_array_len) {
        (Some(GlslType { columns: columns @ 2.., .. }), _) => columns as u32,
        (_, 0) => return None,
        (_, inner_array_len) => inner_array_len,
    };
    // An element of the input must not span two matrices of the field.
    let field_columns = field.column.glsl_type.columns as u32;
    let is_misaligned = field_columns > 1
        && input_columns != field_columns
        && (input_columns > field_columns || input.location_count > input_columns);
    if is_misaligned && field.column.array_len.is_some() {
        Some(TypeMismatch::ElementSize)
    } else {
        None
    }
}
