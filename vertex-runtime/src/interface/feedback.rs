//! Compares a program's transform feedback outputs with a layout.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::names::{rank_match, split_subscript};
use super::reflection::check_link_status;
use crate::backend::native_reflection::supports_enhanced_layouts;
use crate::backend::{FeedbackBackend, enums, has_support};
use crate::error::Error;
use crate::format::GlslType;
use crate::layout::{Attribute, Layout, Name};

/// A captured output, or a `gl_SkipComponents`, which has no type.
struct Output {
    name: String,
    glsl_type: Option<GlslType>,
    array_len: usize,
    offset: usize,
}

impl Output {
    fn get_end(&self) -> usize {
        let element_size =
            self.glsl_type.map_or(4, |ty| ty.get_vector_size() * usize::from(ty.columns));
        self.offset + self.array_len * element_size
    }
}

impl Layout<'_> {
    /// Checks that the interleaved transform feedback outputs of a linked program have this layout's
    /// offsets, types and stride.
    ///
    /// An output matches a field by [the name rule](crate#interface-matching), with or without its
    /// first word: `out_pos`, `vPos` and `Block.pos` all match `pos`. Its type is that of
    /// [`format_std430_struct`](crate::format_std430_struct)'s member. Every field is captured,
    /// unless `gl_SkipComponents` covers it.
    ///
    /// # Errors
    ///
    /// [`Error::Feedback`] for the first mismatch, or if the outputs cannot be verified: they go to
    /// several buffers, or the context or the backend lacks a query.
    ///
    /// # Safety
    ///
    /// See [the crate's contract](crate#safety).
    #[doc(alias("glTransformFeedbackVaryings", "xfb_offset"))]
    pub unsafe fn check_feedback<B: FeedbackBackend>(
        &self,
        gl: &B,
        program: B::Program,
    ) -> Result<(), Error> {
        // SAFETY: guaranteed by the caller.
        let reflection =
            unsafe { check_link_status(gl, program).map(|()| query_outputs(gl, program))? };
        reflection
            .map_err(String::from)
            .and_then(|(outputs, stride)| self.compare_outputs(&outputs, stride))
            .map_err(Error::Feedback)
    }

    fn compare_outputs(&self, outputs: &[Output], stride: usize) -> Result<(), String> {
        let mut is_captured = [false; Layout::MAX_ATTRIBUTES];
        for output in outputs {
            let Some(glsl_type) = output.glsl_type else { continue };
            let (name, vector) = (&output.name, GlslType { columns: 1, ..glsl_type });
            let (base_name, element) = split_subscript(name);
            let field_index = self.find_output_field(base_name)?;
            let (field, columns) =
                (&self.attributes()[field_index], usize::from(glsl_type.columns));
            let (path, first_column) =
                (field.name.get_rust_path(), (element as usize).saturating_mul(columns));
            let Some(expected) = field.format().get_storage_type() else {
                return Err(format!(
                    "output `{name}` cannot fill field `{path}`, whose size is not a multiple of \
                     4 bytes; store more components"
                ));
            };
            if expected != vector
                || first_column.saturating_add(output.array_len * columns)
                    > field.get_location_count()
            {
                return Err(format!(
                    "output `{name}` has {} of type `{}`, but field `{path}` stores {} of type \
                     `{}`; change the type of one",
                    output.array_len * columns,
                    vector.format_name(),
                    field.get_location_count(),
                    expected.format_name(),
                ));
            }
            for column in 0..output.array_len * columns {
                let index = field_index + first_column + column;
                let (actual, expected) = (
                    output.offset + column * vector.get_vector_size(),
                    self.attributes()[index].offset(),
                );
                if actual != expected {
                    return Err(format!(
                        "output `{name}` is written at offset {actual}, but field `{path}` is at \
                         offset {expected}; list the outputs in the order of the fields, and remove \
                         the struct's padding or skip it with `gl_SkipComponents` or `xfb_offset`"
                    ));
                }
                is_captured[index] = true;
            }
        }
        let is_skipped = |offset| {
            outputs.iter().any(|skip| {
                skip.glsl_type.is_none() && (skip.offset..skip.get_end()).contains(&offset)
            })
        };
        if let Some((field, _)) = self
            .attributes()
            .iter()
            .zip(is_captured)
            .find(|(field, is_captured)| !is_captured && !is_skipped(field.offset()))
        {
            let path = field.name.get_rust_path();
            return Err(format!(
                "no output is written to offset {} of field `{path}`; capture an output named \
                 `out_{}`",
                field.offset(),
                field.name
            ));
        }
        (stride == self.stride).ok_or_else(|| {
            format!(
                "the outputs have a stride of {stride} bytes, but the struct has {}; make them equal with the \
                 struct's padding, `gl_SkipComponents` or `xfb_stride`",
                self.stride
            )
        })
    }

    /// Returns the index of the first attribute of the field that best matches `output`.
    fn find_output_field(&self, output: &str) -> Result<usize, String> {
        let get_rank = |field: &Attribute<'_>| {
            // The Rust name serves a struct whose `prefix` or `name` is meant for inputs.
            let names = [field.name, Name::new(field.name.get_innermost().field)];
            let spellings =
                [output, output.rsplit('.').next()?, strip_first_word(output.rsplit('.').next()?)];
            names.iter().enumerate().find_map(|(name_index, name)| {
                spellings
                    .iter()
                    .enumerate()
                    .find_map(|(index, text)| Some((index, name_index, rank_match(text, name)?)))
            })
        };
        let fields = self.attributes().iter().enumerate().filter(|(_, field)| field.column() == 0);
        let mut candidates: Vec<_> =
            fields.filter_map(|(index, field)| Some((get_rank(field)?, index))).collect();
        candidates.sort_unstable();
        let get_path = |index: usize| self.attributes()[index].name.get_rust_path().to_string();
        match candidates[..] {
            [] => Err(format!(
                "output `{output}` has no matching field; name it `out_` followed by the field's name"
            )),
            [(best, first), (next, second), ..] if best == next => Err(format!(
                "output `{output}` matches both field `{}` and field `{}`; give them distinct \
                 names with `name` or `prefix`",
                get_path(first),
                get_path(second),
            )),
            [(_, index), ..] => Ok(index),
        }
    }
}

