//! Matches the inputs that GL reports for a linked program.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::names::split_subscript;
use super::types::TypeMismatch;
use super::validate::InputError;
use super::{Interface, LocationSource, ShaderInput, is_fixed_function_attribute};
use crate::backend::{Backend, has_support};
use crate::context::NEVER;
use crate::error::{Error, FieldRef, Mismatch, MismatchKind};
use crate::format::GlslType;
use crate::layout::{AttributeCursor, BufferLayout, Layout, LocationSet};
use crate::state::{query_max_vertex_attribs, requires_location_zero, validate_locations};

/// What to match a program with.
pub(crate) struct ProgramQuery<'s> {
    pub(crate) buffers: &'s [BufferLayout<'s>],
    pub(crate) constants: &'s [&'s str],
    pub(crate) location_source: LocationSource<'s>,
    /// Whether the buffers are the program's only source of data, as in a `VertexArray`. Otherwise
    /// the caller may specify fixed-function attributes itself, and match inputs by location.
    pub(crate) is_typed: bool,
}

/// The built-ins that a program reads and that depend on the parameters of a draw call.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum BuiltInUsage {
    #[default]
    None,
    /// `gl_VertexID`, which includes the first vertex and the base vertex.
    VertexId,
    /// Any may be read, including `gl_DrawID`, `gl_BaseVertex` and `gl_BaseInstance`.
    Unknown,
}

#[derive(Default)]
pub(crate) struct MatchedProgram {
    pub(crate) location_map: Vec<Option<u32>>,
    pub(crate) constant_locations: LocationSet,
    pub(crate) built_ins: BuiltInUsage,
    pub(crate) reads_gl_vertex: bool,
}

/// Validates every input of `program`.
///
/// # Safety
///
/// The context is current, and `program` belongs to it.
pub(crate) unsafe fn match_program<B: Backend>(
    gl: &B,
    program: B::Program,
    query: &ProgramQuery<'_>,
) -> Result<MatchedProgram, Error> {
    let (mut names, mut matched) = (String::with_capacity(256), MatchedProgram::default());
    // SAFETY: guaranteed by the caller.
    let mut inputs =
        unsafe { query_inputs(gl, program, query.is_typed, &mut names, &mut matched)? };
    let count = query.buffers.len();
    match query.location_source {
        LocationSource::Layouts => validate_locations(AttributeCursor::new(query.buffers, None))?,
        _ if count > BufferLayout::MAX_BUFFERS_BY_NAME => {
            return Err(Error::TooManyBuffers { count });
        }
        _ => {}
    }
    let interface = Interface::new(
        &mut inputs,
        query.buffers,
        query.constants,
        query.location_source,
        !query.is_typed,
    );
    // SAFETY: the context is current.
    interface.check_inputs(|| unsafe { requires_location_zero(gl) })?;
    for input in interface.inputs.iter().filter(|input| interface.is_constant_input(input)) {
        let locations = input
            .location
            .into_iter()
            .flat_map(|first| first..first.saturating_add(input.location_count));
        locations
            .take(Layout::MAX_LOCATION as usize)
            .for_each(|location| matched.constant_locations.insert(location));
    }
    matched.location_map =
        Vec::with_capacity(query.buffers.iter().map(|buffer| buffer.layout.len).sum());
    matched.location_map.extend(interface.attributes.map(|item| interface.get_location(&item)));
    Ok(matched)
}

/// Returns `true` if `glGetActiveAttrib` reports every built-in that a draw call can change.
fn reports_built_ins(gl: &impl Backend) -> bool {
    // The specifications require it together with program interface queries. GLSL ES 1.00 has none.
    has_support(gl, [43, 31, NEVER], &["GL_ARB_program_interface_query"])
        || !gl.context_version().is_at_least([0, 30, 20])
}

