//! Reads back what a vertex shader receives, with transform feedback.

use std::fmt::Write;

use fastrand::Rng;
use vertex_runtime::backend::Api;
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{BufferLayout, GlslVersion};

use super::fixture::Driver;
use super::spec::{Column, ConversionRule};
use crate::objects;

pub(crate) const VERTEX_COUNT: usize = 5;
const INSTANCE_COUNT: usize = 4;

/// Every context can capture 64 components; some are reserved for `gl_Position`.
const MAX_WORDS: usize = 56;

/// A buffer layout, with its expected columns, stride and divisor.
pub(crate) struct Source {
    pub(crate) layout: BufferLayout<'static>,
    pub(crate) columns: Vec<Column>,
    pub(crate) stride: usize,
    pub(crate) divisor: u32,
    /// The byte offset of the first element in the buffer.
    pub(crate) start: usize,
}

impl Source {
    /// Generates random buffer contents with finite values in every column.
    pub(crate) fn generate_data(&self) -> Vec<u8> {
        let rng = &mut Rng::with_seed(self.stride as u64);
        let mut bytes: Vec<_> =
            (0..self.start + VERTEX_COUNT * self.stride).map(|_| rng.u8(..)).collect();
        for (element, vertex) in bytes[self.start..].chunks_mut(self.stride).enumerate() {
            self.columns.iter().for_each(|column| column.fill_vertex(vertex, element, rng));
        }
        bytes
    }
}

/// An expression for a shader to evaluate, and its GLSL scalar or vector type.
#[derive(Clone)]
pub(crate) struct ShaderRead(pub(crate) String, pub(crate) String);

pub(crate) fn create_reads(pairs: &[(&str, &str)]) -> Vec<ShaderRead> {
    pairs
        .iter()
        .map(|&(expression, glsl_type)| ShaderRead(expression.into(), glsl_type.into()))
        .collect()
}

impl ShaderRead {
    pub(crate) fn count_components(&self) -> usize {
        self.1.chars().last().and_then(|last| last.to_digit(10)).unwrap_or(1) as usize
    }

    /// Returns the first letter of the GLSL type, which identifies its scalar type.
    fn get_scalar_letter(&self) -> char {
        self.1.chars().next().unwrap()
    }

    /// Returns a GLSL `uint` expression for each 32-bit word of the value.
    fn generate_word_expressions(&self) -> Vec<String> {
        let get_component = |index| {
            if self.count_components() == 1 {
                self.0.clone()
            } else {
                format!("{}[{index}]", self.0)
            }
        };
        let words = (0..self.count_components()).map(get_component).flat_map(|value| {
            match self.get_scalar_letter() {
                'd' => ["x", "y"].map(|half| format!("unpackDouble2x32({value}).{half}")).to_vec(),
                'i' | 'u' => vec![format!("uint({value})")],
                _ => vec![format!("floatBitsToUint({value})")],
            }
        });
        words.collect()
    }

    fn decode_words(&self, words: &mut impl Iterator<Item = u32>) -> Vec<f64> {
        let mut next_word = || words.next().unwrap();
        let values = (0..self.count_components()).map(|_| match self.get_scalar_letter() {
            'd' => f64::from_bits(u64::from(next_word()) | u64::from(next_word()) << 32),
            'i' => f64::from(next_word() as i32),
            'u' => f64::from(next_word()),
            _ => f32::from_bits(next_word()).into(),
        });
        values.collect()
    }
}

/// Splits `reads` into batches of at most `MAX_WORDS` words, one batch per program.
pub(crate) fn split_into_batches(reads: &[ShaderRead]) -> Vec<&[ShaderRead]> {
    let max_word_count =
        reads.iter().map(|read| read.generate_word_expressions().len()).max().unwrap();
    reads.chunks(MAX_WORDS / max_word_count).collect()
}

