//! Several fields as one attribute: the option `join`, and `derive(VertexField)`.

use super::options::CheckedField;
use crate::format::{Format, FormatError, Mode, Rank, Shape};
use crate::layout::{Columns, Field, LayoutError, LayoutErrorDetail, Name, VertexField};

/// Describes one of the fields to join.
#[track_caller]
pub const fn describe_field<T: VertexField>(name: &'static str, offset: usize) -> Field<'static> {
    const_unwrap!(Field::from_type::<T>(name, offset))
}

/// Appends the components of `next` to `first`, which has the option `mode`. `help` is the
/// alternative to joining them.
#[track_caller]
pub const fn join_field<'a>(
    mut first: Field<'a>,
    next: Field<'a>,
    mode: Option<Mode>,
    help: &str,
) -> Field<'a> {
    let (first_shape, next_shape) = (first.shape, next.shape);
    let (end_offset, component_count) =
        (first.offset + first_shape.get_size(), first_shape.components + next_shape.components);
    let reason = if !first_shape.is_vector() || !next_shape.is_vector() {
        message! { "only scalars and vectors can be joined; " help }
    } else if !first_shape.scalar.equals(next_shape.scalar) {
        message! { "its component type is `" (next_shape.scalar.get_rust_name()) "`, not `"
        (first_shape.scalar.get_rust_name()) "`; use one type, or " help }
    } else if next_shape.components == 0 {
        message! { "it has no components; `skip` it instead" }
    } else if component_count > 4 {
        message! { "the attribute would have " component_count " components, but the maximum is 4; \
        for a matrix, use one array of its columns, or " help }
    } else if next.offset != end_offset {
        message! { "it starts at offset " (next.offset) ", but the attribute ends at " end_offset
        "; make the fields contiguous, or " help }
    } else if let Some(mode) = find_conflicting_mode(&first_shape, &next_shape, mode) {
        message! { "its type has the mode `" (mode.get_name()) "`, but the attribute has the \
        mode of its first field; set that mode on the first field, or " help }
    } else {
        (first.shape.components, first.shape.rank) = (component_count, Rank::Vector);
        return first;
    };
    message! { "field `" (next.name.field) "` cannot join `" (first.name.field) "`: " reason }
        .panic()
}

/// Returns the mode of `next` if joining would change it. `mode_override` may replace a mode
/// that both types have.
const fn find_conflicting_mode(
    first: &Shape,
    next: &Shape,
    mode_override: Option<Mode>,
) -> Option<Mode> {
    let Some(next_mode) = next.mode else { return None };
    let joined = Format::new(first.scalar, 4, first.with_optional_mode(mode_override).mode);
    match (first.mode, joined, Format::new(next.scalar, 4, next.mode)) {
        (Some(first_mode), ..) if first_mode as u8 == next_mode as u8 => None,
        (_, Ok(joined), Ok(separate)) if joined.mode() as u8 == separate.mode() as u8 => None,
        _ => next.mode,
    }
}

/// Checks the result of [`join_field`].
#[track_caller]
pub const fn check_joined_field(
    joined: Field<'static>,
    glsl: &'static str,
    mode: Option<Mode>,
) -> CheckedField {
    let columns = Columns::new(&joined.shape.with_optional_mode(mode));
    CheckedField::new(Name { glsl, ..joined.name }, &columns)
}

/// Returns the shape of a struct that derives `VertexField`, from [`join_field`].
#[track_caller]
pub const fn get_joined_shape(joined: Field<'static>, mode: Option<Mode>) -> Shape {
    if joined.offset != 0 {
        message! { "field `" (joined.name.field) "` is at offset " (joined.offset)
        ", but a `VertexField` starts at offset 0; move skipped fields to the end" }
        .panic();
    }
    let shape = joined.shape.with_optional_mode(mode);
    match Columns::new(&shape) {
        // A field of this type can still set the mode.
        Ok(_) | Err(LayoutErrorDetail::Format { error: FormatError::MissingMode, .. }) => shape,
        Err(detail) => LayoutError::new(&joined.name, detail).format_message().panic(),
    }
}
