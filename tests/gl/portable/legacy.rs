//! OpenGL 2.1, ES 2 and WebGL 1. They have no transform feedback, so these tests read pixels.

use vertex_runtime::backend::Api;
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{Error, Feature, Glsl, GlslVersion, Limit, VertexLayout};

use super::catalog;
use super::feedback::VERTEX_COUNT;
use super::fixture::{Driver, Fixture, TestBackend};
use super::spec::ConversionRule;
use crate::objects;

/// Creates an unlinked program that draws a point with the color `value / scale`, mapped from -1..1
/// to 0..1.
fn create_point_program(driver: &Driver, declarations: &str, value: &str) -> glow::Program {
    let header = driver.get_glsl_header();
    let vertex = format!(
        "{header}{declarations}uniform float scale; varying vec4 color;
        void main() {{
            color = {value} / scale * 0.5 + 0.5;
            gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
            gl_PointSize = 1.0;
        }}"
    );
    let fragment = format!("{header}varying vec4 color; void main() {{ gl_FragColor = color; }}");
    unsafe { objects::create_unlinked_program(&driver.glow, &vertex, &fragment).unwrap() }
}

fn assert_point_color(driver: &Driver, program: glow::Program, vertex: usize, expected: [f64; 4]) {
    let scale = expected.iter().fold(1.0, |largest, value| value.abs().max(largest));
    let (gl, mut pixel) = (&driver.glow, [0; 4]);
    unsafe {
        gl.use_program(Some(program));
        gl.uniform_1_f32(gl.get_uniform_location(program, "scale").as_ref(), scale as f32);
        gl.draw_arrays(glow::POINTS, vertex as i32, 1);
        gl.read_pixels(
            0,
            0,
            1,
            1,
            glow::RGBA,
            glow::UNSIGNED_BYTE,
            glow::PixelPackData::Slice(Some(&mut pixel)),
        );
    }
    let color = expected.map(|value| (value / scale * 0.5 + 0.5) * 255.0);
    let is_close = color
        .iter()
        .zip(pixel)
        .all(|(expected, actual)| (expected - f64::from(actual)).abs() <= 1.5);
    assert!(is_close, "expected {color:?}, actual {pixel:?}");
}

pub(crate) fn draws_or_rejects_every_format<B: TestBackend>(fixture: &Fixture<'_, B>) {
    for source in
        catalog::create_vector_sources().into_iter().chain(catalog::create_matrix_sources())
    {
        if !fixture.supports_format(&source.columns[0]) {
            let error =
                unsafe { fixture.create_setup().apply_current([source.layout]).unwrap_err() };
            assert!(matches!(error, Error::Unsupported { field: Some(_), .. }), "{error}");
            continue;
        }
        let is_matrix = source.columns[0].expression == "m[0]";
        let is_non_square = is_matrix && source.columns[0].components != source.columns.len() - 1;
        let glsl = Glsl::new([source.layout]).unwrap().for_version(fixture.get_glsl_version());
        assert_eq!(
            glsl.is_err(),
            is_non_square && fixture.get_glsl_version() == GlslVersion::Es(100)
        );
        let Ok(glsl) = glsl else { continue };

        let data = source.generate_data();
        for column in &source.columns {
            let default_components =
                [", 0.0, 0.0, 1.0", ", 0.0, 1.0", ", 1.0", ""][column.components - 1];
            let value = format!("vec4({}{default_components})", column.expression);
            let key = format!("{glsl}{value}");
            let program = *fixture.programs.borrow_mut().entry(key).or_insert_with(|| {
                fixture.link_program(create_point_program(fixture, &glsl.to_string(), &value))
            });
            let input = unsafe {
                fixture
                    .create_setup()
                    .locations_from(B::convert_program(program))
                    .apply_current([source.layout])
                    .unwrap()
            };
            fixture.attach_data(&input, 0, &data);
            for vertex in 0..VERTEX_COUNT {
                assert_point_color(
                    fixture,
                    program,
                    vertex,
                    column.decode_vertex(
                        &data[vertex * source.stride..],
                        ConversionRule::Specification,
                    ),
                );
            }
        }
    }
}

pub(crate) fn draws_femtovg_vertex_without_vao<B: TestBackend>(fixture: &Fixture<'_, B>) {
    #[derive(VertexLayout)]
    #[repr(C)]
    struct Vertex {
        #[vertex(name = "vertex")]
        x: f32,
        #[vertex(join)]
        y: f32,
        #[vertex(name = "tcoord")]
        u: f32,
        #[vertex(join)]
        v: f32,
    }

    let layouts = [Vertex::LAYOUT.per_vertex()];
    let program = create_point_program(
        fixture,
        "attribute vec2 tcoord; attribute vec2 vertex;",
        "vec4(vertex, tcoord)",
    );
    unsafe { fixture.create_setup().bind_locations(B::convert_program(program), layouts).unwrap() };
    assert_eq!(
        unsafe {
            Vertex::LAYOUT.check(fixture.gl, B::convert_program(fixture.link_program(program)))
        },
        Ok(())
    );

    let _ = unsafe {
        fixture.create_setup().apply_current([<[[f32; 4]; 4]>::LAYOUT.per_vertex()]).unwrap()
    };
    let input = unsafe { fixture.create_setup().apply_current(layouts).unwrap() };
    assert_eq!(
        [1, 2].map(|index| (fixture.query_attribute)(index, glow::VERTEX_ATTRIB_ARRAY_ENABLED)),
        [1, 0]
    );
    let vertices = [[0.5_f32, -0.25, 1.0, 0.0], [-1.0, 0.75, 0.125, 0.5]];
    fixture.attach_data(&input, 0, &vertices);
    if B::READS_BINDINGS {
        assert_eq!(fixture.get_integer(glow::ARRAY_BUFFER_BINDING), 0);
    }
    for (index, vertex) in vertices.into_iter().enumerate() {
        assert_point_color(fixture, program, index, vertex.map(f64::from));
    }
}

