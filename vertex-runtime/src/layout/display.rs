//! A layout as a byte map and a table.

use core::{array, fmt, iter};

use super::{Attribute, Layout};
use crate::const_string::Label;

const BYTES_PER_ROW: usize = 16;
const CHARS_PER_BYTE: usize = 4;
const HEADINGS: [&str; 6] = ["location", "name", "GLSL type", "GL type", "mode", "offset"];

/// A byte map of one vertex, above a table of the attributes. Offsets and a stride that are not
/// multiples of 4 are marked.
impl fmt::Display for Layout<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_byte_map(self, f)?;
        writeln!(f)?;
        write_table(self, f)?;
        if self.attributes().iter().map(Attribute::offset).chain([self.stride]).any(is_unaligned) {
            writeln!(
                f,
                "\n* Not a multiple of 4: valid in GL, but Metal and WebGPU reject such strides."
            )?;
        }
        Ok(())
    }
}

fn is_unaligned(bytes: usize) -> bool {
    !bytes.is_multiple_of(4)
}

fn get_alignment_marker(bytes: usize) -> &'static str {
    if is_unaligned(bytes) { "*" } else { "" }
}

fn write_byte_map(layout: &Layout<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let stride = layout.stride;
    writeln!(
        f,
        "stride {stride}{} bytes (dots are padding or skipped)",
        get_alignment_marker(stride)
    )?;
    write!(f, "{:7}0", "")?;
    for offset in (4..stride.min(BYTES_PER_ROW)).step_by(4) {
        write!(f, "{:1$}{offset}", "", 4 * CHARS_PER_BYTE - 1)?;
    }
    writeln!(f)?;

    let mut row_start = 0;
    while row_start < stride {
        let row_size = match find_segment(layout, row_start) {
            (None, end) => ((end - row_start) / BYTES_PER_ROW).max(1) * BYTES_PER_ROW,
            _ => BYTES_PER_ROW,
        };
        match row_size {
            BYTES_PER_ROW => write_row(layout, row_start, f)?,
            _ => writeln!(f, "{row_start:6} ({row_size} unused bytes)")?,
        }
        row_start += row_size;
    }
    Ok(())
}

fn write_row(layout: &Layout<'_>, row_start: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let row_end = (row_start + BYTES_PER_ROW).min(layout.stride);
    write!(f, "{row_start:6} ")?;
    let (mut offset, mut ends_segment) = (row_start, true);
    while offset < row_end {
        let (attribute, end) = find_segment(layout, offset);
        let width = (end.min(row_end) - offset) * CHARS_PER_BYTE - 1;
        match attribute {
            Some(attribute) => {
                let border = if attribute.offset() < offset { '>' } else { '|' };
                write!(f, "{border}{:width$.width$}", format_column_name(attribute))?;
            }
            None => write!(f, "|{:.<width$}", "")?,
        }
        (offset, ends_segment) = (end, end <= row_end || attribute.is_none());
    }
    writeln!(f, "{}", if ends_segment { '|' } else { '>' })
}

/// Returns the first attribute that contains `offset`, or `None` for a gap, and its end offset.
fn find_segment<'a>(layout: &'a Layout<'a>, offset: usize) -> (Option<&'a Attribute<'a>>, usize) {
    let mut gap_end = layout.stride;
    for attribute in layout.attributes() {
        let (start, end) = (attribute.offset(), attribute.offset() + attribute.format().get_size());
        if offset < start {
            gap_end = gap_end.min(start);
        } else if offset < end {
            return (Some(attribute), end);
        }
    }
    (None, gap_end)
}

fn write_table(layout: &Layout<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let rows =
        iter::once(HEADINGS.map(Label::new)).chain(layout.attributes().iter().map(format_cells));
    let widths: [usize; HEADINGS.len()] = rows.clone().fold(Default::default(), |widths, row| {
        array::from_fn(|index| widths[index].max(row[index].as_str().chars().count()))
    });
    for [cells @ .., offset] in rows {
        cells.iter().zip(widths).try_for_each(|(cell, width)| write!(f, "{cell:width$}  "))?;
        writeln!(f, "{offset}")?;
    }
    Ok(())
}

fn format_cells(attribute: &Attribute<'_>) -> [Label; HEADINGS.len()] {
    let (format, offset, column) = (attribute.format(), attribute.offset(), attribute.column);
    let gl_type = format.scalar().get_gl_name();
    let cells = [
        message! { (attribute.location) },
        message! { (format_column_name(attribute).as_str()) },
        message! { (column.glsl_type) (column.format_array_suffix()) },
        match format.scalar().get_packed_component_count() {
            Some(_) => message! { gl_type },
            None => message! { (format.components()) " x " gl_type },
        },
        message! { (format.mode().get_name()) },
        message! { offset (get_alignment_marker(offset)) },
    ];
    cells.map(|cell| Label::new(cell.as_str()))
}

/// Returns the attribute's name, with GLSL subscripts if its field has several locations.
fn format_column_name(attribute: &Attribute<'_>) -> Label {
    let (index, columns) = (attribute.column(), usize::from(attribute.column.glsl_type.columns));
    let subscripts = match (columns, attribute.column.array_len) {
        (1, None) => message! { "" },
        (1, Some(_)) | (_, None) => message! { "[" index "]" },
        _ => message! { "[" (index / columns) "][" (index % columns) "]" },
    };
    *Label::new(attribute.name.to_const_string().as_str()).push_str(subscripts.as_str())
}
