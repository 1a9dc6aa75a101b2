use core::fmt::{self, Display};

use crate::const_string::ConstString;
use crate::error::{Error, FieldRef};
use crate::format::GlslBase;
use crate::layout::{AttributeCursor, BufferAttribute, BufferLayouts, IdentifierError, Layout};
use crate::state::validate_locations;

/// The keywords and reserved words of WGSL.
const RESERVED_WORDS: &str = "\
    _ NULL Self abstract active alias alignas alignof as asm asm_fragment async attribute auto await \
    become break case cast catch class co_await co_return co_yield coherent column_major common compile \
    compile_fragment concept const const_assert const_cast consteval constexpr constinit continue \
    continuing crate debugger decltype default delete demote demote_to_helper diagnostic discard do \
    dynamic_cast else enable enum explicit export extends extern external fallthrough false filter \
    final finally fn for friend from fxgroup get goto groupshared highp if impl implements import inline \
    instanceof interface layout let loop lowp macro macro_rules match mediump meta mod module move mut \
    mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective \
    null nullptr of operator override package packoffset partition pass patch pixelfragment precise \
    precision premerge priv protected pub public readonly ref regardless register reinterpret_cast \
    require requires resource restrict return self set shared sizeof smooth snorm static static_assert \
    static_cast std struct subroutine super switch target template this thread_local throw trait true try \
    type typedef typeid typename typeof union unless unorm unsafe unsized use using var varying virtual \
    volatile wgsl where while with writeonly yield";

/// Returns the WGSL struct `name`, with the vertex inputs of `layouts` at the locations that
/// [`wgpu_layouts!`](crate::wgpu_layouts) gives them. A matrix or an array `m` becomes the members
/// `m_0`, `m_1` and so on.
///
/// ```
/// use vertex_runtime::{VertexLayout, format_wgsl_struct};
///
/// #[derive(VertexLayout)]
/// #[repr(C)]
/// struct Vertex {
///     pos: [f32; 3],
///     id: u32,
/// }
///
/// assert_eq!(
///     format_wgsl_struct("Input", Vertex::LAYOUT.per_vertex())?.to_string(),
///     "struct Input {\n    @location(0) pos: vec3<f32>,\n    @location(1) id: u32,\n}\n",
/// );
/// # Ok::<(), vertex_runtime::Error>(())
/// ```
///
/// # Errors
///
/// The layouts overlap, a field is a double, or a name is duplicated or is not valid in WGSL.
pub fn format_wgsl_struct<'a>(
    name: &'a str,
    layouts: impl BufferLayouts<'a>,
) -> Result<impl Display, Error> {
    let shadows_type = ["f32", "i32", "u32", "vec2", "vec3", "vec4"].contains(&name);
    if let Some(reason) = find_name_error(name)
        .or(shadows_type.then_some("it would shadow a predeclared WGSL type; choose another name"))
    {
        return Err(Error::InvalidStructName(reason));
    }
    let mut attributes = AttributeCursor::new(layouts.as_layouts(), None);
    validate_locations(attributes)?;
    for item in attributes {
        let (field, member) = (FieldRef::new(&item), get_member_name(&item));
        let is_double = item.attribute.column.glsl_type.base == GlslBase::Double;
        if let Some(reason) = find_name_error(member.as_str())
            .or(is_double.then_some("WGSL has no `f64` type; store `f32`"))
        {
            return Err(Error::Undeclarable { field, reason });
        } else if let Some(first) =
            attributes.take(item.flat_index).find(|other| get_member_name(other) == member)
        {
            return Err(Error::SameName { first: FieldRef::new(&first), second: field });
        }
    }
    let members: [_; Layout::MAX_ATTRIBUTES] = core::array::from_fn(|_| attributes.next());
    Ok(fmt::from_fn(move |f| {
        writeln!(f, "struct {name} {{")?;
        for item in members.iter().flatten() {
            let glsl_type = item.attribute.column.glsl_type;
            let scalar = match glsl_type.base {
                GlslBase::Int => "i32",
                GlslBase::Uint => "u32",
                GlslBase::Float | GlslBase::Double => "f32",
            };
            write!(f, "    @location({}) {}: ", item.location, get_member_name(item))?;
            match glsl_type.rows {
                1 => writeln!(f, "{scalar},")?,
                rows => writeln!(f, "vec{rows}<{scalar}>,")?,
            }
        }
        writeln!(f, "}}")
    }))
}

fn get_member_name(item: &BufferAttribute<'_>) -> ConstString<{ IdentifierError::MAX_LEN + 1 }> {
    let (mut name, column) = (item.get_name().to_const_string(), item.attribute.column);
    if column.has_subscript() {
        if !name.as_str().ends_with('_') {
            name.push_str("_");
        }
        name.push_usize(column.index.into());
    }
    name
}

fn find_name_error(name: &str) -> Option<&'static str> {
    let error = if name.is_empty() {
        Some(IdentifierError::Empty)
    } else {
        IdentifierError::find_in_prefix(name)
    };
    let is_reserved = RESERVED_WORDS.split(' ').any(|word| word == name);
    error
        .map(IdentifierError::get_help)
        .or(is_reserved.then_some("WGSL reserves the word; choose another name"))
}
