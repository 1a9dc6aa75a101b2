//! Checks that the shader receives every format, and random combinations of formats, as the
//! specification defines.

use vertex_runtime::glow;
use vertex_runtime::{BufferLayout, Error, Glsl, Mode, Uint2_10_10_10, VertexLayout};

use super::feedback::{ShaderRead, Source, create_reads, split_into_batches};
use super::fixture::{Fixture, TestBackend};
use super::spec::Column;
use super::{catalog, random};

const SEEDS: u64 = 12;

fn collect_layouts(sources: &[Source]) -> Vec<BufferLayout<'static>> {
    sources.iter().map(|source| source.layout).collect()
}

fn iterate_columns(sources: &[Source]) -> impl Iterator<Item = &Column> {
    sources.iter().flat_map(|source| &source.columns)
}

fn create_named_reads(sources: &[Source]) -> Vec<ShaderRead> {
    iterate_columns(sources)
        .map(|column| {
            ShaderRead(column.expression.clone(), column.get_glsl_type(column.components))
        })
        .collect()
}

fn upload_buffers<B: TestBackend>(
    fixture: &Fixture<'_, B>,
    sources: &[Source],
) -> Vec<(B::Buffer, usize)> {
    sources
        .iter()
        .map(|source| {
            (B::convert_buffer(fixture.upload_buffer(&source.generate_data())), source.start)
        })
        .collect()
}

/// Builds the same vertex array twice: with `create` and initial buffers, and with `apply` and
/// `attach_at`.
fn create_arrays<B: TestBackend>(
    fixture: &Fixture<'_, B>,
    sources: &[Source],
) -> [glow::VertexArray; 2] {
    let (layouts, buffers) = (collect_layouts(sources), upload_buffers(fixture, sources));
    let (created, _) =
        fixture.create_array_with(fixture.create_setup().with_buffers(&buffers), &layouts).unwrap();
    let (applied, input) = fixture.apply_layouts(&layouts).unwrap();
    for (index, (buffer, offset)) in buffers.into_iter().enumerate() {
        unsafe { input.attach_at(fixture.gl, index, buffer, offset).unwrap() };
    }
    [created, applied]
}

/// Asserts that `reads` return the data of `sources`. If `is_named`, the inputs have the field
/// names, so `Setup::check` must also succeed.
fn verify_sources<B: TestBackend>(
    fixture: &Fixture<'_, B>,
    sources: &[Source],
    (declarations, is_named): (&str, bool),
    reads: &[ShaderRead],
) {
    let arrays = create_arrays(fixture, sources);
    let mut verified_count = 0;
    for batch in split_into_batches(reads) {
        let program = fixture.get_probe_program(declarations, batch);
        let check_result = unsafe {
            fixture.create_setup().check(B::convert_program(program), collect_layouts(sources))
        };
        assert!(check_result.is_ok() || !is_named, "{check_result:?}");
        for array in arrays {
            fixture.verify_inputs(array, (program, batch), sources, verified_count);
        }
        verified_count += batch.len();
    }
}

/// Reads four components per location to check the default values of missing components. Double
/// inputs have no defaults.
fn verify_by_location<B: TestBackend>(fixture: &Fixture<'_, B>, sources: &[Source]) {
    let (mut declarations, mut reads) = (String::new(), Vec::new());
    for column in iterate_columns(sources) {
        let glsl_type =
            column.get_glsl_type(if column.mode == Mode::Double { column.components } else { 4 });
        let location = column.location;
        declarations += &format!("layout(location = {location}) in {glsl_type} in{location};\n");
        reads.push(ShaderRead(format!("in{location}"), glsl_type));
    }
    verify_sources(fixture, sources, (&declarations, false), &reads);
}

fn generate_glsl<B: TestBackend>(
    fixture: &Fixture<'_, B>,
    sources: &[Source],
) -> Result<Glsl<'static>, Error> {
    Glsl::new(collect_layouts(sources))?.for_version(fixture.get_glsl_version())
}

pub(crate) fn reads_or_rejects_every_format<B: TestBackend>(fixture: &Fixture<'_, B>) {
    for source in [
        catalog::create_vector_sources(),
        catalog::create_matrix_sources(),
        catalog::create_array_sources(),
    ]
    .into_iter()
    .flatten()
    {
        if fixture.supports_format(&source.columns[0]) {
            verify_by_location(fixture, &[source]);
        } else {
            let error = fixture.expect_setup_error(fixture.create_setup(), &[source.layout]);
            let Error::Unsupported { field: Some(field), version, .. } = error else {
                panic!("{error}")
            };
            assert!(source.columns[0].expression.starts_with(field.path()));
            assert_eq!(version, fixture.version);
        }
    }
}

