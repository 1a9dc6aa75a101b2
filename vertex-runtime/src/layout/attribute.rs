use super::Name;
use crate::const_string::Message;
use crate::context::{Capabilities, CapabilityError, Limit};
use crate::format::{Format, GlslType};

/// One location of a [`Layout`](crate::Layout): the arguments of one format call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attribute<'a> {
    pub(crate) name: Name<'a>,
    pub(crate) offset: u32,
    pub(crate) location: u32,
    pub(crate) is_location_explicit: bool,
    pub(crate) column: Column,
}

/// The properties of an attribute that depend only on its field's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Column {
    pub(crate) format: Format,
    /// The type of the field, or of one element if it is an array.
    pub(crate) glsl_type: GlslType,
    pub(crate) array_len: Option<u8>,
    /// The index among the field's locations.
    pub(crate) index: u8,
}

impl Column {
    /// Returns `true` if the field is a matrix or an array.
    pub(crate) const fn has_subscript(&self) -> bool {
        self.array_len.is_some() || self.glsl_type.columns > 1
    }

    /// Returns `[4]` for an array of four, and an empty string for any other field.
    pub(crate) const fn format_array_suffix(&self) -> Message {
        if let Some(len) = self.array_len {
            message! { "[" (len as usize) "]" }
        } else {
            message! { "" }
        }
    }
}

impl<'a> Attribute<'a> {
    /// The shader's name for the field.
    #[must_use]
    pub const fn name(&self) -> Name<'a> {
        self.name
    }

    /// The location when the layout is used alone.
    #[must_use]
    pub const fn location(&self) -> u32 {
        self.location
    }

    /// Returns `true` if the field has an explicit `location`. Its location and those of later fields
    /// are then absolute.
    #[must_use]
    #[doc(alias = "is_location_explicit")]
    pub const fn is_location_stated(&self) -> bool {
        self.is_location_explicit
    }

    /// The relative offset: the distance in bytes from the start of the vertex.
    #[must_use]
    pub const fn offset(&self) -> usize {
        self.offset as usize
    }

    /// The stored type, the number of components and the mode.
    #[must_use]
    pub const fn format(&self) -> Format {
        self.column.format
    }

    /// The index among its field's locations: 0 unless the field is a matrix or an array.
    #[must_use]
    pub const fn column(&self) -> usize {
        self.column.index as usize
    }

    pub(crate) const fn check_support(
        &self,
        location: u32,
        capabilities: &Capabilities,
    ) -> Result<(), CapabilityError> {
        const_try!(capabilities.check_features(self.column.format.get_required_features()));
        Limit::Locations.check_value(location as usize + 1, capabilities.max_vertex_attribs)
    }

    /// Returns the number of locations of the whole field.
    pub(crate) const fn get_location_count(&self) -> usize {
        let columns = self.column.glsl_type.columns as usize;
        match self.column.array_len {
            Some(len) => len as usize * columns,
            None => columns,
        }
    }
}