impl Driver {
    /// Returns the integer-to-float conversion rules that this context may use.
    pub(crate) fn get_conversion_rules(&self) -> Vec<ConversionRule> {
        let version = (self.version.major, self.version.minor);
        let has_old_conversion = version < (4, 2) && self.is_desktop()
            || self.get_glsl_version() == GlslVersion::Es(100);
        let is_llvmpipe =
            unsafe { self.glow.get_parameter_string(glow::RENDERER) }.starts_with("llvmpipe");
        let rules = [
            (ConversionRule::Specification, true),
            (ConversionRule::OldSpecification, has_old_conversion),
            (ConversionRule::Llvmpipe, is_llvmpipe),
        ];
        rules.into_iter().filter_map(|(rule, applies)| applies.then_some(rule)).collect()
    }

    pub(crate) fn get_glsl_version(&self) -> GlslVersion {
        match (self.version.api, self.version.major) {
            (Api::Gl, 2) => GlslVersion::Desktop(120),
            (Api::Gl, 3) if self.version.minor < 3 => {
                GlslVersion::Desktop(130 + 10 * u16::from(self.version.minor))
            }
            (Api::Gl, major) => {
                GlslVersion::Desktop(u16::from(major * 10 + self.version.minor) * 10)
            }
            (Api::Es, 2) | (Api::WebGl, 1) => GlslVersion::Es(100),
            _ => GlslVersion::Es(300),
        }
    }

    pub(crate) fn get_glsl_header(&self) -> String {
        match self.get_glsl_version() {
            GlslVersion::Desktop(version @ 330..410) if self.supports_doubles() => {
                format!(
                    "#version {version}\n#extension GL_ARB_gpu_shader_fp64 : require\n#extension GL_ARB_vertex_attrib_64bit : require\n"
                )
            }
            GlslVersion::Desktop(version @ 140..330) => {
                format!("#version {version}\n#extension GL_ARB_shader_bit_encoding : require\n")
            }
            GlslVersion::Desktop(version) => format!("#version {version}\n"),
            GlslVersion::Es(100) => "#version 100\nprecision highp float;\n".into(),
            GlslVersion::Es(version) => format!("#version {version} es\nprecision highp float;\n"),
        }
    }

    /// Creates an unlinked program that captures `reads`.
    pub(crate) fn create_unlinked_probe(
        &self,
        declarations: &str,
        reads: &[ShaderRead],
    ) -> glow::Program {
        let words: Vec<_> = reads.iter().flat_map(ShaderRead::generate_word_expressions).collect();
        let (mut outputs, mut main, mut names) = (String::new(), String::new(), Vec::new());
        for (index, group) in words.chunks(4).enumerate() {
            writeln!(outputs, "flat out uvec4 out{index};").unwrap();
            let padding = ", 0u".repeat(4 - group.len());
            writeln!(main, "out{index} = uvec4({}{padding});", group.join(", ")).unwrap();
            names.push(format!("out{index}"));
        }
        let header = self.get_glsl_header();
        let vertex = format!(
            "{header}{declarations}\n{outputs}void main() {{\n{main}gl_Position = vec4(0.0);\n}}"
        );
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        unsafe {
            let program = objects::create_unlinked_program(
                &self.glow,
                &vertex,
                &format!("{header}void main() {{}}"),
            )
            .unwrap();
            self.glow.transform_feedback_varyings(program, &names, glow::INTERLEAVED_ATTRIBS);
            program
        }
    }

    pub(crate) fn link_program(&self, program: glow::Program) -> glow::Program {
        unsafe { objects::link_program(&self.glow, program).unwrap() }
    }

    pub(crate) fn get_probe_program(
        &self,
        declarations: &str,
        reads: &[ShaderRead],
    ) -> glow::Program {
        let key = reads.iter().fold(declarations.to_owned(), |key, read| key + &read.0);
        *self
            .programs
            .borrow_mut()
            .entry(key)
            .or_insert_with(|| self.link_program(self.create_unlinked_probe(declarations, reads)))
    }

    /// Draws `array` and returns the values of the probe's reads per shader invocation, ordered by
    /// instance and then by vertex. `counts` is the vertex count and the instance count.
    pub(crate) fn capture_array(
        &self,
        array: glow::VertexArray,
        probe: (glow::Program, &[ShaderRead]),
        counts: (usize, usize),
    ) -> Vec<Vec<Vec<f64>>> {
        self.bind_vertex_array(Some(array));
        let invocations = self.capture_bound_array(probe, counts);
        self.bind_vertex_array(None);
        invocations
    }

