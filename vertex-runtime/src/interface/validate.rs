//! Validates one input against the vertex array.

use super::types::{TypeMismatch, compare_column, compare_field};
use super::{Interface, LocationSource, names};
use crate::const_string::str_eq;
use crate::layout::BufferAttribute;

#[derive(Clone, Copy)]
pub(crate) enum InputError<'a> {
    Missing,
    /// The name matches both of the input's candidates.
    Ambiguous(BufferAttribute<'a>, BufferAttribute<'a>),
    /// The earlier input at this index matches the same field.
    AlreadyMatched(BufferAttribute<'a>, usize),
    FieldType(BufferAttribute<'a>, TypeMismatch),
    /// The vertex array has the field at another location.
    WrongLocation(BufferAttribute<'a>),
    /// The vertex array omits the field or some of its columns.
    Omitted(BufferAttribute<'a>),
    /// The input overlaps the earlier input at this index.
    Aliased(usize),
    ConstantHasAttribute(BufferAttribute<'a>),
    /// A compatibility context requires an array at location 0.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    ConstantAtLocationZero,
    /// The layouts determine the locations, but the input declares none.
    NoLocation(BufferAttribute<'a>),
    // The rest apply to an input that is matched by an explicit location.
    NoAttribute,
    /// The input's name resembles the second field, but the first is at its location.
    SimilarName(BufferAttribute<'a>, BufferAttribute<'a>),
    ColumnType(BufferAttribute<'a>, TypeMismatch),
    TooFewComponents(BufferAttribute<'a>),
}

/// An error, and the first location that it applies to.
type InputResult<'a> = Result<(), (InputError<'a>, u32)>;

impl<'a> Interface<'_, 'a> {
    pub(crate) const fn check_input(&self, index: usize) -> InputResult<'a> {
        let input = &self.inputs[index];
        let location = if let Some(location) = input.location { location } else { u32::MAX };
        let field = match &input.candidates {
            [Some(first), Some(second)] => {
                return Err((InputError::Ambiguous(*first, *second), location));
            }
            [Some(field), None] => field,
            _ if self.is_constant(input.name) => return self.check_constant(index),
            _ if self.is_matched_by_location(index) => {
                return self.check_location_match(index, location);
            }
            _ => return Err((InputError::Missing, location)),
        };
        if let Some(first) = self.find_input(field)
            && first != index
        {
            return Err((InputError::AlreadyMatched(*field, first), location));
        }
        match compare_field(input, field.attribute) {
            None => self.check_location(index, field, location),
            // A type mismatch may be a consequence of the location, so that is reported first.
            _ if input.location.is_some()
                && matches!(self.get_location(field), Some(start) if start != location) =>
            {
                self.check_location(index, field, location)
            }
            Some(TypeMismatch::TooManyColumns) => {
                let end = location.saturating_add(field.attribute.get_location_count() as u32);
                Err((InputError::FieldType(*field, TypeMismatch::TooManyColumns), end))
            }
            Some(mismatch) => Err((InputError::FieldType(*field, mismatch), location)),
        }
    }

    pub(super) const fn is_constant(&self, name: &str) -> bool {
        let mut constants = self.constants;
        while let [constant, rest @ ..] = constants
            && !str_eq(constant, name)
        {
            constants = rest;
        }
        !constants.is_empty()
    }

    const fn check_constant(&self, index: usize) -> InputResult<'a> {
        let mut attributes = self.attributes;
        while let Some(item) = attributes.next_attribute() {
            if let Some(location) = self.get_location(&item)
                && self.inputs[index].contains_location(location)
            {
                return Err((InputError::ConstantHasAttribute(item), location));
            }
        }
        Ok(())
    }

    /// Checks that the vertex array has `field` at `location`, where `inputs[index]` starts.
    const fn check_location(
        &self,
        index: usize,
        field: &BufferAttribute<'a>,
        location: u32,
    ) -> InputResult<'a> {
        let input = &self.inputs[index];
        match (self.location_source, input.location) {
            (LocationSource::Inputs, None) => Ok(()),
            (LocationSource::Inputs, _) => self.check_location_aliasing(index, location),
            (_, None) => Err((InputError::NoLocation(*field), location)),
            (LocationSource::Layouts, _) if field.location == location => Ok(()),
            (LocationSource::Layouts, _) => Err((InputError::WrongLocation(*field), location)),
            (LocationSource::Map(map), _) => {
                let mut column = 0;
                while column < input.location_count as usize
                    && column < field.attribute.get_location_count()
                {
                    if map[field.flat_index + column].is_none() {
                        return Err((
                            InputError::Omitted(*field),
                            location.saturating_add(column as u32),
                        ));
                    }
                    column += 1;
                }
                match map[field.flat_index] {
                    Some(start) if start == location => Ok(()),
                    _ => Err((InputError::WrongLocation(*field), location)),
                }
            }
        }
    }

    /// Desktop GL allows two inputs at one location, but they cannot read different fields.
    const fn check_location_aliasing(&self, index: usize, location: u32) -> InputResult<'a> {
        let mut other_index = 0;
        while other_index < index {
            let other = &self.inputs[other_index];
            if let (Some(start), Some(_)) = (other.location, other.get_field())
                && (other.contains_location(location)
                    || self.inputs[index].contains_location(start))
            {
                return Err((
                    InputError::Aliased(other_index),
                    if start > location { start } else { location },
                ));
            }
            other_index += 1;
        }
        Ok(())
    }

    /// Returns `true` if `inputs[index]`, which matches no name, starts at an explicit location.
    const fn is_matched_by_location(&self, index: usize) -> bool {
        let input = &self.inputs[index];
        let is_allowed = input.name.is_empty()
            || self.allows_location_match
                && matches!(self.location_source, LocationSource::Layouts);
        let (Some(location), true) = (input.location, is_allowed) else { return false };
        matches!(self.find_attribute(location), Some(item) if item.is_location_explicit && item.location == location)
    }

    /// Checks `inputs[index]` against the fields from `location` on, where the linker may have
    /// assigned it by chance.
    pub(super) const fn check_location_match(
        &self,
        index: usize,
        location: u32,
    ) -> InputResult<'a> {
        let (input, mut fields, mut similar_field) = (&self.inputs[index], self.attributes, None);
        while let Some(field) = fields.next_field() {
            if !input.name.is_empty()
                && names::are_similar(input.name, field.get_name().get_innermost().glsl)
            {
                let offset = location.wrapping_sub(field.location) as usize;
                if offset < field.attribute.get_location_count() {
                    return self.check_columns(index, location);
                }
                similar_field = Some(field);
            }
        }
        match (self.find_attribute(location), similar_field) {
            (Some(actual), Some(similar)) => {
                Err((InputError::SimilarName(actual, similar), location))
            }
            _ => self.check_columns(index, location),
        }
    }

    /// Compares each column of `inputs[index]`, from `location` on, with the attribute there.
    const fn check_columns(&self, index: usize, mut location: u32) -> InputResult<'a> {
        let input = &self.inputs[index];
        while input.contains_location(location) {
            let error = match self.find_attribute(location) {
                Some(item) if item.location == location => {
                    match (compare_column(input, item.attribute), input.glsl_type) {
                        (Some(mismatch), _) => InputError::ColumnType(item, mismatch),
                        // A narrower input suggests that the linker assigned this location by chance.
                        (_, Some(read)) if read.rows < item.attribute.column.glsl_type.rows => {
                            InputError::TooFewComponents(item)
                        }
                        _ => {
                            location += 1;
                            continue;
                        }
                    }
                }
                _ => InputError::NoAttribute,
            };
            return Err((error, location));
        }
        Ok(())
    }
}