/// Removes the text before the first underscore or the first change to upper case.
fn strip_first_word(name: &str) -> &str {
    let name = name.trim_start_matches('_');
    let is_boundary = |&[previous, next]: &[u8; 2]| {
        next == b'_' || previous.is_ascii_lowercase() && next.is_ascii_uppercase()
    };
    name.as_bytes().array_windows().position(is_boundary).map_or(name, |index| &name[index + 1..])
}

/// Returns the outputs and their stride.
///
/// # Safety
///
/// The context is current, and `program` belongs to it and is linked.
unsafe fn query_outputs<B: FeedbackBackend>(
    gl: &B,
    program: B::Program,
) -> Result<(Vec<Output>, usize), &'static str> {
    const MISSING_QUERY: &str = "the backend cannot query the outputs; use glow 0.16 or later \
        with the system's GL library, or `Gl`";
    const SEVERAL_BUFFERS: &str = "the outputs go to several buffers; capture them in one, with \
        `INTERLEAVED_ATTRIBS` and without `gl_NextBuffer`";
    has_support(gl, [30, 30, 20], &[])
        .ok_or("the context does not support it; request OpenGL 3.0, ES 3.0 or WebGL 2")?;
    // SAFETY: guaranteed by the caller, and the context supports each parameter.
    unsafe {
        let get_integer =
            |parameter| gl.get_program_integer(program, parameter).ok_or(MISSING_QUERY);
        // Only these queries report `xfb_offset`, `xfb_buffer` and `xfb_stride`.
        let get_qualifier = |interface, index, property, default| {
            if !supports_enhanced_layouts(gl) {
                return Ok(default);
            }
            gl.get_resource_property(program, interface, index, property)
                .and_then(|value| usize::try_from(value).ok())
                .ok_or(MISSING_QUERY)
        };
        let count = get_integer(enums::TRANSFORM_FEEDBACK_VARYINGS)?;
        (count > 0).ok_or(
            "the program captures no output; call `glTransformFeedbackVaryings` before linking",
        )?;
        (get_integer(enums::TRANSFORM_FEEDBACK_BUFFER_MODE)? == enums::INTERLEAVED_ATTRIBS)
            .ok_or(SEVERAL_BUFFERS)?;

        let mut outputs = Vec::<Output>::new();
        for index in 0..count as u32 {
            let (name, gl_type, size) =
                gl.get_feedback_output(program, index).ok_or(MISSING_QUERY)?;
            let (glsl_type, mut offset) =
                (GlslType::from_gl(gl_type), outputs.last().map_or(0, Output::get_end));
            if glsl_type.is_some() {
                let get_property = |property, default| {
                    get_qualifier(enums::TRANSFORM_FEEDBACK_VARYING, index, property, default)
                };
                (get_property(enums::TRANSFORM_FEEDBACK_BUFFER_INDEX, 0)? == 0)
                    .ok_or(SEVERAL_BUFFERS)?;
                offset = get_property(enums::OFFSET, offset)?;
            } else if !name.starts_with("gl_SkipComponents") {
                return Err(if name == "gl_NextBuffer" {
                    SEVERAL_BUFFERS
                } else {
                    "an output has a type that no field stores; use `float`, `int`, `uint` or \
                     `double`"
                });
            }
            outputs.push(Output {
                name,
                glsl_type,
                array_len: size.unsigned_abs() as usize,
                offset,
            });
        }
        let packed_stride = outputs.last().map_or(0, Output::get_end);
        let stride = get_qualifier(
            enums::TRANSFORM_FEEDBACK_BUFFER,
            0,
            enums::TRANSFORM_FEEDBACK_BUFFER_STRIDE,
            packed_stride,
        )?;
        Ok((outputs, stride))
    }
}
