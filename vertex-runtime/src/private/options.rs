//! The options that involve one field: its mode and its name.

use crate::format::Mode;
use crate::layout::{
    Columns, IdentifierError, LayoutError, LayoutErrorDetail, Name, VertexField, get_checked_shape,
};

/// A field whose options are valid.
#[derive(Debug)]
pub struct CheckedField {
    pub(super) name: Name<'static>,
    pub(super) columns: Columns,
    pub(super) is_renamed: bool,
}

impl CheckedField {
    #[track_caller]
    pub(super) const fn new(
        name: Name<'static>,
        columns: &Result<Columns, LayoutErrorDetail>,
    ) -> Self {
        match columns {
            Ok(columns) => Self { name, columns: *columns, is_renamed: false },
            Err(detail) => LayoutError::new(&name, *detail).format_message().panic(),
        }
    }
}

pub(super) const fn get_columns<T: VertexField>(
    mode: Option<Mode>,
) -> Result<Columns, LayoutErrorDetail> {
    Columns::new(&const_try!(get_checked_shape::<T>()).with_optional_mode(mode))
}

/// Defines one function per mode, so that its constant is evaluated once per type and mode.
macro_rules! define_mode_checks {
    ($($function:ident = $mode:expr;)*) => {$(
        /// Checks a field of type `T` in this mode.
        #[track_caller]
        pub const fn $function<T: VertexField>(field: &'static str, glsl: &'static str) -> CheckedField {
            CheckedField::new(Name { field, glsl, flattened: None }, const { &get_columns::<T>($mode) })
        }
    )*};
}

define_mode_checks! {
    check_default_field = None;
    check_normalized_field = Some(Mode::Normalized);
    check_integer_field = Some(Mode::Integer);
    check_cast_field = Some(Mode::Cast);
    check_bgra_field = Some(Mode::Bgra);
}

/// Applies `name`.
#[track_caller]
pub const fn rename_field(mut field: CheckedField, name: &'static str) -> CheckedField {
    (field.name.glsl, field.is_renamed) = (name, true);
    const_unwrap!(field.name.check_identifier());
    field
}

/// Returns `prefix` if it is valid.
#[track_caller]
pub const fn check_prefix(prefix: &'static str) -> &'static str {
    if let Some(error) = IdentifierError::find_in_prefix(prefix) {
        message! { "prefix `" prefix "` cannot start a GLSL identifier: " (error.get_help()) }
            .panic();
    }
    prefix
}
