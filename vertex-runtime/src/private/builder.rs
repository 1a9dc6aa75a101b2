//! The method chain that the derive generates, with one call per field.
//!
//! A panic ends a constant, so it reports one error. If several fields may lack a mode, the chain
//! is the body of a `while builder.is_incomplete` loop: the first iteration records those fields,
//! and the second reports all of them at the first.

use core::mem::MaybeUninit;

use super::options::{CheckedField, get_columns};
use super::read_as::{TypeInfo, check_contents, check_size};
use crate::const_string::{ConstString, str_eq};
use crate::context::{Capabilities, Feature, Limit, Version};
use crate::export::std430::check_std430;
use crate::layout::{
    Attribute, Column, Columns, Layout, LayoutBuilder, LayoutError, LayoutErrorDetail, Name,
    Origin, VertexField, VertexLayout,
};

const MAX_REPORTED_FIELDS: usize = 8;

/// The builder of a derived layout. Methods take `self` by value, since borrows compile slower.
#[derive(Debug)]
pub struct DeriveBuilder {
    /// The attributes that have been added.
    pub inner: LayoutBuilder<'static>,
    /// The condition of the loop.
    pub is_incomplete: bool,
    is_in_loop: bool,
    /// Below this attribute count, a field requires only an alignment check. It is 0 once a location
    /// or a name can conflict.
    fast_path_limit: usize,
    /// The number of attributes that `check_versions` has checked.
    checked_count: usize,
    /// Once this has an entry, no attribute is added.
    errors: [Option<(&'static str, &'static LayoutErrorDetail)>; MAX_REPORTED_FIELDS],
}

/// Starts the layout of `T`.
#[track_caller]
pub const fn start_layout<T>() -> DeriveBuilder {
    let mut builder = DeriveBuilder::EMPTY;
    const_unwrap!(builder.inner.set_stride(size_of::<T>()));
    builder
}

/// Starts the layout of a struct with `remote = Remote`.
#[track_caller]
pub const fn start_remote_layout<Remote>() -> DeriveBuilder {
    let mut builder = start_layout::<Remote>();
    builder.inner.layout.origin = Origin::Remote;
    builder
}

/// Returns the column and the alignment mask of `T`, if it is valid and has one location.
const fn get_single_column<T: VertexField>() -> Option<(Column, usize)> {
    match get_columns::<T>(None) {
        Ok(Columns { count: 1, first, .. }) => Some((first, first.format.alignment_mask as usize)),
        _ => None,
    }
}

/// Defines a method that adds a field with no option but `location`.
///
/// The compiler interprets it for most fields. So it has only the arguments that it requires, the
/// `const` blocks cache the columns per type, and the common case does not call `push_attributes`.
macro_rules! define_add_field {
    ($method:ident($field:ident, $offset:ident $(, $extra:ident)?), glsl_name = $glsl:ident) => {
        /// Adds a field that has no option but `location`.
        #[track_caller]
        pub const fn $method<T: VertexField>(mut self, $field: &'static str, $offset: usize $(, $extra: &'static str)?) -> Self {
            let (name, len) = (Name { field: $field, glsl: $glsl, flattened: None }, self.inner.layout.len);
            match const { get_single_column::<T>() } {
                Some((column, mask))
                    if len < self.fast_path_limit
                        && ($offset | self.inner.layout.stride) & mask == 0 =>
                {
                    let (offset, location) = ($offset as u32, len as u32);
                    let attribute =
                        Attribute { name, offset, location, is_location_explicit: false, column };
                    self.inner.layout.attributes[len] = MaybeUninit::new(attribute);
                    self.inner.layout.len = len + 1;
                    self.inner.next_location = self.inner.layout.len;
                    self.is_incomplete = false;
                }
                _ => match const { &get_columns::<T>(None) } {
                    Ok(columns) => self.push_attributes(name, $offset, columns),
                    Err(detail) => self.record_error($field, detail),
                },
            }
            self
        }
    };
}

impl DeriveBuilder {
    const EMPTY: Self = Self {
        inner: LayoutBuilder::new(Origin::Struct),
        is_incomplete: true,
        is_in_loop: false,
        fast_path_limit: Layout::MAX_ATTRIBUTES,
        checked_count: 0,
        errors: [None; MAX_REPORTED_FIELDS],
    };

    /// Applies `per_instance`.
    pub const fn set_per_instance(mut self) -> Self {
        self.inner.layout.is_per_instance = true;
        self
    }

    /// Prepares the builder for the loop.
    pub const fn collect_errors(mut self) -> Self {
        self.is_in_loop = true;
        self
    }

    define_add_field!(add_field(field, offset), glsl_name = field);
    define_add_field!(add_prefixed_field(field, offset, glsl), glsl_name = glsl);

