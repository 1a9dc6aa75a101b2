use core::fmt::{self, Write};

use super::keywords;
use crate::context::{GlslVersion, NEVER};
use crate::error::{Error, FieldRef};
use crate::format::GlslBase;
use crate::layout::{AttributeCursor, BufferAttribute, BufferLayouts, Layout};
use crate::state::{check_distinct_names, validate_locations};

/// The input declarations of a vertex shader, one line per field. Print it into the source.
///
/// ```
/// use vertex_runtime::{Glsl, GlslVersion, VertexLayout};
///
/// #[derive(VertexLayout)]
/// #[repr(C)]
/// struct Vertex {
///     pos: [f32; 3],
/// }
///
/// #[derive(VertexLayout)]
/// #[repr(C)]
/// struct Instance {
///     model: [[f32; 4]; 4],
/// }
///
/// let both = Glsl::new([Vertex::LAYOUT.per_vertex(), Instance::LAYOUT.per_instance()])?;
/// assert_eq!(
///     both.to_string(),
///     "layout(location = 0) in vec3 pos;\nlayout(location = 1) in mat4 model;\n",
/// );
///
/// let webgl1 = Vertex::LAYOUT.glsl().for_version(GlslVersion::Es(100))?;
/// assert_eq!(webgl1.to_string(), "attribute vec3 pos;\n");
/// # Ok::<(), vertex_runtime::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Glsl<'a> {
    /// The first attribute of each field, then `None`s.
    fields: [Option<BufferAttribute<'a>>; Layout::MAX_ATTRIBUTES],
    version: GlslVersion,
    has_locations: bool,
}

impl Layout<'_> {
    /// The `layout(location = N) in ...;` lines for desktop GLSL: 330, or 410 with doubles.
    ///
    /// Default names are written as they are. GLSL reserves some words that Rust does not, such as
    /// `input` and `sample`, so give those fields a `name`. [`Glsl::for_version`] finds them.
    ///
    /// If two flattened fields have one name, the text is an `#error` line with the message that
    /// [`Glsl::new`] would give, so the shader fails to compile with that message.
    pub fn glsl(&self) -> Glsl<'_> {
        Glsl::from_attributes(AttributeCursor::new(&[self.per_vertex()], None))
    }
}

impl<'a> Glsl<'a> {
    /// The declarations for several buffers, at the locations that [`Setup`](crate::Setup) gives
    /// them.
    ///
    /// # Errors
    ///
    /// The layouts overlap or do not fit one vertex array, or two fields have one name.
    pub fn new(layouts: impl BufferLayouts<'a>) -> Result<Self, Error> {
        let attributes = AttributeCursor::new(layouts.as_layouts(), None);
        validate_locations(attributes)?;
        let glsl = Self::from_attributes(attributes);
        check_distinct_names(glsl.get_fields()).map(|()| glsl)
    }

    /// The declarations as `version` writes them.
    ///
    /// Before GLSL 330 and ES 300 they have no locations: use `Setup::locations_from` or
    /// `Setup::bind_locations`.
    ///
    /// # Errors
    ///
    /// The version does not exist or lacks a field's type, or a name is duplicated, reserved or
    /// invalid. WebGL's rules for names also apply to GLSL ES 100 and 300.
    pub fn for_version(self, version: GlslVersion) -> Result<Self, Error> {
        if !version.is_valid() {
            return Err(Error::NoSuchGlslVersion(version));
        }
        check_distinct_names(self.get_fields())?;
        for field in self.get_fields() {
            let name = field.get_name().to_const_string();
            if let Some(reason) = find_type_error(&field, version)
                .or(keywords::find_name_error(name.as_str(), version))
            {
                return Err(Error::Undeclarable { field: FieldRef::new(&field), reason });
            }
        }
        Ok(Self { version, ..self })
    }

    /// The declarations without `layout(location = N)`.
    pub fn without_locations(self) -> Self {
        Self { has_locations: false, ..self }
    }

    fn from_attributes(mut attributes: AttributeCursor<'_, 'a>) -> Self {
        let fields = core::array::from_fn(|_| attributes.next_field());
        Self { fields, version: GlslVersion::Desktop(410), has_locations: true }
    }

    fn get_fields(&self) -> impl Iterator<Item = BufferAttribute<'a>> + Clone {
        self.fields.iter().map_while(|field| *field)
    }
}

fn find_type_error(field: &BufferAttribute<'_>, version: GlslVersion) -> Option<&'static str> {
    let column = field.attribute.column;
    let glsl_type = column.glsl_type;
    let is_before = |minimums| !version.is_at_least(minimums);
    Some(match glsl_type.base {
        GlslBase::Double if is_before((410, NEVER)) => {
            "double inputs require desktop GLSL 410; store `f32`, or on the desktop use `cast`"
        }
        GlslBase::Int | GlslBase::Uint if is_before((130, 300)) => {
            "integer inputs require GLSL 130 or ES 300; use `cast` or `normalized`"
        }
        _ if column.array_len.is_some() && is_before((150, NEVER)) => {
            "array inputs require desktop GLSL 150; make each element a field"
        }
        _ if ![1, glsl_type.rows].contains(&glsl_type.columns) && is_before((120, 300)) => {
            "non-square matrices require GLSL 120 or ES 300; make each column a field"
        }
        _ => return None,
    })
}

impl fmt::Display for Glsl<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Err(error) = check_distinct_names(self.get_fields()) {
            f.write_str("#error ")?;
            write!(SanitizedWriter(f), "{error}")?;
            return writeln!(f);
        }
        let qualifier = if self.version.is_at_least((130, 300)) { "in" } else { "attribute" };
        for BufferAttribute { location, attribute, .. } in self.get_fields() {
            if self.has_locations && self.version.is_at_least((330, 300)) {
                write!(f, "layout(location = {location}) ")?;
            }
            let (glsl_type, name) = (attribute.column.glsl_type.format_name(), attribute.name());
            writeln!(
                f,
                "{qualifier} {glsl_type} {name}{};",
                attribute.column.format_array_suffix()
            )?;
        }
        Ok(())
    }
}

/// Writes only characters that GLSL allows and that cannot start a comment or a line.
struct SanitizedWriter<'f, 'b>(&'f mut fmt::Formatter<'b>);

impl Write for SanitizedWriter<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let is_allowed =
            |character: &char| character.is_ascii_alphanumeric() || " _.,:;".contains(*character);
        text.chars().filter(is_allowed).try_for_each(|character| self.0.write_char(character))
    }
}
