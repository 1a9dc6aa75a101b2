//! Validates the declarations that `include_shader!` has parsed.

use crate::const_string::ConstString;
use crate::format::GlslType;
use crate::interface::{Interface, LocationSource, ShaderInput, is_fixed_function_attribute};
use crate::layout::{BufferLayout, Layout, Name};

#[doc = include_str!("../include_shader.md")]
#[macro_export]
macro_rules! include_shader {
    ($($arguments:tt)*) => {
        $crate::__private::include_shader!($crate, $($arguments)*)
    };
}

/// An input's line, name, type, array length, innermost array length or 0, and location or -1.
pub type Declaration = (usize, &'static str, &'static str, u32, u32, i64);

/// Applies `Type as "name"`.
#[track_caller]
pub const fn rename_buffer(
    buffer: BufferLayout<'static>,
    name: &'static str,
) -> BufferLayout<'static> {
    buffer.layout.assert_single_field();
    const_unwrap!(Name::new(name).check_identifier());
    BufferLayout { name: Some(name), ..buffer }
}

/// Panics with every input that `VertexArray::new` would reject, or, if `by_location`, that
/// `Setup::check` would. `condition` describes the permutation.
#[track_caller]
pub const fn check_shader<const N: usize>(
    (path, condition): (&str, &str),
    declarations: [Declaration; N],
    buffers: &[BufferLayout<'_>],
    constants: &[&str],
    by_location: bool,
) {
    let (mut inputs, mut lines) = ([ShaderInput::new("", None, 0, None); N], [0; N]);
    let (mut remaining, mut count) = (declarations.as_slice(), 0);
    while let [(line, name, type_name, array_len, inner_array_len, location), rest @ ..] = remaining
    {
        if !matches!(name.as_bytes(), [b'g', b'l', b'_', ..]) || is_fixed_function_attribute(name) {
            let location = if *location < 0 { None } else { Some(*location as u32) };
            inputs[count] =
                ShaderInput::new(name, GlslType::from_name(type_name), *array_len, location);
            inputs[count].inner_array_len = *inner_array_len;
            (lines[count], count) = (*line, count + 1);
        }
        remaining = rest;
    }
    let location_source =
        if by_location { LocationSource::Layouts } else { LocationSource::Inputs };
    let interface = Interface::new(
        inputs.split_at_mut(count).0,
        buffers,
        constants,
        location_source,
        by_location,
    );

    let mut report = ConstString::<4096>::EMPTY;
    let (mut attribute_count, mut error_count, mut index) = (0_u32, 0, 0);
    // Formatting is slow in a constant, so it stops when the report is about full.
    while index < count && error_count < 16 {
        let input = &interface.inputs[index];
        let description = match interface.check_input(index) {
            Err((error, location)) => {
                Some(interface.describe_error(index, error, location, "constants = [...]"))
            }
            Ok(()) if input.get_field().is_some() => {
                attribute_count += input.location_count;
                if attribute_count as usize <= Layout::MAX_ATTRIBUTES {
                    None
                } else {
                    Some(message! { "exceeds the limit of 32 attributes per vertex array; join \
                    or remove inputs" })
                }
            }
            Ok(()) => None,
        };
        if let Some(description) = description {
            if error_count == 0 {
                report.push_str(
                    message! { "the shader does not match the vertex layout" condition ":" }
                        .as_str(),
                );
            }
            report.push_str(
                message! { "\n- " path ":" (lines[index]) ": vertex input `" (input.name) "` "
                description }
                .as_str(),
            );
            error_count += 1;
        }
        index += 1;
    }
    if error_count > 0 {
        report.panic();
    }
}