    /// Like `capture_array`, but draws the bound vertex array.
    pub(crate) fn capture_bound_array(
        &self,
        probe: (glow::Program, &[ShaderRead]),
        (vertex_count, instance_count): (usize, usize),
    ) -> Vec<Vec<Vec<f64>>> {
        self.capture_draw(probe, glow::POINTS, vertex_count * instance_count, || unsafe {
            self.glow.draw_arrays_instanced(
                glow::POINTS,
                0,
                vertex_count as i32,
                instance_count as i32,
            );
        })
    }

    /// Returns the values of `reads` in the first `invocation_count` shader invocations of `draw`,
    /// which must draw primitives of type `primitive`.
    pub(crate) fn capture_draw(
        &self,
        (program, reads): (glow::Program, &[ShaderRead]),
        primitive: u32,
        invocation_count: usize,
        draw: impl FnOnce(),
    ) -> Vec<Vec<Vec<f64>>> {
        let words_per_invocation = reads
            .iter()
            .flat_map(ShaderRead::generate_word_expressions)
            .count()
            .next_multiple_of(4);
        let mut words = vec![0_u32; words_per_invocation * invocation_count];
        let (gl, target) = (&self.glow, glow::TRANSFORM_FEEDBACK_BUFFER);
        unsafe {
            gl.bind_buffer_base(target, 0, gl.create_buffer().ok());
            gl.buffer_data_size(target, size_of_val(&words[..]) as i32, glow::STREAM_READ);
            gl.use_program(Some(program));
            gl.enable(glow::RASTERIZER_DISCARD);
            gl.begin_transform_feedback(primitive);
            draw();
            gl.end_transform_feedback();

            let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut words);
            if self.version.api == Api::Es {
                let mapped = gl.map_buffer_range(target, 0, bytes.len() as i32, glow::MAP_READ_BIT);
                bytes.copy_from_slice(std::slice::from_raw_parts(mapped, bytes.len()));
                gl.unmap_buffer(target);
            } else {
                gl.get_buffer_sub_data(target, 0, bytes);
            }
            assert_eq!(gl.get_error(), glow::NO_ERROR);
        }
        let decode = |invocation: &[u32]| {
            let mut words = invocation.iter().copied();
            reads.iter().map(|read| read.decode_words(&mut words)).collect()
        };
        words.chunks(words_per_invocation).map(decode).collect()
    }

    /// Returns the values of the probe's reads for the first `vertex_count` vertices, as one list
    /// per vertex.
    pub(crate) fn capture_vertices(
        &self,
        array: glow::VertexArray,
        probe: (glow::Program, &[ShaderRead]),
        vertex_count: usize,
    ) -> Vec<Vec<f64>> {
        self.capture_array(array, probe, (vertex_count, 1))
            .iter()
            .map(|invocation| invocation.concat())
            .collect()
    }

    /// Asserts that the probe receives the data of `sources`. Its reads correspond to their columns
    /// in order, after the first `skipped_count`.
    pub(crate) fn verify_inputs(
        &self,
        array: glow::VertexArray,
        probe: (glow::Program, &[ShaderRead]),
        sources: &[Source],
        skipped_count: usize,
    ) {
        let rules = self.get_conversion_rules();
        let data: Vec<_> = sources.iter().map(Source::generate_data).collect();
        let columns = sources.iter().zip(&data).flat_map(|(source, data)| {
            source.columns.iter().map(move |column| (source, data, column))
        });
        for (invocation, values) in
            self.capture_array(array, probe, (VERTEX_COUNT, INSTANCE_COUNT)).iter().enumerate()
        {
            for ((source, data, column), actual) in columns.clone().skip(skipped_count).zip(values)
            {
                let element = (invocation / VERTEX_COUNT)
                    .checked_div(source.divisor as usize)
                    .unwrap_or(invocation % VERTEX_COUNT);
                let vertex = &data[source.start + element * source.stride..];
                assert!(
                    column.matches_values(vertex, actual, &rules),
                    "invocation {invocation} of {column:?}: expected {:?}, actual {actual:?}",
                    column.decode_vertex(vertex, ConversionRule::Specification),
                );
            }
        }
    }
}
