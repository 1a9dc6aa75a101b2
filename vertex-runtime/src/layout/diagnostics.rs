//! The message of a [`LayoutError`]. Its help uses the API that created the layout: the derive's
//! options, or `Field` and `Shape`.

use super::Origin;
use super::error::{LayoutError, LayoutErrorDetail as Detail};
use crate::const_string::Message;
use crate::format::{Encoding, FormatError, Mode, Scalar};

impl LayoutError {
    pub(crate) const fn format_message(&self) -> Message {
        let other = self.related_name.as_str();
        let description = match self.detail {
            Detail::NoFields => return message! { "a layout requires at least one field" },
            Detail::StrideTooLarge { stride } => {
                return message! { "stride " stride " exceeds the `GLsizei` maximum of 2147483647 \
                bytes; make the vertex smaller" };
            }
            Detail::Format { error, scalar, components } => {
                self.describe_format_error(error, scalar, components)
            }
            Detail::EmptyArray => {
                message! { "is an empty array; add an element, or " (self.get_removal_help()) }
            }
            Detail::NonUniformStride => message! { "is a nested array of matrices with a \
            non-uniform stride; split it into several fields" },
            Detail::ShapeExceedsType { shape_size, type_size } => {
                message! { "has a type of " type_size " bytes whose `VertexField::SHAPE` spans "
                shape_size "; correct the shape" }
            }
            Detail::MisalignedArrayStride { stride, scalar } => message! { "has array stride "
            stride (describe_alignment(scalar)) "; change the `step` of `Shape::array`" },
            Detail::Misaligned { offset, stride, scalar } => {
                let value = if offset.is_multiple_of(scalar.get_size()) {
                    message! { "has stride " stride }
                } else {
                    message! { "is at offset " offset }
                };
                let help = self.select_help(
                    "add padding, reorder the fields or remove `packed`",
                    "copy the data to an aligned buffer",
                );
                message! { value (describe_alignment(scalar)) "; " help }
            }
            Detail::AttributeExceedsStride { stride: 0, .. } => message! { "exceeds stride 0; \
            for tightly packed data, pass the size of one vertex; for one value that all \
            vertices share, pass its size and use `per_instance().divisor(u32::MAX)`" },
            Detail::AttributeExceedsStride { offset, size, stride } => message! { "spans " size
            " bytes from offset " offset ", which exceeds stride " stride
            "; decrease the offset or increase the stride; to read the next vertex, attach \
            the buffer a second time at an offset of one stride" },
            Detail::TooManyAttributes { count } => {
                message! { "increases the attribute count to " count " (one per column), but the \
                maximum is 32; " (self.select_help("`join` or `skip`", "remove"))
                " some fields" }
            }
            Detail::LocationTooLarge { first, count } => {
                message! { "uses " count " location(s) from " first ", but the maximum is 255; \
                use a lower `location`" }
            }
            Detail::LocationOverlap { location } => {
                message! { "and field `" other "` are both at location " location
                "; change one `location` (a matrix or array uses one per column)" }
            }
            Detail::ConflictingLocations => {
                message! { "and its first field `" other "` both have an explicit `location`; \
                remove one" }
            }
            Detail::DuplicateName => message! { "and field `" other
            "` have the same GLSL name; "
            (self.select_help("change one with `name`", "rename one")) },
            Detail::InvalidName(error) => {
                message! { "has the name `" other "`, which is not a valid GLSL identifier: "
                (error.get_help())
                (self.select_help("", " (rename it in `Field::new`; `OwnedLayout` stores a copy of the new name)")) }
            }
        };
        message! { "field `" (self.field.as_str()) "` " description }
    }

    const fn select_help(
        &self,
        with_derive: &'static str,
        without_derive: &'static str,
    ) -> &'static str {
        if self.origin.is_derived() { with_derive } else { without_derive }
    }

    const fn get_removal_help(&self) -> &'static str {
        self.select_help("`skip` it", "remove it")
    }

    const fn describe_format_error(
        &self,
        error: FormatError,
        scalar: Scalar,
        components: usize,
    ) -> Message {
        let (type_name, count) =
            (scalar.get_rust_name(), message! { "has " components " components" });
        match error {
            FormatError::InvalidComponentCount => match scalar.get_packed_component_count() {
                Some(expected) => {
                    message! { count ", but `" type_name "` has " expected
                    "; use `Shape::scalar`" }
                }
                None if components == 0 => {
                    message! { count ", but an attribute has 1 to 4; add one, or "
                    (self.get_removal_help()) }
                }
                None => {
                    let mut rows = 4;
                    while !components.is_multiple_of(rows) {
                        rows -= 1;
                    }
                    message! { count ", but an attribute has 1 to 4; split it, or "
                    (self.select_help("read it as columns with `as = [[", "use the shape of `[["))
                    type_name "; " rows "]; " (components / rows) "]`" }
                }
            },
            FormatError::UnsupportedMode(Mode::Bgra) if scalar.equals(Scalar::U8) => {
                message! { count ", but `bgra` requires 4; add the others, or use "
                (self.select_help("`normalized`", "`Mode::Normalized`"))
                " and swizzle in the shader" }
            }
            FormatError::UnsupportedMode(mode) => {
                message! { "has component type `" type_name "`, which does not support `"
                (mode.get_name()) "`; " (self.list_valid_modes(scalar)) }
            }
            FormatError::MissingMode => {
                let alternative = match self.origin {
                    Origin::Struct | Origin::Remote => " (for padding, `skip`)",
                    Origin::FieldType
                        if components == 1 && matches!(scalar, Scalar::U8 | Scalar::U16) =>
                    {
                        ", in `Layout::new`; or wrap the type, as in `struct \
                         Id(#[vertex(integer)] u16)`; for indices, use `IndexBuffer`"
                    }
                    Origin::FieldType => {
                        ", in `Layout::new`; or wrap the type, as in `struct \
                         Rgba(#[vertex(normalized)] [u8; 4])`"
                    }
                    Origin::RunTime => "",
                };
                message! { "has component type `" type_name "` and requires a mode: "
                (self.list_valid_modes(scalar)) alternative }
            }
        }
    }

    const fn list_valid_modes(&self, scalar: Scalar) -> Message {
        let cast = self.select_help("`cast`", "`Mode::Cast`");
        let (is_signed, second_mode) = match scalar.get_encoding() {
            Encoding::Integer { is_signed } => (
                is_signed,
                message! { (self.select_help("`integer`", "`Mode::Integer`"))
                (if is_signed { " for `int`" } else { " for `uint`" }) },
            ),
            Encoding::PackedIntegers { is_signed } => (
                is_signed,
                message! { (self.select_help("`bgra`", "`Mode::Bgra`"))
                " for the same in BGRA order" },
            ),
            Encoding::Double => {
                return message! { "remove the mode to read it as `double`, or use " cast
                " for `float`" };
            }
            Encoding::Float | Encoding::PackedFloats => {
                return message! { "remove the mode to read it as `float`" };
            }
        };
        message! {
        (self.select_help("add `#[vertex(normalized)]`", "use `Shape::with_mode(Mode::Normalized)`"))
        " for floats in " (if is_signed { "-1..1, " } else { "0..1, " }) second_mode ", or "
        cast " for floats by value" }
    }
}

const fn describe_alignment(scalar: Scalar) -> Message {
    message! { ", but `" (scalar.get_rust_name()) "` requires an alignment of "
    (scalar.get_size()) }
}
