//! From buffer views to the arguments of a draw, or an error. Nothing here changes GL state.

use core::hint::cold_path;

use super::counts::ExplicitCounts;
use crate::backend::{Backend, enums, has_support};
use crate::buffer::{BufferRange, IndexBuffer, IndexType, VertexSources, VertexTypes};
use crate::context::{Api, Feature, NEVER};
use crate::error::{DrawError, Error};
use crate::interface::BuiltInUsage;
use crate::state::commands::{DrawParameters, IndexParameters};
use crate::state::has_default_vertex_array;
use crate::state::rates::{BufferRates, CONSTANT_DIVISOR};
use crate::vertex_array::{CheckedProgram, SharedState, find_common_len};

const MAX_COUNT: usize = i32::MAX as usize;

/// The properties of an array, a program and a context that determine how draws are emitted.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct DrawConfig {
    rates: BufferRates,
    allows_first_vertex: bool,
    allows_base_vertex: bool,
    allows_base_instance: bool,
    requires_instanced_draw: bool,
    /// Whether every divisor is 0 or 1.
    has_unit_divisors: bool,
}

/// A valid draw.
pub(super) struct ValidatedDraw<L> {
    /// The name and offset to attach for each buffer. `parameters` has the rest of each offset.
    pub(super) buffers: L,
    pub(super) parameters: DrawParameters,
}

impl DrawConfig {
    #[inline]
    pub(super) fn new(state: &SharedState, program: CheckedProgram) -> Self {
        let (capabilities, has_divisors) = (&state.capabilities, state.descriptor.has_divisors);
        // These parameters change built-ins, whose values must be the same on every context.
        let allows_first_vertex = program.built_ins == BuiltInUsage::None;
        Self {
            rates: state.rates,
            allows_first_vertex,
            allows_base_vertex: allows_first_vertex
                && capabilities.supports_feature(Feature::BaseVertex),
            allows_base_instance: has_divisors
                && program.built_ins != BuiltInUsage::Unknown
                && capabilities.supports_feature(Feature::BaseInstance)
                && capabilities.supports_feature(Feature::InstancedDraws),
            requires_instanced_draw: has_divisors
                && capabilities.workarounds.divisors_require_instanced_draw,
            has_unit_divisors: state
                .descriptor
                .get_bindings()
                .iter()
                .all(|binding| binding.divisor <= 1),
        }
    }

    /// Returns the most common configuration: each buffer is read at the rate that its type declares,
    /// and the context has every draw call. Draws are compiled separately for this constant.
    #[inline(always)]
    pub(super) fn from_types<T: VertexTypes>() -> Self {
        let rates = const { BufferRates::from_layouts(T::LAYOUTS) };
        Self {
            rates,
            allows_first_vertex: true,
            allows_base_vertex: true,
            allows_base_instance: rates.has_any_divisor(),
            requires_instanced_draw: false,
            has_unit_divisors: true,
        }
    }

