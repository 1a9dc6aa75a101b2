//! The state that a vertex array shares with its duplicates. It does not depend on the vertex
//! types, so it is compiled once per backend.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use crate::backend::Backend;
use crate::buffer::{BufferRange, VertexSource, VertexSources, VertexTypes};
use crate::context::{Capabilities, Feature, Path};
use crate::error::{Error, FieldRef};
use crate::interface::{BuiltInUsage, LocationSource, MatchedProgram, ProgramQuery, match_program};
use crate::layout::{AttributeCursor, BufferLayout, Layout, LocationSet, Name};
use crate::state::rates::BufferRates;
use crate::state::{self, VertexArrayDescriptor};

/// The parameters of a vertex array, other than its buffers and its program.
#[derive(Clone, Default)]
pub(crate) struct ArrayOptions {
    pub(crate) path: Option<Path>,
    pub(crate) emulate_vao: bool,
    pub(crate) uses_layout_locations: bool,
    pub(crate) constants: Vec<String>,
}

/// A program that has been validated against a vertex array.
#[derive(Clone, Copy)]
pub(crate) struct CheckedProgram {
    pub(crate) key: Option<u64>,
    pub(crate) built_ins: BuiltInUsage,
    pub(crate) supports_multi_draw: bool,
}

pub(crate) struct SharedState {
    pub(crate) descriptor: VertexArrayDescriptor,
    pub(crate) capabilities: Capabilities,
    pub(crate) rates: BufferRates,
    /// If the VAO is emulated, `descriptor.get_enabled_locations()`, which each pass requires.
    pub(crate) emulated_locations: Option<[LocationSet; 2]>,
    pub(crate) options: ArrayOptions,
    pub(crate) program: CheckedProgram,
    /// The index and the name of each buffer that is `named`.
    buffer_names: Vec<(usize, String)>,
    location_map: Vec<Option<u32>>,
    /// The `LocationSet` of the constant inputs of every checked program. It is atomic because
    /// `VertexArray::check` takes `&self`.
    constant_locations: [AtomicU32; 8],
}

impl ArrayOptions {
    /// # Safety
    ///
    /// The context is current, and `program` belongs to it.
    unsafe fn match_program<B: Backend>(
        &self,
        gl: &B,
        program: B::Program,
        buffers: &[BufferLayout<'_>],
        location_source: LocationSource<'_>,
    ) -> Result<(MatchedProgram, CheckedProgram), Error> {
        let constants = &Vec::from_iter(self.constants.iter().map(String::as_str));
        let location_source =
            if self.uses_layout_locations { LocationSource::Layouts } else { location_source };
        let query = ProgramQuery { buffers, constants, location_source, is_typed: true };
        // SAFETY: guaranteed by the caller.
        let (matched, supports_multi_draw) =
            unsafe { (match_program(gl, program, &query)?, gl.supports_multi_draw(program)) };
        let (key, built_ins) = (gl.get_program_key(program), matched.built_ins);
        Ok((matched, CheckedProgram { key, built_ins, supports_multi_draw }))
    }
}

impl SharedState {
    /// # Safety
    ///
    /// The context is current, and `program` belongs to it.
    pub(super) unsafe fn new<B: Backend>(
        gl: &B,
        program: B::Program,
        buffers: &[BufferLayout<'_>],
        mut options: ArrayOptions,
    ) -> Result<Arc<Self>, Error> {
        let mut buffer_names = Vec::new();
        for (index, buffer) in buffers.iter().enumerate() {
            if let Some(name) = buffer.name {
                Name::new(name).check_identifier()?;
                buffer_names.push((index, name.into()));
            }
        }
        let capabilities = state::query_capabilities(gl);
        // SAFETY: guaranteed by the caller.
        unsafe {
            options.emulate_vao |= !capabilities.supports_feature(Feature::VertexArrays)
                && matches!(options.path, None | Some(Path::Pointer))
                && state::has_default_vertex_array(gl);
            let path = if options.emulate_vao {
                state::check_vao_emulation(gl).map(|()| Path::Pointer)?
            } else {
                capabilities.select_path(options.path)?
            };
            let (matched, program) =
                options.match_program(gl, program, buffers, LocationSource::Inputs)?;
            let MatchedProgram { location_map, constant_locations, reads_gl_vertex, .. } = matched;
            let attributes = AttributeCursor::new(buffers, Some(&location_map));
            let descriptor =
                state::create_descriptor(gl, capabilities, attributes, path, reads_gl_vertex)?;
            let rates = BufferRates::new(
                descriptor
                    .get_bindings()
                    .iter()
                    .map(|binding| (binding.divisor, binding.is_used())),
            );
            let constant_locations = constant_locations.0.map(AtomicU32::new);
            Ok(Arc::new(Self {
                descriptor,
                capabilities,
                rates,
                emulated_locations: options.emulate_vao.then(|| descriptor.get_enabled_locations()),
                options,
                program,
                buffer_names,
                location_map,
                constant_locations,
            }))
        }
    }

    /// # Safety
    ///
    /// The context is current, and `program` belongs to it.
    pub(crate) unsafe fn check_program<T: VertexTypes, B: Backend>(
        &self,
        gl: &B,
        program: B::Program,
    ) -> Result<CheckedProgram, Error> {
        let (buffers, location_source) =
            (self.get_buffer_layouts::<T>(), LocationSource::Map(&self.location_map));
        // SAFETY: guaranteed by the caller.
        let (matched, checked) =
            unsafe { self.options.match_program(gl, program, buffers.as_ref(), location_source)? };
        for (word, bits) in self.constant_locations.iter().zip(matched.constant_locations.0) {
            word.fetch_or(bits, Relaxed);
        }
        Ok(checked)
    }

    /// Returns the buffers that this state was created with. Each has the binding of its index.
    pub(super) fn get_buffer_layouts<T: VertexTypes>(&self) -> T::List<BufferLayout<'_>> {
        T::create_list(|index| self.get_buffer_layout(index, T::LAYOUTS[index]))
    }