/// Each array has its own attributes and index buffer, whether its VAO is native or emulated.
pub(crate) fn typed_arrays_have_independent_state<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let count_enabled = || {
        (0..8)
            .filter(|&index| {
                (fixture.query_attribute)(index, glow::VERTEX_ATTRIB_ARRAY_ENABLED) != 0
            })
            .count()
    };
    let initial_count = count_enabled();
    let pair_program = fixture.link_program(create_point_program(
        fixture,
        "attribute vec2 b; attribute vec2 a;",
        "vec4(a, b)",
    ));
    let single_program = fixture.link_program(create_point_program(
        fixture,
        "attribute float value;",
        "vec4(value)",
    ));
    let (a, b) = (
        fixture.upload_typed(&[[0.5_f32, -0.5], [1.0, 0.0]]),
        fixture.upload_typed(&[[0.25_f32, 0.75], [-1.0, 0.5]]),
    );
    let mut pairs = fixture.create_typed_array(pair_program, (a.named("a"), b.named("b"))).unwrap();
    let single = fixture
        .create_typed_array(single_program, fixture.upload_typed(&[-0.25_f32, 0.125]))
        .unwrap();
    assert_eq!(pairs.name().is_some(), !fixture.paths.is_empty());

    unsafe {
        let swapped = pairs.duplicate(fixture.gl, (b, a)).unwrap();
        let indices = fixture.glow.create_buffer().unwrap();
        pairs.attach_indices(fixture.gl, B::convert_buffer(indices));
        pairs.bind(fixture.gl);
        assert_eq!(
            fixture.glow.get_parameter_buffer(glow::ELEMENT_ARRAY_BUFFER_BINDING),
            Some(indices)
        );
        assert_point_color(fixture, pair_program, 1, [1.0, 0.0, -1.0, 0.5]);
        pairs.attach(fixture.gl, (a, a)).unwrap();
        assert_point_color(fixture, pair_program, 1, [1.0, 0.0, 1.0, 0.0]);
        pairs.unbind(fixture.gl);

        single.bind(fixture.gl);
        pairs.attach(fixture.gl, (b, b)).unwrap();
        single.bind(fixture.gl);
        assert_point_color(fixture, single_program, 1, [0.125; 4]);
        single.unbind(fixture.gl);
        for (array, expected) in
            [(&pairs, [0.25, 0.75, 0.25, 0.75]), (&swapped, [0.25, 0.75, 0.5, -0.5])]
        {
            array.bind(fixture.gl);
            assert_point_color(fixture, pair_program, 0, expected);
            array.delete(fixture.gl);
        }
    }
    assert_eq!(count_enabled(), initial_count);
}

pub(crate) fn rejects_features_unsupported_by_legacy_contexts<B: TestBackend>(
    fixture: &Fixture<'_, B>,
) {
    let get_unsupported_feature = |result: Result<(), Error>| match result {
        Err(Error::Unsupported { feature, .. }) => Some(feature),
        other => other.map(|()| None).unwrap(),
    };
    let apply_current =
        |layout| unsafe { fixture.create_setup().apply_current([layout]).map(drop) };
    let layout = f32::LAYOUT.per_vertex();

    // WebGL 1 supports instancing through an extension.
    let has_instancing = fixture.version.api == Api::WebGl;
    let instanced =
        unsafe { fixture.create_setup().apply_current([layout, layout.divisor(1)]).map(drop) };
    assert_eq!(
        get_unsupported_feature(instanced),
        (!has_instancing).then_some(Feature::Instancing)
    );
    // OpenGL 2.1 permits this draw to produce nothing, because location 0 is not enabled.
    let program_at_3 = create_point_program(fixture, "attribute float value;", "vec4(value)");
    unsafe {
        fixture
            .create_setup()
            .bind_locations(B::convert_program(program_at_3), layout.start_at(3))
            .unwrap()
    };
    let input = unsafe { fixture.create_setup().apply_current(layout.start_at(3)).unwrap() };
    fixture.attach_data(&input, 0, &[-0.75_f32]);
    assert_point_color(fixture, fixture.link_program(program_at_3), 0, [-0.75; 4]);

    let limit = fixture.get_integer(glow::MAX_VERTEX_ATTRIBS) as u32;
    assert_eq!(apply_current(layout.start_at(limit - 1)), Ok(()));
    assert!(matches!(
        apply_current(layout.start_at(limit)),
        Err(Error::OverLimit { limit: Limit::Locations, .. })
    ));

    if fixture.paths.is_empty() {
        assert_eq!(
            get_unsupported_feature(fixture.create_array(&[layout]).map(drop)),
            Some(Feature::VertexArrays)
        );
    } else {
        let program = fixture.link_program(create_point_program(
            fixture,
            "attribute float value;",
            "vec4(value)",
        ));
        let (array, input) = fixture
            .create_array_with(
                fixture.create_setup().locations_from(B::convert_program(program)),
                &[layout],
            )
            .unwrap();
        fixture.attach_data(&input, 0, &[0.0, 0.5_f32]);
        fixture.bind_vertex_array(Some(array));
        assert_point_color(fixture, program, 1, [0.5; 4]);
        fixture.bind_vertex_array(None);
    }
}