    /// Passes the draw to `emit`, if it is valid and not empty. A callback compiles to faster code
    /// than a result, whose fields would share their registers with those of the error.
    ///
    /// # Safety
    ///
    /// The context is current.
    #[inline(always)]
    pub(super) unsafe fn validate_draw<T: VertexTypes, B: Backend, I: IndexType>(
        &self,
        (gl, state): (&B, &SharedState),
        mode: u32,
        counts: ExplicitCounts<impl VertexSources<B::Buffer, Types = T>>,
        indices: Option<&IndexBuffer<I, B::Buffer>>,
        emit: impl FnOnce(ValidatedDraw<T::List<(B::Buffer, usize)>>),
    ) -> Result<(), Error> {
        // `GL_POINTS` to `GL_TRIANGLE_FAN` are valid everywhere.
        if mode > 6 {
            // SAFETY: guaranteed by the caller.
            unsafe { check_optional_mode(gl, mode)? };
        }
        let ExplicitCounts { buffers, vertex_count, instance_count } = counts;
        let ranges = state.get_ranges(&buffers)?;
        let ranges = ranges.as_ref();
        let vertex_count = match (
            find_common_len(ranges, |index| self.rates.sets_vertex_count(index))?,
            vertex_count,
        ) {
            (Some((index, len)), Some(count)) if count > len => {
                return Err(DrawError::BufferTooShort { index, len, required_len: count }.into());
            }
            (views, explicit) => explicit.or(views.map(|(_, len)| len)),
        };
        let instance_count = self.get_instance_count(state, ranges, instance_count)?;
        let count = match indices {
            Some(indices) => {
                // SAFETY: guaranteed by the caller.
                unsafe { check_indices(gl, state, indices, vertex_count)? };
                indices.len()
            }
            None => vertex_count.ok_or(DrawError::MissingVertexCount)?,
        };
        let is_instanced = instance_count != 1 || self.requires_instanced_draw;
        // A context with base instances has instanced draws.
        if instance_count > 1 && !self.allows_base_instance {
            state.capabilities.check_feature(Feature::InstancedDraws)?;
        }

        // Attaching at the lowest equivalent offsets lets views of the same buffers share a binding.
        let mut skipped_counts = [None::<usize>; 2];
        for (index, range) in ranges.iter().enumerate() {
            state.descriptor.bindings[index].check_offset(range.offset, B::MAX_OFFSET)?;
            let (element_count, minimum) = (
                range.offset / T::LAYOUTS[index].stride,
                &mut skipped_counts[usize::from(self.rates.has_divisor(index))],
            );
            *minimum = Some(minimum.map_or(element_count, |minimum| minimum.min(element_count)));
        }
        let first_vertex = skipped_counts[0]
            .filter(|_| {
                if indices.is_some() { self.allows_base_vertex } else { self.allows_first_vertex }
            })
            .unwrap_or(0);
        let base_instance = skipped_counts[1].filter(|_| self.allows_base_instance).unwrap_or(0);
        let (vertex_count, is_empty) =
            (vertex_count.unwrap_or(0), count == 0 || instance_count == 0);
        // A sum can wrap only if its count is too large, which the same test detects.
        let counts = [
            count,
            instance_count,
            vertex_count,
            instance_count.wrapping_add(base_instance),
            vertex_count.wrapping_add(first_vertex),
        ];
        if counts.iter().fold(0, |bits, count| bits | count) > MAX_COUNT || is_empty {
            cold_path();
            let excessive_count = counts.into_iter().find(|&count| count > MAX_COUNT);
            return excessive_count
                .map_or(Ok(()), |count| Err(DrawError::CountTooLarge(count).into()));
        }
        let buffers = T::create_list(|index| {
            let skipped_count =
                if self.rates.has_divisor(index) { base_instance } else { first_vertex };
            (ranges[index].name, ranges[index].offset - skipped_count * T::LAYOUTS[index].stride)
        });
        let parameters = DrawParameters {
            mode,
            count: count as i32,
            first_vertex: first_vertex as i32,
            instance_count: (is_instanced || base_instance != 0).then_some(instance_count as i32),
            base_instance: base_instance as u32,
            indices: indices.map(|indices| IndexParameters {
                gl_type: I::GL_TYPE,
                offset: indices.offset(),
                // WebGL 2 always restarts, and has no capability to enable.
                enables_restart: indices.uses_primitive_restart && !state.descriptor.is_webgl,
            }),
        };
        emit(ValidatedDraw { buffers, parameters });
        Ok(())
    }