    #[inline]
    fn get_buffer_layout<'a>(&'a self, index: usize, layout: &'a Layout<'a>) -> BufferLayout<'a> {
        let name = self.buffer_names.iter().find(|(named_index, _)| *named_index == index);
        BufferLayout {
            name: name.map(|(_, name)| name.as_str()),
            ..layout.per_vertex().divisor(self.descriptor.bindings[index].divisor)
        }
    }

    pub(crate) fn get_constant_locations(&self) -> LocationSet {
        LocationSet(self.constant_locations.each_ref().map(|word| word.load(Relaxed)))
    }

    /// Returns the range of each buffer, after checking any divisor or name against the array's.
    #[inline(always)]
    pub(crate) fn get_ranges<T: VertexTypes, N: Copy>(
        &self,
        buffers: &impl VertexSources<N, Types = T>,
    ) -> Result<T::List<BufferRange<N>>, Error> {
        let sources = T::create_list(|index| buffers.get_source(index));
        for (index, &VertexSource { divisor, name, .. }) in sources.as_ref().iter().enumerate() {
            if divisor.is_some() || name.is_some() {
                let expected = self.get_buffer_layout(index, T::LAYOUTS[index]);
                let expected_name =
                    expected.name.map_or(expected.layout.attributes()[0].name, Name::new);
                if divisor.is_some_and(|divisor| divisor != expected.divisor)
                    || name.is_some_and(|name| expected_name != name)
                {
                    let field = FieldRef::from_name(&expected_name, index);
                    return Err(Error::BufferMismatch { field, divisor: expected.divisor });
                }
            }
        }
        Ok(T::create_list(|index| sources.as_ref()[index].range))
    }

    /// Returns the name and offset of each buffer, after checking the offsets, and that the
    /// per-vertex buffers that the program reads have equal lengths.
    #[inline(always)]
    pub(super) fn check_buffers<T: VertexTypes, B: Backend>(
        &self,
        buffers: &impl VertexSources<B::Buffer, Types = T>,
    ) -> Result<T::List<(B::Buffer, usize)>, Error> {
        let ranges = self.get_ranges(buffers)?;
        let (ranges, bindings) = (ranges.as_ref(), &self.descriptor.bindings);
        find_common_len(ranges, |index| bindings[index].divisor == 0 && bindings[index].is_used())?;
        for (range, binding) in ranges.iter().zip(bindings) {
            binding.check_offset(range.offset, B::MAX_OFFSET)?;
        }
        Ok(T::create_list(|index| (ranges[index].name, ranges[index].offset)))
    }
}

/// Checks that the ranges for which `is_selected` is `true` have equal lengths. Returns the index
/// and the length of the first.
#[inline(always)]
pub(crate) fn find_common_len<N>(
    ranges: &[BufferRange<N>],
    is_selected: impl Fn(usize) -> bool,
) -> Result<Option<(usize, usize)>, Error> {
    let mut first = None;
    for (index, range) in ranges.iter().enumerate() {
        if is_selected(index) {
            let (first_index, len) = *first.get_or_insert((index, range.len));
            if range.len != len {
                return Err(Error::UnequalLengths {
                    buffers: [first_index, index],
                    lengths: [len, range.len],
                });
            }
        }
    }
    Ok(first)
}
