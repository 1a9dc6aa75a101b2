//! Interface matching: which field each input of a vertex shader reads.
//!
//! The rules are `const`, so that `include_shader!` and the calls that reflect a linked program
//! share them. `names` finds an input's field, `types` compares their types, `validate` adds the
//! locations, and `diagnostics` formats the errors.

mod diagnostics;
#[cfg(feature = "alloc")]
mod feedback;
mod names;
#[cfg(feature = "alloc")]
mod reflection;
mod types;
mod validate;

#[cfg(feature = "alloc")]
pub(crate) use reflection::{BuiltInUsage, MatchedProgram, ProgramQuery, match_program};

use crate::format::GlslType;
use crate::layout::{AttributeCursor, BufferAttribute, BufferLayout, LocationMap};

/// An input of a vertex shader.
#[derive(Clone, Copy)]
pub(crate) struct ShaderInput<'a> {
    pub(crate) name: &'a str,
    /// `None` for a type from an extension, which matches no field.
    glsl_type: Option<GlslType>,
    /// `None` for a fixed-function attribute, or if the linker has yet to assign it.
    location: Option<u32>,
    /// One per column of each element. As a vertex input, even a `dvec4` has one.
    pub(crate) location_count: u32,
    /// The length of the innermost array of an array of arrays, or else 0.
    pub(crate) inner_array_len: u32,
    /// The first two fields that match `name` under the rule numbered `match_rank`.
    candidates: [Option<BufferAttribute<'a>>; 2],
    match_rank: u8,
}

impl<'a> ShaderInput<'a> {
    pub(crate) const fn new(
        name: &'a str,
        glsl_type: Option<GlslType>,
        array_len: u32,
        location: Option<u32>,
    ) -> Self {
        let columns = if let Some(glsl_type) = glsl_type { glsl_type.columns as u32 } else { 1 };
        let (location_count, candidates) = (array_len.saturating_mul(columns), [None; 2]);
        Self {
            name,
            glsl_type,
            location,
            location_count,
            inner_array_len: 0,
            candidates,
            match_rank: u8::MAX,
        }
    }

    /// Returns the first attribute of the field that the name matches, if there is exactly one.
    pub(crate) const fn get_field(&self) -> Option<&BufferAttribute<'a>> {
        if let [Some(field), None] = &self.candidates { Some(field) } else { None }
    }

    const fn contains_location(&self, location: u32) -> bool {
        matches!(self.location, Some(first) if location >= first && location - first < self.location_count)
    }
}

/// What determines the locations of a vertex array's attributes.
#[derive(Clone, Copy)]
pub(crate) enum LocationSource<'s> {
    /// The inputs that they match.
    Inputs,
    /// The layouts.
    Layouts,
    /// The inputs of another program.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    Map(&'s LocationMap),
}

/// The inputs of a shader, and the buffers that they are matched with.
pub(crate) struct Interface<'s, 'a> {
    pub(crate) inputs: &'s [ShaderInput<'a>],
    attributes: AttributeCursor<'s, 'a>,
    /// The names of the inputs that require no field.
    constants: &'s [&'s str],
    location_source: LocationSource<'s>,
    /// Whether a named input may match a field by its explicit location alone.
    allows_location_match: bool,
}

impl<'s, 'a> Interface<'s, 'a> {
    pub(crate) const fn new(
        inputs: &'s mut [ShaderInput<'a>],
        buffers: &'s [BufferLayout<'a>],
        constants: &'s [&'s str],
        location_source: LocationSource<'s>,
        allows_location_match: bool,
    ) -> Self {
        let attributes = AttributeCursor::new(buffers, None);
        names::find_candidates(inputs, attributes);
        Self { inputs, attributes, constants, location_source, allows_location_match }
    }

    /// Returns the location of `item` in the vertex array, or `None` if it is omitted.
    const fn get_location(&self, item: &BufferAttribute<'_>) -> Option<u32> {
        let (mut inputs, column) = (self.inputs, item.attribute.column());
        match self.location_source {
            LocationSource::Layouts => return Some(item.location),
            LocationSource::Map(map) => return map[item.flat_index],
            LocationSource::Inputs => {}
        }
        while let [input, rest @ ..] = inputs {
            match (input.get_field(), input.location) {
                // The linker may have removed the last elements of an array.
                (Some(field), Some(first))
                    if field.flat_index + column == item.flat_index
                        && column < input.location_count as usize =>
                {
                    return Some(first.saturating_add(column as u32));
                }
                _ if input.name.is_empty() && input.contains_location(item.location) => {
                    return Some(item.location);
                }
                _ => inputs = rest,
            }
        }
        None
    }

    /// Returns the attribute that the vertex array has at `location`.
    const fn find_attribute(&self, location: u32) -> Option<BufferAttribute<'a>> {
        let mut attributes = self.attributes;
        while let Some(item) = attributes.next_attribute() {
            if matches!(self.get_location(&item), Some(found) if found == location) {
                return Some(item);
            }
        }
        None
    }

    /// Returns the index of the first input that matches `field`.
    const fn find_input(&self, field: &BufferAttribute<'_>) -> Option<usize> {
        let mut index = 0;
        while index < self.inputs.len() {
            if matches!(self.inputs[index].get_field(), Some(own) if own.flat_index == field.flat_index)
            {
                return Some(index);
            }
            index += 1;
        }
        None
    }
}

/// Returns `true` for `gl_Vertex` and the other attributes of the fixed-function pipeline.
pub(crate) const fn is_fixed_function_attribute(name: &str) -> bool {
    matches!(
        name.as_bytes(),
        b"gl_Vertex" | b"gl_Normal" | b"gl_Color" | b"gl_SecondaryColor" | b"gl_FogCoord"
    ) || names::strip_prefix(name, "gl_MultiTexCoord").is_some()
}