    #[inline(always)]
    fn get_instance_count<N>(
        &self,
        state: &SharedState,
        ranges: &[BufferRange<N>],
        explicit_count: Option<usize>,
    ) -> Result<usize, DrawError> {
        let get_divisor = |index: usize| {
            if self.has_unit_divisors { 1 } else { state.descriptor.bindings[index].divisor }
        };
        let mut available_count = None;
        for (index, range) in ranges.iter().enumerate() {
            if self.rates.sets_instance_count(index) {
                let count = range.len.saturating_mul(get_divisor(index) as usize);
                available_count =
                    Some(available_count.map_or(count, |other: usize| other.min(count)));
            }
        }
        let instance_count = explicit_count.or(available_count).unwrap_or(1);
        for (index, &BufferRange { len, .. }) in ranges.iter().enumerate() {
            let divisor = get_divisor(index);
            let is_constant =
                divisor == CONSTANT_DIVISOR && state.descriptor.bindings[index].is_used();
            if is_constant || self.rates.sets_instance_count(index) {
                let required_len = instance_count.div_ceil(divisor as usize);
                if len < required_len {
                    return Err(DrawError::BufferTooShort { index, len, required_len });
                } else if len > required_len && explicit_count.is_none() && !is_constant {
                    return Err(DrawError::UnequalInstanceCounts { index, len, instance_count });
                }
            }
        }
        Ok(instance_count)
    }
}

/// # Safety
///
/// The context is current.
#[inline(always)]
unsafe fn check_indices<B: Backend, I: IndexType>(
    gl: &B,
    state: &SharedState,
    indices: &IndexBuffer<I, B::Buffer>,
    vertex_count: Option<usize>,
) -> Result<(), Error> {
    let (offset, capabilities) = (indices.offset(), &state.capabilities);
    let Some(bound) = indices.bound else { return Err(DrawError::UnwrittenIndices.into()) };
    if indices.uses_primitive_restart {
        capabilities.check_feature(Feature::PrimitiveRestart)?;
    } else if bound.has_restart_index {
        cold_path();
        indices.is_empty().ok_or(DrawError::UnexpectedRestartIndex(I::RESTART_INDEX))?;
    }
    if let Some(vertex_count) = vertex_count
        && bound.vertex_count as usize > vertex_count
    {
        cold_path();
        indices
            .is_empty()
            .ok_or(DrawError::IndexOutOfRange { index: bound.vertex_count - 1, vertex_count })?;
    }
    if !offset.is_multiple_of(size_of::<I>()) || offset > B::MAX_OFFSET {
        return Err(DrawError::InvalidIndexOffset(offset).into());
    }
    if size_of::<I>() == 4 {
        capabilities.check_feature(Feature::Uint32Indices)?;
        // ES 3.0 and WebGL 2 guarantee 24 bits.
        if bound.vertex_count > 1 << 24 && capabilities.version.is_at_least([NEVER, 30, 20]) {
            // SAFETY: the context is current, and its version defines the parameter.
            let max = unsafe { gl.get_integer(enums::MAX_ELEMENT_INDEX) } as u32;
            let index = bound.vertex_count - 1;
            (index <= max).ok_or(DrawError::IndexExceedsLimit { index, max })?;
        }
    }
    Ok(())
}

/// # Safety
///
/// The context is current.
#[cold]
unsafe fn check_optional_mode(gl: &impl Backend, mode: u32) -> Result<(), DrawError> {
    let is_supported = match mode {
        // `GL_QUADS`, `GL_QUAD_STRIP` and `GL_POLYGON`.
        // SAFETY: guaranteed by the caller.
        7..=9 => gl.context_version().api == Api::Gl && unsafe { has_default_vertex_array(gl) },
        // The four adjacency modes.
        0xA..=0xD => has_support(
            gl,
            [32, 32, NEVER],
            &["GL_ARB_geometry_shader4", "GL_EXT_geometry_shader", "GL_OES_geometry_shader"],
        ),
        // `GL_PATCHES`.
        0xE => has_support(
            gl,
            [40, 32, NEVER],
            &[
                "GL_ARB_tessellation_shader",
                "GL_EXT_tessellation_shader",
                "GL_OES_tessellation_shader",
            ],
        ),
        _ => false,
    };
    is_supported.ok_or(DrawError::InvalidMode(mode))
}
