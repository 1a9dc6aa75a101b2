//! The validated description of a vertex array.

use crate::context::{Api, Capabilities, Feature, Limit, Path, Version};
use crate::error::{Error, FieldRef};
use crate::format::{Mode, Scalar};
use crate::layout::{
    AttributeCursor, BufferAttribute, BufferLayout, BufferLayouts, Layout, LocationSet,
};

/// The arguments of every call that specifies a vertex array, except for its buffers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VertexArrayDescriptor {
    /// Grouped by binding.
    attributes: [AttributeDescriptor; Layout::MAX_ATTRIBUTES],
    /// A binding's index is that of its buffer, unless there are more buffers than bindings. Then
    /// the buffers without attributes have no binding.
    pub(crate) bindings: [BindingDescriptor; BufferLayout::MAX_BUFFERS],
    binding_count: u8,
    buffer_count: u16,
    pub(crate) path: Path,
    pub(crate) has_divisors: bool,
    /// Whether the context has divisors that others may have set.
    pub(crate) resets_divisors: bool,
    pub(crate) is_webgl: bool,
}

/// The arguments of one format or pointer call.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AttributeDescriptor {
    pub(crate) location: u8,
    pub(crate) mode: Mode,
    pub(crate) size: u16,
    pub(crate) gl_type: u16,
    pub(crate) relative_offset: u16,
}

/// A vertex buffer binding.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BindingDescriptor {
    pub(crate) divisor: u32,
    pub(crate) stride: u16,
    pub(crate) buffer_index: u16,
    /// The bits that must be zero in the buffer's offset.
    alignment_mask: u8,
    first_attribute: u8,
    attribute_count: u8,
}

impl VertexArrayDescriptor {
    /// Validates `attributes` against `capabilities`. A workaround may override `path`.
    pub(crate) fn new(
        attributes: AttributeCursor<'_, '_>,
        capabilities: &Capabilities,
        path: Path,
    ) -> Result<Self, Error> {
        const UNUSED: AttributeDescriptor = AttributeDescriptor {
            location: 0,
            mode: Mode::Float,
            size: 0,
            gl_type: 0,
            relative_offset: 0,
        };
        validate_locations(attributes)?;
        let buffers = attributes.buffers;
        let mut descriptor = Self {
            attributes: [UNUSED; _],
            bindings: Default::default(),
            binding_count: 0,
            buffer_count: buffers.len() as u16,
            path,
            has_divisors: false,
            resets_divisors: capabilities.has_divisor_state,
            is_webgl: capabilities.version.api == Api::WebGl,
        };
        let (mut remaining, mut attribute_count) = (attributes, 0);
        let mut next = remaining.next();
        for (buffer_index, buffer) in buffers.iter().enumerate() {
            let (first_attribute, mut alignment_mask) = (attribute_count, 0);
            while let Some(item) = &next
                && item.buffer_index == buffer_index
            {
                descriptor.set_attribute(attribute_count, item, capabilities, path)?;
                alignment_mask |= item.attribute.format().alignment_mask;
                (next, attribute_count) = (remaining.next(), attribute_count + 1);
            }
            if attribute_count > first_attribute || buffers.len() <= BufferLayout::MAX_BUFFERS {
                check_binding(attributes, buffer_index, capabilities)?;
                descriptor.bindings[usize::from(descriptor.binding_count)] = BindingDescriptor {
                    divisor: buffer.divisor,
                    stride: buffer.layout.stride as u16,
                    buffer_index: buffer_index as u16,
                    alignment_mask,
                    first_attribute,
                    attribute_count: attribute_count - first_attribute,
                };
                descriptor.binding_count += 1;
                descriptor.has_divisors |= buffer.divisor != 0;
            }
        }
        // `ANGLE_instanced_arrays` rejects a draw in which every attribute has a divisor.
        let used_bindings = descriptor.get_bindings().iter().filter(|binding| binding.is_used());
        if capabilities.version == Version::WEBGL_1
            && used_bindings.map(|binding| binding.divisor).min() > Some(0)
        {
            return Err(Error::NoPerVertexBuffer);
        }
        Ok(descriptor)
    }

