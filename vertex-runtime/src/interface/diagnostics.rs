//! The message of an [`InputError`]. Each is appended to the name of the input.

use super::types::{TypeMismatch, compare_field};
use super::validate::InputError;
use super::{Interface, LocationSource, ShaderInput, names};
use crate::const_string::{Message, str_eq};
use crate::format::{Encoding, GlslBase, GlslType, Scalar};
use crate::layout::{BufferAttribute, IdentifierError, Name, Origin};

impl<'a> Interface<'_, 'a> {
    /// `constants_option` is the option that lists constant inputs in the caller's API.
    pub(crate) const fn describe_error(
        &self,
        index: usize,
        error: InputError<'a>,
        location: u32,
        constants_option: &str,
    ) -> Message {
        let input = &self.inputs[index];
        match error {
            InputError::Missing => self.describe_missing(index, constants_option),
            InputError::Ambiguous(first, second) => message! { "matches both " first " and "
            second "; rename the other with " (get_rename_option(second.origin)) },
            InputError::AlreadyMatched(field, other) => {
                message! { "and input `" (self.inputs[other].name) "` both match " field
                "; remove one, or add a field for it" }
            }
            InputError::FieldType(field, mismatch) => {
                let column = field.attribute.column;
                describe_type_mismatch(
                    input,
                    field,
                    message! { (column.glsl_type) (column.format_array_suffix()) },
                    mismatch,
                )
            }
            InputError::WrongLocation(field) => {
                let expected = if let Some(start) = self.get_location(&field) {
                    start
                } else {
                    field.location
                };
                let contents = match self.find_attribute(location) {
                    Some(actual) => message! { "which contains " actual },
                    None => message! { "which has no attribute" },
                };
                let alternative = match self.location_source {
                    LocationSource::Layouts => "use `VertexArray::new` or `Setup::locations_from`",
                    _ => "call `set_program`, or create another vertex array",
                };
                message! { "is at location " location ", " contents ", but " field
                " is at location " expected "; declare it with `layout(location = " expected
                ")`, or " alternative }
            }
            InputError::Omitted(field) => {
                message! { "matches " field ", which the vertex array omits because its program \
                does not read it; call `set_program`, or create another vertex array" }
            }
            InputError::Aliased(other) => message! { "shares location " location " with input `"
            (self.inputs[other].name) "`; assign distinct locations in the shader" },
            InputError::ConstantHasAttribute(field) => message! { "is listed as constant, but "
            field " is at its location " location "; move the input to an unused location" },
            InputError::ConstantAtLocationZero => {
                message! { "is listed as constant, but is at location 0, which this context \
                requires to be an enabled array; assign it another location, in the shader \
                or with `glBindAttribLocation`" }
            }
            InputError::SimilarName(actual, similar) => {
                message! { "is at the location of " actual ", but its name resembles " similar
                "; rename the field that it reads with " (get_rename_option(similar.origin))
                ", and declare the input at that field's location" }
            }
            InputError::NoLocation(field) => {
                message! { "has no explicit location, but " field " is at location "
                (field.location) "; declare it with `layout(location = " (field.location)
                ")`" }
            }
            InputError::NoAttribute => {
                message! { "uses " (input.location_count) " locations, but location " location
                " has no attribute; make the input smaller, or add a field at that location" }
            }
            InputError::ColumnType(field, mismatch) => {
                let expected = GlslType { columns: 1, ..field.attribute.column.glsl_type };
                let expected = match (input.glsl_type, mismatch) {
                    // GLSL has no matrices of integers or of one row.
                    (None, _) | (_, TypeMismatch::BaseType) => expected,
                    _ if expected.rows == 1 => expected,
                    (Some(GlslType { columns, .. }), _) => GlslType { columns, ..expected },
                };
                describe_type_mismatch(input, field, message! { expected }, mismatch)
            }
            InputError::TooFewComponents(field) => {
                let columns = if let Some(read) = input.glsl_type { read.columns } else { 1 };
                let help = match input.name.as_bytes() {
                    [] => {
                        message! { "declare it as `"
                        (GlslType { columns, ..field.attribute.column.glsl_type }) "`" }
                    }
                    _ => message! { "it " (self.describe_missing(index, constants_option)) },
                };
                message! { "is at location " location ", but has fewer components than " field
                "; " help }
            }
        }
    }

    const fn describe_missing(&self, index: usize, constants_option: &str) -> Message {
        let input = &self.inputs[index];
        let description = match (input.name.as_bytes(), input.location) {
            ([], Some(location)) => {
                return message! { "is at location " location ", which is not the explicit \
                location of a field; add `location = " location
                "` to the field that it reads" };
            }
            ([.., b']'], _) => {
                return message! { "is in an array of arrays whose first array is inactive, so its \
                start is unknown; declare it as an array of one dimension" };
            }
            ([b'g', b'l', b'_', ..], _) => message! { "is a fixed-function attribute, which no \
            field can match; replace it with a user-defined input" },
            _ => message! { "has no matching field; " (self.suggest_field(index)) },
        };
        let description = message! { description "; if it requires no buffer, list it in `"
        constants_option "`" };
        // An explicit location is suggested only if the input would then pass.
        if let (LocationSource::Layouts, Some(location)) = (self.location_source, input.location)
            && let Some(field) = self.find_attribute(location)
            && field.attribute.column() == 0
            && self.find_input(&field).is_none()
            && self.allows_location_match
            && self.check_location_match(index, location).is_ok()
        {
            return message! { description "; to match " field " by location, add `location = "
            location "` to it" };
        }
        description
    }

    const fn suggest_field(&self, index: usize) -> Message {
        let (input, mut fields) = (&self.inputs[index], self.attributes);
        let (mut best, mut best_score, mut is_tied) = (None, 0, false);
        while let Some(field) = fields.next_field() {
            if let Some(parent) = get_parent_of_scalar(&field)
                && names::rank_match(input.name, &Name::new(parent)).is_some()
            {
                return suggest_vertex_field(parent);
            }
            let score =
                if self.find_input(&field).is_none() { score_similarity(input, &field) } else { 0 };
            is_tied |= score == best_score;
            if score > best_score {
                (best, best_score, is_tied) = (Some(field), score, false);
            }
        }
        let Some(field) = best else { return message! { "add a field or a buffer for it" } };
        let help =
            if best_score > 1 && !is_tied && !self.has_better_match(index, &field, best_score) {
                message! { "to use " field ", " (suggest_rename(input, &field)) }
            } else {
                message! { "to use an existing field, rename that field with "
                (get_rename_option(field.origin)) }
            };
        message! { help "; otherwise add a field or a buffer for it" }
    }

    /// Returns `true` if an unmatched input other than `inputs[index]` scores at least `score`.
    const fn has_better_match(&self, index: usize, field: &BufferAttribute<'_>, score: u8) -> bool {
        let mut other_index = 0;
        while other_index < self.inputs.len() {
            let other = &self.inputs[other_index];
            let is_unmatched = other_index != index
                && other.candidates[0].is_none()
                && !self.is_constant(other.name);
            if is_unmatched && score_similarity(other, field) >= score {
                return true;
            }
            other_index += 1;
        }
        false
    }
}