/// Returns the inputs in order of location, and records the built-ins in `matched`. `names` stores
/// all names, to save allocations.
///
/// # Safety
///
/// The context is current, and `program` belongs to it.
unsafe fn query_inputs<'n, B: Backend>(
    gl: &B,
    program: B::Program,
    includes_fixed_function: bool,
    names: &'n mut String,
    matched: &mut MatchedProgram,
) -> Result<Vec<ShaderInput<'n>>, Error> {
    let (mut inputs, mut has_all_locations) = (Vec::with_capacity(4), true);
    matched.built_ins =
        if reports_built_ins(gl) { BuiltInUsage::None } else { BuiltInUsage::Unknown };
    // SAFETY: guaranteed by the caller.
    unsafe {
        check_link_status(gl, program)?;
        gl.active_inputs(program, &mut |input| {
            let is_built_in = input.name.starts_with("gl_");
            matched.reads_gl_vertex |= input.name == "gl_Vertex";
            matched.built_ins = matched.built_ins.max(match input.name {
                "gl_VertexID" => BuiltInUsage::VertexId,
                name if name.is_empty() || is_built_in && name != "gl_InstanceID" => {
                    BuiltInUsage::Unknown
                }
                _ => BuiltInUsage::None,
            });
            if !is_built_in || includes_fixed_function && is_fixed_function_attribute(input.name) {
                has_all_locations &= is_built_in || input.location.is_some();
                let (glsl_type, location) =
                    (GlslType::from_gl(input.gl_type), input.location.filter(|_| !is_built_in));
                inputs.push(ShaderInput::new("", glsl_type, input.size.unsigned_abs(), location));
                let mut name = input.name;
                while let Some(base) = name.strip_suffix("[0]") {
                    name = base;
                }
                names.extend([name, "\0"]);
            }
        });
        has_all_locations.ok_or(Error::UnreadableInputs)?;
        if inputs.is_empty() && gl.lacks_vertex_stage(program) {
            return Err(Error::NoVertexStage);
        }
    }
    inputs.iter_mut().zip(names.split('\0')).for_each(|(input, name)| input.name = name);
    inputs.sort_unstable_by_key(|input| input.location.unwrap_or(u32::MAX));
    // GL reports `w[2][2]` as the arrays `w[0]` and `w[1]`, each up to its last active element.
    inputs.dedup_by(|next, first| {
        let is_inner_array =
            next.name.strip_prefix(first.name).is_some_and(|rest| rest.starts_with('['));
        if let (true, Some(start), Some(next_start)) =
            (is_inner_array, first.location, next.location)
        {
            if first.inner_array_len == 0 {
                first.inner_array_len = (next_start - start) / split_subscript(next.name).1.max(1);
            }
            first.location_count = (next_start - start).saturating_add(next.location_count);
        }
        is_inner_array
    });
    Ok(inputs)
}

/// # Safety
///
/// The context is current, and `program` belongs to it.
pub(super) unsafe fn check_link_status<B: Backend>(
    gl: &B,
    program: B::Program,
) -> Result<(), Error> {
    // SAFETY: guaranteed by the caller. A lost context reports every program as not linked.
    unsafe {
        if gl.is_linked(program) {
            Ok(())
        } else {
            query_max_vertex_attribs(gl).and(Err(Error::NotLinked))
        }
    }
}

impl Interface<'_, '_> {
    fn is_constant_input(&self, input: &ShaderInput<'_>) -> bool {
        input.candidates[0].is_none() && self.is_constant(input.name)
    }

    fn check_inputs(&self, requires_location_zero: impl Fn() -> bool) -> Result<(), Error> {
        let mut mismatches = Vec::new();
        for (index, input) in self.inputs.iter().enumerate() {
            let (error, location) = match self.check_input(index) {
                Ok(())
                    if input.location == Some(0)
                        && self.is_constant_input(input)
                        && requires_location_zero() =>
                {
                    (InputError::ConstantAtLocationZero, 0)
                }
                Ok(()) => continue,
                Err(error) => error,
            };
            if let InputError::Ambiguous(first, second) = error
                && first.get_name() == second.get_name()
            {
                return Err(Error::SameName {
                    first: FieldRef::new(&first),
                    second: FieldRef::new(&second),
                });
            }
            let description =
                self.describe_error(index, error, location, "Setup::constant_inputs").to_string();
            let kind = self.classify_error(error, location);
            mismatches.push(Mismatch { kind, input: input.name.into(), location, description });
        }
        if mismatches.is_empty() { Ok(()) } else { Err(Error::Shader(mismatches)) }
    }

    fn classify_error(&self, error: InputError<'_>, location: u32) -> MismatchKind {
        use InputError::*;
        match error {
            WrongLocation(_) | FieldType(_, TypeMismatch::TooManyColumns) => self
                .find_attribute(location)
                .map_or(MismatchKind::Unfed, |_| MismatchKind::Misplaced),
            Missing | NoAttribute | TooFewComponents(_) => MismatchKind::Unfed,
            Ambiguous(..) | AlreadyMatched(..) => MismatchKind::Ambiguous,
            Aliased(_)
            | ConstantHasAttribute(_)
            | ConstantAtLocationZero
            | NoLocation(_)
            | SimilarName(..) => MismatchKind::Misplaced,
            Omitted(_) => MismatchKind::LeftOut,
            FieldType(_, mismatch) | ColumnType(_, mismatch) => match mismatch {
                TypeMismatch::BaseType => MismatchKind::WrongType,
                TypeMismatch::TooManyDoubleComponents => MismatchKind::WideDouble,
                _ => MismatchKind::WrongSize,
            },
        }
    }
}