    fn set_attribute(
        &mut self,
        index: u8,
        item: &BufferAttribute<'_>,
        capabilities: &Capabilities,
        path: Path,
    ) -> Result<(), Error> {
        let (format, offset) = (item.attribute.format(), item.attribute.offset());
        let create_error = |error| Error::from_field(item, error);
        item.attribute.check_support(item.location, capabilities).map_err(create_error)?;
        if format.get_required_features().contains(Feature::FixedData)
            && capabilities.workarounds.fixed_requires_pointer_path
        {
            self.path = Path::Pointer;
        } else if path != Path::Pointer {
            Limit::RelativeOffset
                .check_value(offset, capabilities.max_relative_offset)
                .map_err(create_error)?;
        }
        self.attributes[usize::from(index)] = AttributeDescriptor {
            location: item.location as u8,
            mode: format.mode(),
            size: format.gl_size() as u16,
            gl_type: format.gl_type() as u16,
            relative_offset: offset as u16,
        };
        Ok(())
    }

    pub(super) fn lacks_location_zero(&self) -> bool {
        let attributes =
            self.get_bindings().iter().flat_map(|binding| self.get_attributes(binding));
        attributes.map(|attribute| attribute.location).min() > Some(0)
    }

    /// Enables location 0, which no input reads, as the first byte of a buffer that is read anyway.
    pub(super) fn add_location_zero(
        &mut self,
        attributes: AttributeCursor<'_, '_>,
    ) -> Result<(), Error> {
        if let Some(last) = { attributes }.nth(Layout::MAX_ATTRIBUTES - 1) {
            let count = Layout::MAX_ATTRIBUTES;
            Limit::Attributes
                .check_value(count + 1, count)
                .map_err(|error| Error::from_field(&last, error))?;
        }
        self.attributes.rotate_right(1);
        self.attributes[0] = AttributeDescriptor {
            location: 0,
            mode: Mode::Cast,
            size: 1,
            gl_type: Scalar::U8 as u16,
            relative_offset: 0,
        };
        let mut used_bindings = self.bindings.iter_mut().filter(|binding| binding.is_used());
        used_bindings.next().into_iter().for_each(|first| first.attribute_count += 1);
        used_bindings.for_each(|binding| binding.first_attribute += 1);
        Ok(())
    }

    /// Returns the enabled locations, and those of them that have a divisor.
    pub(crate) fn get_enabled_locations(&self) -> [LocationSet; 2] {
        let [mut enabled, mut instanced] = [LocationSet::default(); 2];
        for binding in self.get_bindings() {
            for attribute in self.get_attributes(binding) {
                enabled.insert(attribute.location.into());
                if binding.divisor != 0 {
                    instanced.insert(attribute.location.into());
                }
            }
        }
        [enabled, instanced]
    }

    #[inline]
    pub(crate) fn get_bindings(&self) -> &[BindingDescriptor] {
        &self.bindings[..usize::from(self.binding_count).min(BufferLayout::MAX_BUFFERS)]
    }

    #[inline]
    pub(crate) fn get_attributes(&self, binding: &BindingDescriptor) -> &[AttributeDescriptor] {
        let first = usize::from(binding.first_attribute);
        &self.attributes[first..first + usize::from(binding.attribute_count)]
    }

    /// Returns the binding index of the buffer at `index`, if it has one, after checking `offset`.
    #[inline]
    pub(crate) fn find_binding(
        &self,
        index: usize,
        offset: usize,
        max_offset: usize,
    ) -> Result<Option<usize>, Error> {
        let (bindings, count) = (self.get_bindings(), self.buffer_count.into());
        let is_match = |binding: &BindingDescriptor| usize::from(binding.buffer_index) == index;
        let found = if bindings.get(index).is_some_and(is_match) {
            Some(index)
        } else {
            bindings.iter().position(is_match)
        };
        match found {
            Some(binding_index) => bindings[binding_index].check_offset(offset, max_offset)?,
            None if index >= count => return Err(Error::NoSuchBuffer { index, count }),
            None => {}
        }
        Ok(found)
    }

    /// Checks that `buffers` has one name and valid offset per layout.
    #[inline]
    pub(crate) fn check_buffers<N>(
        &self,
        buffers: &[(N, usize)],
        max_offset: usize,
    ) -> Result<(), Error> {
        if buffers.len() != usize::from(self.buffer_count) {
            return Err(Error::BufferCount {
                buffers: buffers.len(),
                layouts: self.buffer_count.into(),
            });
        }
        let get_offset = |binding: &BindingDescriptor| buffers[usize::from(binding.buffer_index)].1;
        self.get_bindings()
            .iter()
            .try_for_each(|binding| binding.check_offset(get_offset(binding), max_offset))
    }
}