    /// Applies `location` to the next field.
    pub const fn set_location(mut self, location: u32) -> Self {
        self.inner.set_location(location);
        self.fast_path_limit = 0;
        self
    }

    /// Adds a field that has other options.
    #[track_caller]
    pub const fn add_checked_field(mut self, field: CheckedField, offset: usize) -> Self {
        if field.is_renamed {
            (self.inner.has_explicit_names, self.fast_path_limit) = (true, 0);
        }
        self.push_attributes(field.name, offset, &field.columns);
        self
    }

    /// Adds the attributes of `T` for a field of type `Stored`. If the field has `as`, `read_as`
    /// says whether `T` has `remote = Stored`, and describes `Stored`.
    #[track_caller]
    pub const fn add_flattened<T: VertexLayout, Stored>(
        mut self,
        field: &'static str,
        offset: usize,
        prefix: &'static str,
        read_as: Option<(bool, TypeInfo)>,
    ) -> Self {
        let nested = const { &T::LAYOUT };
        if matches!(nested.origin, Origin::Remote) && !matches!(read_as, Some((true, _))) {
            message! { "field `" field "` does not have the `remote` type of its layout; declare \
            it with that type, and add `#[vertex(flatten, as = Mirror)]`" }
            .panic();
        }
        check_size(field, size_of::<Stored>(), nested.stride);
        if let Some((false, stored)) = read_as {
            check_contents::<Stored, T>(field, stored, nested.attributes()[0].format().scalar());
        }
        if self.errors[0].is_none() {
            let outer = Name { field, glsl: prefix, flattened: None };
            const_unwrap!(self.inner.push_layout(outer, offset, nested));
            self.is_incomplete = false;
        }
        if self.inner.has_explicit_locations {
            self.fast_path_limit = 0;
        }
        self
    }

    /// Applies `runs_on` to the attributes of the field that was added last.
    #[track_caller]
    pub const fn check_versions(mut self, mut versions: &[Version], is_last_field: bool) -> Self {
        let layout = &self.inner.layout;
        while let [version, rest @ ..] = versions {
            let capabilities = Capabilities::from_version(*version);
            let mut attributes = layout.attributes().split_at(self.checked_count).1;
            while let [attribute, rest @ ..] = attributes {
                let mut result = attribute.check_support(attribute.location, &capabilities);
                // The stride is reported at the field that crosses the limit, or else at the last.
                let end = attribute.offset() + attribute.format().get_size();
                if result.is_ok() && (is_last_field || end > capabilities.max_stride) {
                    result = Limit::Stride.check_value(layout.stride, capabilities.max_stride);
                }
                if result.is_ok() && is_last_field && layout.is_per_instance {
                    result = capabilities.check_feature(Feature::Instancing);
                }
                if let Err(error) = result {
                    message! { "field `" (attribute.name.get_rust_path().as_str()) "`"
                    (error.format_message()) " (required by `runs_on` " (*version) ")" }
                    .panic();
                }
                attributes = rest;
            }
            versions = rest;
        }
        self.checked_count = layout.len;
        self
    }

    /// Applies `std430` to the fields that have been added.
    #[track_caller]
    pub const fn check_std430(self, is_last_field: bool) -> Self {
        if self.errors[0].is_none() {
            const_unwrap!(check_std430(&self.inner.layout, is_last_field));
        }
        self
    }

    #[track_caller]
    const fn push_attributes(&mut self, name: Name<'static>, offset: usize, columns: &Columns) {
        if let [None, ..] = self.errors {
            const_unwrap!(self.inner.push_attributes(name, offset, columns));
            self.is_incomplete = false;
        }
    }

    #[track_caller]
    const fn record_error(&mut self, field: &'static str, detail: &'static LayoutErrorDetail) {
        let is_second_iteration =
            matches!(self.errors[0], Some((first, _)) if str_eq(first, field));
        let (mut report, mut errors) = (ConstString::<4096>::EMPTY, self.errors.as_mut_slice());
        while let [Some((field, detail)), rest @ ..] = errors {
            let error = LayoutError::new(&Name::new(field), **detail);
            report.push_str(error.format_message().as_str()).push_str("\n");
            errors = rest;
        }
        if is_second_iteration {
            panic!("{}", report.as_str().trim_ascii_end());
        } else if !self.is_in_loop {
            LayoutError::new(&Name::new(field), *detail).format_message().panic();
        }
        let mut index = 0;
        while index < MAX_REPORTED_FIELDS - 1 && self.errors[index].is_some() {
            index += 1;
        }
        self.errors[index] = Some((field, detail));
        (self.is_incomplete, self.fast_path_limit) = (true, 0);
    }
}