pub(crate) fn reads_every_format_with_generated_glsl<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let non_arrays = [catalog::create_vector_sources(), catalog::create_matrix_sources()]
        .into_iter()
        .flatten()
        .map(|source| (source, true));
    let arrays =
        catalog::create_array_sources().into_iter().map(|source| (source, fixture.is_desktop()));
    for (source, supports_shape) in non_arrays.chain(arrays) {
        let (format, sources) = (source.columns[0].clone(), [source]);
        if !supports_shape || format.mode == Mode::Double && !fixture.supports_core_doubles() {
            assert!(matches!(generate_glsl(fixture, &sources), Err(Error::Undeclarable { .. })));
        } else if fixture.supports_format(&format) {
            verify_sources(
                fixture,
                &sources,
                (&generate_glsl(fixture, &sources).unwrap().to_string(), true),
                &create_named_reads(&sources),
            );
        }
    }
}

pub(crate) fn reads_random_buffers_by_location<B: TestBackend>(fixture: &Fixture<'_, B>) {
    for seed in 0..SEEDS {
        verify_by_location(fixture, &random::generate_sources(fixture, seed));
    }
}

pub(crate) fn reads_random_buffers_with_generated_glsl<B: TestBackend>(fixture: &Fixture<'_, B>) {
    for seed in SEEDS..2 * SEEDS {
        let sources = random::generate_sources(fixture, seed);
        verify_sources(
            fixture,
            &sources,
            (&generate_glsl(fixture, &sources).unwrap().to_string(), true),
            &create_named_reads(&sources),
        );
    }
}

/// The linker assigns the locations and removes the inputs that the shader does not read.
pub(crate) fn reads_random_buffers_by_name<B: TestBackend>(fixture: &Fixture<'_, B>) {
    for seed in 2 * SEEDS..3 * SEEDS {
        let sources = random::generate_sources(fixture, seed);
        let declarations =
            generate_glsl(fixture, &sources).unwrap().without_locations().to_string();
        let reversed_lines: Vec<_> = declarations.lines().rev().collect();
        let (reads, buffers) = (create_named_reads(&sources), upload_buffers(fixture, &sources));
        let (skipped_count, reads) = (reads.len() / 3, &reads[reads.len() / 3..]);
        let program = fixture.get_probe_program(&reversed_lines.join("\n"), reads);
        let setup = fixture
            .create_setup()
            .locations_from(B::convert_program(program))
            .with_buffers(&buffers);
        let (array, _) = fixture.create_array_with(setup, &collect_layouts(&sources)).unwrap();
        fixture.verify_inputs(array, (program, reads), &sources, skipped_count);
    }
}

/// Uses literal expected results, for values that an incorrect mode or type would change.
pub(crate) fn converts_known_values<B: TestBackend>(fixture: &Fixture<'_, B>) {
    macro_rules! assert_converts {
        ($options:tt $type:ty = $value:expr => $glsl_type:literal $expected:expr) => {{
            #[derive(VertexLayout)]
            #[repr(C)]
            struct Vertex(#[vertex $options] $type);
            let (array, input) = fixture.apply_layouts(&[Vertex::LAYOUT.per_vertex()]).unwrap();
            fixture.attach_data::<$type>(&input, 0, &[$value]);
            let reads = create_reads(&[("value", $glsl_type)]);
            let program = fixture.get_probe_program(concat!("layout(location = 0) in ", $glsl_type, " value;"), &reads);
            let actual = &fixture.capture_vertices(array, (program, &reads), 1)[0];
            let expected: &[f64] = &$expected;
            let tolerance = if stringify!($options) == "(normalized)" { 1e-7 } else { 0.0 };
            assert!(expected.iter().zip(actual).all(|(a, b)| (a - b).abs() <= tolerance), "{actual:?}");
        }};
    }
    assert_converts!(() u32 = 16_777_217 => "uint" [16_777_217.0]);
    assert_converts!((normalized) [u8; 3] = [255, 0, 51] => "vec3" [1.0, 0.0, 0.2]);
    assert_converts!((cast) [u8; 3] = [255, 0, 51] => "vec3" [255.0, 0.0, 51.0]);
    assert_converts!((integer) [u8; 3] = [255, 0, 51] => "uvec3" [255.0, 0.0, 51.0]);
    assert_converts!((normalized) Uint2_10_10_10 = Uint2_10_10_10(0x3FF) => "vec4" [1.0, 0.0, 0.0, 0.0]);
    let double_only_value = 1.0 + 2_f64.powi(-40);
    if fixture.is_desktop() {
        assert_converts!((bgra) [u8; 4] = [255, 0, 0, 255] => "vec4" [0.0, 0.0, 1.0, 1.0]);
        assert_converts!((cast) f64 = double_only_value => "float" [1.0]);
    }
    if fixture.supports_doubles() {
        assert_converts!(() f64 = double_only_value => "double" [double_only_value]);
    }
}