impl BindingDescriptor {
    /// Returns `true` if an attribute reads this binding.
    #[inline]
    pub(crate) fn is_used(&self) -> bool {
        self.attribute_count != 0
    }

    /// `max_offset` is the largest that the backend can pass to GL.
    #[inline]
    pub(crate) fn check_offset(&self, offset: usize, max_offset: usize) -> Result<(), Error> {
        let mask = usize::from(self.alignment_mask);
        if offset & mask != 0 {
            return Err(Error::MisalignedOffset {
                index: self.buffer_index.into(),
                offset,
                alignment: mask + 1,
            });
        }
        // The pointer path adds the relative offset. The same limit applies to every path.
        let max = max_offset.saturating_sub(self.stride.into());
        if offset > max {
            return Err(Error::OffsetTooLarge { index: self.buffer_index.into(), offset, max });
        }
        Ok(())
    }
}

/// Checks the divisor and the stride of a buffer. An error names its field with the highest offset.
fn check_binding(
    attributes: AttributeCursor<'_, '_>,
    buffer_index: usize,
    capabilities: &Capabilities,
) -> Result<(), Error> {
    let buffer = attributes.buffers[buffer_index];
    let divisor_result =
        if buffer.divisor == 0 { Ok(()) } else { capabilities.check_feature(Feature::Instancing) };
    let stride_result = Limit::Stride.check_value(buffer.layout.stride, capabilities.max_stride);
    divisor_result.and(stride_result).map_err(|error| {
        let fields = AttributeCursor::new(attributes.buffers, None)
            .filter(|item| item.buffer_index == buffer_index);
        let last = fields.max_by_key(|item| item.attribute.offset());
        Error::from_field(&last.expect("a layout has at least one attribute"), error)
    })
}

/// Checks the rules that apply on every context: the counts, and that no locations overlap.
pub(crate) fn validate_locations(attributes: AttributeCursor<'_, '_>) -> Result<(), Error> {
    const LOCATION_COUNT: usize = Layout::MAX_LOCATION as usize + 1;
    let mut count = attributes.buffers.len();
    if count > BufferLayout::MAX_BUFFERS && attributes.location_map.is_some() {
        let mut previous = None;
        count = attributes
            .filter(|item| previous.replace(item.buffer_index) != Some(item.buffer_index))
            .count();
    }
    (count <= BufferLayout::MAX_BUFFERS).ok_or(Error::TooManyBuffers { count })?;

    let mut used_locations = LocationSet::default();
    for (index, item) in attributes.enumerate() {
        let location = item.location;
        Limit::Attributes
            .check_value(index + 1, Layout::MAX_ATTRIBUTES)
            .and(
                Limit::Locations.check_value((location as usize).saturating_add(1), LOCATION_COUNT),
            )
            .map_err(|error| Error::from_field(&item, error))?;
        if used_locations.contains(location) {
            let first = { attributes }.find(|earlier| earlier.location == location).unwrap_or(item);
            return Err(Error::Overlap {
                location,
                first: FieldRef::new(&first),
                second: FieldRef::new(&item),
            });
        }
        used_locations.insert(location);
    }
    Ok(())
}

/// Checks that no two of `fields` have the same GLSL name.
pub(crate) fn check_distinct_names<'a>(
    fields: impl Iterator<Item = BufferAttribute<'a>> + Clone,
) -> Result<(), Error> {
    for (index, second) in fields.clone().enumerate() {
        if let Some(first) =
            fields.clone().take(index).find(|first| first.get_name() == second.get_name())
        {
            return Err(Error::SameName {
                first: FieldRef::new(&first),
                second: FieldRef::new(&second),
            });
        }
    }
    Ok(())
}

impl Version {
    /// Checks that every context of this version supports `layouts` without extensions, as the
    /// derive's [`runs_on`](macro@crate::VertexLayout#runs_on) does. It requires no context.
    ///
    /// ```
    /// use vertex_runtime::{Version, VertexLayout};
    ///
    /// assert!(Version::GL_4_1.check(f64::LAYOUT.per_vertex()).is_ok());
    /// assert!(Version::WEBGL_2.check(f64::LAYOUT.per_vertex()).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// The layouts overlap, or exceed the features or limits that the version guarantees.
    pub fn check<'l>(self, layouts: impl BufferLayouts<'l>) -> Result<(), Error> {
        let attributes = AttributeCursor::new(layouts.as_layouts(), None);
        VertexArrayDescriptor::new(attributes, &Capabilities::from_version(self), Path::Pointer)
            .map(drop)
    }
}
