//! The std430 rules of shader storage buffers (OpenGL 4.6 specification, section 7.6.2.2).

use core::fmt::{self, Display};

use super::keywords;
use crate::const_string::Message;
use crate::context::GlslVersion;
use crate::error::{Error, FieldRef};
use crate::format::GlslType;
use crate::layout::{Attribute, AttributeCursor, Layout};
use crate::state::check_distinct_names;

/// The name of a padding member, before its offset.
const PADDING_PREFIX: &str = "padding_at_";

/// A field that violates std430. It prints the field and the fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Std430Error {
    field: FieldRef,
    violation: Violation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Violation {
    FieldSize { size: usize },
    Offset { offset: usize, alignment: usize },
    ColumnStride { stride: usize, alignment: usize },
    Overlap { offset: usize },
    StructSize { size: usize, alignment: usize },
}

impl Std430Error {
    pub(crate) const fn format_message(&self) -> Message {
        const fn suggest_padding(size: usize, alignment: usize) -> Message {
            let byte_count = alignment - size % alignment;
            message! { "add `#[vertex(skip)] _padding: [u8; " byte_count "]`" }
        }
        let description = match self.violation {
            Violation::FieldSize { size } => {
                message! { "has vectors of " size " bytes, but std430 requires a multiple of 4; \
                store more components" }
            }
            Violation::Offset { offset, alignment } => {
                message! { "is at offset " offset ", but std430 requires a multiple of "
                alignment "; " (suggest_padding(offset, alignment)) " before it" }
            }
            Violation::ColumnStride { stride, alignment } => {
                message! { "has columns or elements " stride " bytes apart, but std430 requires "
                alignment "; store four components in each, or make each a field" }
            }
            Violation::Overlap { offset } => {
                message! { "overlaps the std430 member at offset " offset "; move it" }
            }
            Violation::StructSize { size, alignment } => {
                message! { "is in a struct of " size " bytes, but std430 requires a multiple of "
                alignment "; " (suggest_padding(size, alignment)) " at the end" }
            }
        };
        message! { "field `" (self.field.path()) "` " description }
    }
}

impl Display for Std430Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.format_message().fmt(f)
    }
}

/// Returns the base alignment of a vector, which is also the stride of its arrays and matrices.
const fn get_alignment(vector: GlslType) -> usize {
    vector.get_vector_size().next_power_of_two()
}

/// Returns the number of bytes that one column of a field occupies.
const fn get_column_size(attribute: &Attribute<'_>) -> usize {
    let size = attribute.format().get_size();
    if attribute.column.has_subscript() { size.next_power_of_two() } else { size }
}

/// Checks the attributes of `layout`, and its stride if `is_complete`.
pub(crate) const fn check_std430(
    layout: &Layout<'_>,
    is_complete: bool,
) -> Result<(), Std430Error> {
    let (attributes, buffers) = (layout.attributes(), [layout.per_vertex()]);
    let (mut cursor, mut struct_alignment) = (AttributeCursor::new(&buffers, None), 4);
    while let Some(item) = cursor.next_attribute() {
        let (attribute, index, offset) = (item.attribute, item.flat_index, item.attribute.offset());
        let Some(vector) = attribute.format().get_storage_type() else {
            let violation = Violation::FieldSize { size: attribute.format().get_size() };
            return Err(Std430Error { field: FieldRef::new(&item), violation });
        };
        let alignment = get_alignment(vector);
        if alignment > struct_alignment {
            struct_alignment = alignment;
        }
        let stride = if attribute.column() == 0 {
            alignment
        } else {
            offset.saturating_sub(attributes[index - 1].offset())
        };
        let violation = if stride != alignment {
            Violation::ColumnStride { stride, alignment }
        } else if !offset.is_multiple_of(alignment) {
            Violation::Offset { offset, alignment }
        } else if let Some(offset) = find_overlap(attribute, attributes.split_at(index).0) {
            Violation::Overlap { offset }
        } else if is_complete
            && index + 1 == attributes.len()
            && !layout.stride.is_multiple_of(struct_alignment)
        {
            Violation::StructSize { size: layout.stride, alignment: struct_alignment }
        } else {
            continue;
        };
        return Err(Std430Error { field: FieldRef::new(&item), violation });
    }
    Ok(())
}