/// A similar name has the highest weight, then an equal type, then a compatible type.
const fn score_similarity(input: &ShaderInput<'_>, field: &BufferAttribute<'_>) -> u8 {
    let is_similar = names::are_similar(input.name, field.get_name().get_innermost().glsl);
    let (is_compatible, data) =
        (compare_field(input, field.attribute).is_none(), field.attribute.column.glsl_type);
    let is_same_size = matches!(input.glsl_type, Some(read) if read.rows == data.rows && read.columns == data.columns);
    4 * is_similar as u8 + 2 * (is_compatible && is_same_size) as u8 + is_compatible as u8
}

/// If `field` is a scalar in a flattened struct, returns the name of the field of that struct type.
const fn get_parent_of_scalar<'a>(field: &BufferAttribute<'a>) -> Option<&'a str> {
    let (mut name, mut parent) = (field.get_name(), None);
    while let Some(inner) = name.flattened {
        (name, parent) = (*inner, Some(name.field));
    }
    if field.attribute.format().components() == 1 { parent } else { None }
}

const fn suggest_vertex_field(parent: &str) -> Message {
    message! { "`flatten` makes each field of `" parent "` a separate attribute; to read them as \
    one vector, add `#[derive(VertexField)]` to its type and remove `flatten`" }
}

const fn get_rename_option(origin: Origin) -> &'static str {
    match origin {
        Origin::Struct | Origin::Remote => "`#[vertex(name = ...)]`",
        Origin::FieldType => "`named` or `Layout::of`",
        Origin::RunTime => "`Field::new`",
    }
}

