//! The rules that relate a field to the other fields of its layout.

use core::mem::MaybeUninit;

use super::attribute::Attribute;
use super::columns::Columns;
use super::error::{LayoutError, LayoutErrorDetail as Detail};
use super::field::Field;
use super::name::Name;
use super::{Layout, Origin};
use crate::const_string::str_eq;

/// A layout under construction.
#[derive(Clone, Copy, Debug)]
pub struct LayoutBuilder<'a> {
    /// The attributes that have been added.
    pub layout: Layout<'a>,
    pub(crate) next_location: usize,
    is_next_location_explicit: bool,
    /// An upper bound of the locations before the last explicit one.
    location_bound: usize,
    /// Without an explicit location, no location can overlap or be too large. This flag and the next skip
    /// checks that the compiler would otherwise interpret for every field.
    pub(crate) has_explicit_locations: bool,
    /// Rust guarantees that the default names are distinct.
    pub(crate) has_explicit_names: bool,
}

impl<'a> LayoutBuilder<'a> {
    pub(crate) const fn new(origin: Origin) -> Self {
        let attributes = [MaybeUninit::uninit(); Layout::MAX_ATTRIBUTES];
        Self {
            layout: Layout { attributes, len: 0, stride: 0, origin, is_per_instance: false },
            next_location: 0,
            is_next_location_explicit: false,
            location_bound: 0,
            has_explicit_locations: false,
            has_explicit_names: false,
        }
    }

    pub(super) const fn build_layout(
        stride: usize,
        fields: &[Field<'a>],
        origin: Origin,
    ) -> Result<Layout<'a>, LayoutError> {
        let mut builder = Self::new(origin);
        match builder.push_fields(stride, fields) {
            Ok(()) => Ok(builder.layout),
            Err(error) => Err(LayoutError { origin, ..error }),
        }
    }