/// Returns the offset of the first of `others` that shares a byte with `attribute`.
const fn find_overlap(attribute: &Attribute<'_>, mut others: &[Attribute<'_>]) -> Option<usize> {
    while let [other, rest @ ..] = others {
        if attribute.offset() < other.offset() + get_column_size(other)
            && other.offset() < attribute.offset() + get_column_size(attribute)
        {
            return Some(other.offset());
        }
        others = rest;
    }
    None
}

/// Returns the GLSL struct `name` that has the bytes of `layout` in a std430 storage buffer.
///
/// Gaps and skipped fields become padding members. A member has the stored type, whatever the
/// field's mode, and 8-bit, 16-bit and packed data is a `uint` or a `uvec2`, for functions such as
/// `packUnorm4x8`. With [`#[vertex(std430)]`](macro@crate::VertexLayout#std430), the rules are
/// checked at compile time.
///
/// ```
/// use vertex_runtime::{VertexLayout, format_std430_struct};
///
/// #[derive(VertexLayout)]
/// #[vertex(std430)]
/// #[repr(C)]
/// struct Particle {
///     pos: [f32; 3],
///     #[vertex(normalized)]
///     color: [u8; 4],
/// }
///
/// assert_eq!(
///     format_std430_struct("Particle", &Particle::LAYOUT)?.to_string(),
///     "struct Particle {\n    vec3 pos;\n    uint color;\n};\n",
/// );
/// # Ok::<(), vertex_runtime::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Std430`], or a name is duplicated, or is not valid in GLSL 460 and ES 320.
pub fn format_std430_struct<'a>(
    name: &'a str,
    layout: &'a Layout<'a>,
) -> Result<impl Display, Error> {
    let find_name_error = |name: &str| {
        [GlslVersion::Desktop(460), GlslVersion::Es(320)]
            .into_iter()
            .find_map(|version| keywords::find_name_error(name, version))
    };
    if let Some(reason) = find_name_error(name) {
        return Err(Error::InvalidStructName(reason));
    }
    check_std430(layout, true).map_err(Error::Std430)?;
    let buffers = [layout.per_vertex()];
    let fields = AttributeCursor::new(&buffers, None).filter(|item| item.attribute.column() == 0);
    check_distinct_names(fields.clone())?;
    for field in fields {
        let name = field.get_name().to_const_string();
        let padding_error = name
            .as_str()
            .starts_with(PADDING_PREFIX)
            .then_some("padding members start with `padding_at_`; choose another name");
        if let Some(reason) = find_name_error(name.as_str()).or(padding_error) {
            return Err(Error::Undeclarable { field: FieldRef::new(&field), reason });
        }
    }
    Ok(fmt::from_fn(move |f| {
        writeln!(f, "struct {name} {{")?;
        let mut end = 0;
        loop {
            let later_fields = layout
                .attributes()
                .iter()
                .filter(|field| field.column() == 0 && field.offset() >= end);
            let next = later_fields.min_by_key(|field| field.offset());
            let gap = next.map_or(layout.stride, Attribute::offset) - end;
            if gap != 0 {
                writeln!(f, "    uint {PADDING_PREFIX}{end}[{}];", gap / 4)?;
            }
            let Some(field) = next else { return writeln!(f, "}};") };
            writeln!(f, "    {};", format_member(field))?;
            end = field.offset() + field.get_location_count() * get_column_size(field);
        }
    }))
}

fn format_member(field: &Attribute<'_>) -> impl Display {
    fmt::from_fn(|f| {
        let (column, vector) = (field.column, field.format().get_storage_type().ok_or(fmt::Error)?);
        if vector.base.is_floating_point() || !column.has_subscript() {
            let member_type = GlslType { columns: column.glsl_type.columns, ..vector };
            write!(
                f,
                "{} {}{}",
                member_type.format_name(),
                field.name,
                column.format_array_suffix()
            )
        } else {
            // GLSL has no integer matrices.
            write!(f, "{} {}[{}]", vector.format_name(), field.name, field.get_location_count())
        }
    })
}