const fn suggest_rename(input: &ShaderInput<'_>, field: &BufferAttribute<'_>) -> Message {
    let (name, input) = (field.get_name(), input.name);
    let full_name = name.to_const_string();
    let rename_input = message! { "rename the input to `" (full_name.as_str()) "`" };
    match field.origin {
        _ if IdentifierError::find_in_name(input).is_some() => rename_input,
        Origin::FieldType => {
            message! { "name the buffer with `.named(\"" input "\")` or `Layout::of`" }
        }
        Origin::RunTime => message! { "rename the field to `" input "`" },
        _ if full_name.as_str().len() != name.get_innermost().glsl.len() => {
            message! { rename_input ", or change the `prefix` of its `flatten`" }
        }
        _ if name.flattened.is_none()
            && str_eq(name.field, name.glsl)
            && let Some((prefix, suffix)) =
                input.split_at_checked(input.len().saturating_sub(name.field.len()))
            && str_eq(suffix, name.field)
            && IdentifierError::find_in_prefix(prefix).is_none() =>
        {
            message! { "add `#[vertex(name = \"" input "\")]` to it, or `#[vertex(prefix = \""
            prefix "\")]` to the struct if all inputs have that prefix" }
        }
        _ => message! { "add `#[vertex(name = \"" input "\")]` to it" },
    }
}

/// `expected` is the type that the input should have.
const fn describe_type_mismatch(
    input: &ShaderInput<'_>,
    field: BufferAttribute<'_>,
    expected: Message,
    mismatch: TypeMismatch,
) -> Message {
    let comparison = message! { ", but " field " provides `" expected "`; " };
    let declare = message! { "declare it as `" expected "`" };
    let Some(read) = input.glsl_type else {
        return message! { "has an unsupported type" comparison declare };
    };
    let array_len = input.location_count / read.columns as u32;
    let suffix = if array_len > 1 {
        message! { "[" array_len "]" }
    } else {
        message! { "" }
    };
    let format = field.attribute.format();
    let is_word = format.components() == 1 && matches!(format.scalar(), Scalar::U32 | Scalar::I32);
    let help = match (mismatch, get_parent_of_scalar(&field)) {
        // One 32-bit integer that is read as a float vector is nearly always a color.
        _ if is_word
            && matches!(read, GlslType { base: GlslBase::Float, rows: 3.., columns: 1 }) =>
        {
            let option = match field.origin {
                Origin::Struct | Origin::Remote => "add `#[vertex(as = [u8; 4], normalized)]`",
                Origin::FieldType => "store `struct Rgba(#[vertex(as = [u8; 4], normalized)] u32)`",
                Origin::RunTime => "use `Shape::vector(Scalar::U8, 4)` with `Mode::Normalized`",
            };
            message! { "to read its four bytes as a color, " option "; otherwise " declare }
        }
        (TypeMismatch::BaseType, _) => {
            message! { declare ", or " (suggest_conversion(read.base, &field)) }
        }
        (TypeMismatch::VectorFromScalar, Some(parent)) => suggest_vertex_field(parent),
        (TypeMismatch::VectorFromScalar, None) if field.origin.is_derived() => {
            message! { declare ", or add the other components to the field, with `join` if they \
            are separate fields" }
        }
        (TypeMismatch::TooManyDoubleComponents, _) => {
            message! { declare ", or widen the field, since missing double components are \
            undefined" }
        }
        (TypeMismatch::TooManyIntegerComponents, _) => {
            message! { declare ", or widen the field, since GL would set a missing fourth \
            component to 1" }
        }
        _ => message! { declare ", or change the field to the input's size" },
    };
    message! { "has type `" read suffix "`" comparison help }
}

const fn suggest_conversion(input_base: GlslBase, field: &BufferAttribute<'_>) -> &'static str {
    let is_integer =
        matches!(field.attribute.format().scalar().get_encoding(), Encoding::Integer { .. });
    match (input_base, field.origin) {
        (GlslBase::Float, Origin::FieldType) => "store `f32`",
        (GlslBase::Float, Origin::RunTime) if is_integer => {
            "use `Mode::Cast` or `Mode::Normalized`"
        }
        (GlslBase::Float, Origin::RunTime) => "use `Mode::Cast`",
        (GlslBase::Float, _) if is_integer => "add `cast` or `normalized` to the field",
        (GlslBase::Float, _) => "add `cast` to the field",
        (GlslBase::Int, _) => "store signed integers in the mode `integer`",
        (GlslBase::Uint, _) => "store unsigned integers in the mode `integer`",
        (GlslBase::Double, _) => "store `f64` without `cast`",
    }
}
