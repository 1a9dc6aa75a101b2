//! Iteration over the attributes of several buffers.

use super::{Attribute, BufferLayout, Name, Origin};

/// The location of every attribute of several buffers, by `flat_index`. `None` omits one.
pub(crate) type LocationMap = [Option<u32>];

/// An attribute of one of several buffers.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(any(feature = "alloc", feature = "shaders")), expect(dead_code))]
pub(crate) struct BufferAttribute<'a> {
    pub(crate) attribute: &'a Attribute<'a>,
    /// The name given to the buffer, which replaces the attribute's.
    buffer_name: Option<&'a str>,
    pub(crate) buffer_index: usize,
    /// The index among the attributes of all buffers.
    pub(crate) flat_index: usize,
    pub(crate) location: u32,
    /// Whether the user has set `location`, on the field or as the start of the buffer.
    pub(crate) is_location_explicit: bool,
    pub(crate) origin: Origin,
}

impl<'a> BufferAttribute<'a> {
    pub(crate) const fn get_name(&self) -> Name<'a> {
        if let Some(name) = self.buffer_name { Name::new(name) } else { self.attribute.name }
    }
}

/// An iterator that `const fn` can advance.
#[derive(Clone, Copy)]
pub(crate) struct AttributeCursor<'s, 'a> {
    pub(crate) buffers: &'s [BufferLayout<'a>],
    /// Replaces the locations that the layouts declare.
    pub(crate) location_map: Option<&'s LocationMap>,
    /// The attributes of `buffers[buffer_count - 1]` that have not been returned.
    remaining: &'a [Attribute<'a>],
    buffer_count: usize,
    flat_index: usize,
    next_location: u32,
}

impl<'s, 'a> AttributeCursor<'s, 'a> {
    pub(crate) const fn new(
        buffers: &'s [BufferLayout<'a>],
        location_map: Option<&'s LocationMap>,
    ) -> Self {
        Self {
            buffers,
            location_map,
            remaining: &[],
            buffer_count: 0,
            flat_index: 0,
            next_location: 0,
        }
    }

    /// Most callers read few of the result's fields, which inlining lets the compiler omit.
    #[inline(always)]
    pub(crate) const fn next_attribute(&mut self) -> Option<BufferAttribute<'a>> {
        loop {
            let [attribute, rest @ ..] = self.remaining else {
                let [buffer, ..] = self.buffers.split_at(self.buffer_count).1 else { return None };
                if let Some(location) = buffer.first_location {
                    self.next_location = location;
                }
                (self.remaining, self.buffer_count) =
                    (buffer.layout.attributes(), self.buffer_count + 1);
                continue;
            };
            let (buffer_index, flat_index) = (self.buffer_count - 1, self.flat_index);
            let BufferLayout { layout, first_location, name, .. } = self.buffers[buffer_index];
            let declared = if attribute.is_location_explicit {
                attribute.location
            } else {
                self.next_location
            };
            (self.remaining, self.flat_index) = (rest, flat_index + 1);
            self.next_location = declared.saturating_add(1);
            let location =
                if let Some(map) = self.location_map { map[flat_index] } else { Some(declared) };
            let Some(location) = location else { continue };
            let is_first_field = attribute.column() + rest.len() + 1 == layout.len;
            return Some(BufferAttribute {
                attribute,
                buffer_name: name,
                buffer_index,
                flat_index,
                location,
                is_location_explicit: attribute.is_location_explicit
                    || first_location.is_some() && is_first_field,
                // The derive's `name` has no effect on a named buffer, so errors must not suggest it.
                origin: if name.is_some() { Origin::FieldType } else { layout.origin },
            });
        }
    }

    /// Returns the first attribute of the next field.
    #[inline]
    pub(crate) const fn next_field(&mut self) -> Option<BufferAttribute<'a>> {
        loop {
            match self.next_attribute() {
                Some(item) if item.attribute.column.index != 0 => {}
                field => return field,
            }
        }
    }
}

impl<'a> Iterator for AttributeCursor<'_, 'a> {
    type Item = BufferAttribute<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.next_attribute()
    }
}