    const fn push_fields(
        &mut self,
        stride: usize,
        mut fields: &[Field<'a>],
    ) -> Result<(), LayoutError> {
        if fields.is_empty() {
            return Err(LayoutError::new(&Name::new(""), Detail::NoFields));
        }
        const_try!(self.set_stride(stride));
        self.has_explicit_names = true;
        while let [Field { name, offset, shape, location }, rest @ ..] = fields {
            const_try!(name.check_identifier());
            if let Some(location) = location {
                self.set_location(*location);
            }
            let columns = match Columns::new(shape) {
                Ok(columns) => columns,
                Err(detail) => return Err(LayoutError::new(name, detail)),
            };
            // The derive omits this check, since a struct contains its fields.
            let (offset, size) = (*offset, shape.get_size());
            if offset.saturating_add(size) > stride {
                let detail = Detail::AttributeExceedsStride { offset, size, stride: stride as u32 };
                return Err(LayoutError::new(name, detail));
            }
            const_try!(self.push_attributes(*name, offset, &columns));
            fields = rest;
        }
        Ok(())
    }

    pub(crate) const fn set_stride(&mut self, stride: usize) -> Result<(), LayoutError> {
        if stride > const { i32::MAX as usize } {
            return Err(LayoutError::new(&Name::new(""), Detail::StrideTooLarge { stride }));
        }
        self.layout.stride = stride;
        Ok(())
    }

    /// Adds the attributes of `nested`, which is the layout of the field `outer`.
    pub(crate) const fn push_layout(
        &mut self,
        outer: Name<'a>,
        offset: usize,
        nested: &'a Layout<'a>,
    ) -> Result<(), LayoutError> {
        let mut attributes = nested.attributes();
        if self.is_next_location_explicit && attributes[0].is_location_explicit {
            return Err(create_conflict_error(
                &outer,
                &attributes[0],
                Detail::ConflictingLocations,
            ));
        }
        let mut is_explicit = self.is_next_location_explicit;
        while let [attribute, rest @ ..] = attributes {
            // The columns of a field are pushed separately, and share its explicit location.
            if attribute.column.index != 0 {
                self.is_next_location_explicit = is_explicit;
            } else if attribute.is_location_explicit {
                self.set_location(attribute.location);
            }
            is_explicit = self.is_next_location_explicit;
            let (name, columns) = (
                Name { flattened: Some(&attribute.name), ..outer },
                Columns::from_attribute(attribute),
            );
            const_try!(self.push_attributes(name, offset + attribute.offset(), &columns));
            attributes = rest;
        }
        Ok(())
    }

    /// Sets the absolute location of the next field, from which later fields continue.
    pub(crate) const fn set_location(&mut self, location: u32) {
        if self.next_location > self.location_bound {
            self.location_bound = self.next_location;
        }
        self.next_location = location as usize;
        (self.is_next_location_explicit, self.has_explicit_locations) = (true, true);
    }

    /// Adds one attribute for each of `columns`.
    pub(crate) const fn push_attributes(
        &mut self,
        name: Name<'a>,
        offset: usize,
        columns: &Columns,
    ) -> Result<(), LayoutError> {
        let (format, count) = (columns.first.format, self.layout.len + columns.count);
        if (offset | self.layout.stride) & format.alignment_mask as usize != 0 {
            let (stride, scalar) = (self.layout.stride as u32, format.scalar());
            return Err(LayoutError::new(&name, Detail::Misaligned { offset, stride, scalar }));
        }
        if count > Layout::MAX_ATTRIBUTES {
            return Err(LayoutError::new(&name, Detail::TooManyAttributes { count }));
        }
        let mut attribute = Attribute {
            name,
            offset: offset as u32,
            location: self.next_location as u32,
            is_location_explicit: self.is_next_location_explicit,
            column: columns.first,
        };
        if self.has_explicit_locations {
            const_try!(self.check_location(&name, columns.count));
            self.is_next_location_explicit = false;
        }
        if self.has_explicit_names {
            const_try!(self.check_unique_name(&name));
        }

        self.next_location += columns.count;
        loop {
            self.layout.attributes[self.layout.len] = MaybeUninit::new(attribute);
            self.layout.len += 1;
            if self.layout.len == count {
                return Ok(());
            }
            attribute.location += 1;
            attribute.column.index += 1;
            attribute.offset = (offset + columns.get_column_offset(attribute.column.index)) as u32;
        }
    }

    const fn check_location(&self, name: &Name<'_>, count: usize) -> Result<(), LayoutError> {
        let first = self.next_location;
        if first > Layout::MAX_LOCATION as usize + 1 - count {
            return Err(LayoutError::new(name, Detail::LocationTooLarge { first, count }));
        }
        let mut attributes =
            if first < self.location_bound { self.layout.attributes() } else { &[] };
        while let [earlier, rest @ ..] = attributes {
            let location = earlier.location as usize;
            if location >= first && location - first < count {
                return Err(create_conflict_error(
                    name,
                    earlier,
                    Detail::LocationOverlap { location },
                ));
            }
            attributes = rest;
        }
        Ok(())
    }

    /// Flattened names are exempt: a type that is flattened twice can still be used by location.
    const fn check_unique_name(&self, name: &Name<'_>) -> Result<(), LayoutError> {
        let (None, mut attributes) = (name.flattened, self.layout.attributes()) else {
            return Ok(());
        };
        while let [earlier, rest @ ..] = attributes {
            if matches!(earlier.name, Name { flattened: None, glsl, .. } if str_eq(glsl, name.glsl))
            {
                return Err(create_conflict_error(name, earlier, Detail::DuplicateName));
            }
            attributes = rest;
        }
        Ok(())
    }
}

const fn create_conflict_error(
    name: &Name<'_>,
    other: &Attribute<'_>,
    detail: Detail,
) -> LayoutError {
    LayoutError::new(name, detail).with_related_name(other.name.get_rust_path().as_str())
}
