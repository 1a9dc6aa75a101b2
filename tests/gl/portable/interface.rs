//! Matching of fields to vertex inputs: the values that the shader receives, the rejected cases,
//! and that applying the help text fixes them.

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use vertex_runtime::MismatchKind::{self, Ambiguous, Misplaced, Unfed, WrongSize, WrongType};
use vertex_runtime::{Error, Layout, VertexField, VertexLayout};

use super::feedback::{ShaderRead, create_reads};
use super::fixture::{Fixture, TestBackend};
use super::shaders::{collect_mismatches, create_input_program};

/// Declares a `Pod` vertex struct that can be uploaded.
macro_rules! declare_vertex {
    ($(#[$option:meta])* $visibility:vis $name:ident { $($fields:tt)* }) => {
        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, vertex_runtime::VertexLayout)]
        #[repr(C)]
        $(#[$option])*
        $visibility struct $name { $($fields)* }
    };
}
pub(crate) use declare_vertex;

type F2 = [f32; 2];
type F3 = [f32; 3];
type F4 = [f32; 4];

declare_vertex!(Textured { pos: F2, uv: F2 });
declare_vertex!(Lit { pos: F3, normal: F3, uv: F2 });

/// Returns a vertex whose floats are 1, 2, 3 and so on.
fn create_sequential_vertex<V: Pod>() -> V {
    let floats: Vec<_> = (1..=size_of::<V>() / 4).map(|number| number as f32).collect();
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&floats))
}

/// Returns the values of `expressions` in a shader that reads `vertex` through a `VertexArray`.
fn capture_inputs<V: VertexLayout + Pod, B: TestBackend>(
    fixture: &Fixture<'_, B>,
    vertex: V,
    declarations: &str,
    expressions: &[(&str, &str)],
) -> Vec<f64> {
    let reads = create_reads(expressions);
    let program = fixture.get_probe_program(declarations, &reads);
    let array = fixture.create_typed_array(program, fixture.upload_typed(&[vertex])).unwrap();
    assert_eq!(unsafe { array.check(fixture.gl, B::convert_program(program)) }, Ok(()));
    fixture.capture_typed_array(&array, (program, &reads), (1, 1)).concat()
}

/// Asserts that `VertexArray` and `check` both reject the last of `inputs`, that the `VertexArray`
/// error has `kind` and contains `help`, and that GL state is unchanged.
#[track_caller]
fn assert_rejected<V: VertexLayout + Pod, B: TestBackend>(
    fixture: &Fixture<'_, B>,
    inputs: &[&str],
    kind: MismatchKind,
    help: &str,
) {
    let (program, buffer) =
        (create_input_program(fixture, inputs), fixture.upload_typed(&[V::zeroed()]));
    let (bound, _) = fixture.create_array(&[f32::LAYOUT.per_vertex()]).unwrap();
    fixture.bind_vertex_array(Some(bound));
    let before = fixture.snapshot_state();
    let error = fixture.create_typed_array(program, buffer).unwrap_err();
    assert_eq!(fixture.snapshot_state(), before);
    assert!(error.to_string().contains(help), "{error}");
    let kinds: Vec<_> =
        collect_mismatches(Err(error)).into_iter().map(|(_, _, kind)| kind).collect();
    assert_eq!(kinds, [kind]);
    assert!(unsafe { V::LAYOUT.check(fixture.gl, B::convert_program(program)) }.is_err());
}

pub(crate) fn matches_each_input_to_its_field<B: TestBackend>(fixture: &Fixture<'_, B>) {
    declare_vertex!(Extra { pos: F2, uv: F2, extra: F2 });
    let in_order = "in vec2 pos; in vec2 uv; in vec2 extra;";
    assert_eq!(
        capture_inputs(
            fixture,
            create_sequential_vertex::<Extra>(),
            in_order,
            &[("pos", "vec2"), ("extra", "vec2")]
        ),
        [1.0, 2.0, 5.0, 6.0]
    );

    declare_vertex!(Matrix { pos: F2, m: [F2; 2] });
    let all = [("pos", "vec2"), ("m[0]", "vec2"), ("m[1]", "vec2")];
    assert_eq!(
        capture_inputs(
            fixture,
            create_sequential_vertex::<Matrix>(),
            "in vec2 pos; in mat2 m;",
            &all
        ),
        [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]
    );

    let both = [("a_pos", "vec2"), ("a_uv", "vec2")];
    assert_eq!(
        capture_inputs(
            fixture,
            create_sequential_vertex::<Textured>(),
            "in vec2 a_uv; in vec2 a_pos;",
            &both
        ),
        [1.0, 2.0, 3.0, 4.0]
    );
    let swapped =
        B::convert_program(create_input_program(fixture, &["0 vec2 a_uv", "1 vec2 a_pos"]));
    assert_eq!(
        collect_mismatches(unsafe { Textured::LAYOUT.check(fixture.gl, swapped) }),
        [("a_uv".into(), 0, Misplaced), ("a_pos".into(), 1, Misplaced)]
    );

    // GL supplies defaults for missing components, and an input may read fewer components than the
    // field has.
    let resized = [("pos", "vec4"), ("uv", "float")];
    assert_eq!(
        capture_inputs(
            fixture,
            create_sequential_vertex::<Textured>(),
            "in vec4 pos; in float uv;",
            &resized
        ),
        [1.0, 2.0, 0.0, 1.0, 3.0]
    );
}

pub(crate) fn does_not_match_by_field_order<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let help = "to use field `uv` of buffer 0, add `#[vertex(name = \"aTexCoord\")]`";
    assert_rejected::<Lit, B>(fixture, &["0 vec3 aPos", "1 vec2 aTexCoord"], Unfed, help);
    declare_vertex!(Renamed {
        pos: F3,
        normal: F3,
        #[vertex(name = "aTexCoord")]
        uv: F2
    });
    let declaration = "layout(location = 1) in vec2 aTexCoord;";
    assert_eq!(
        capture_inputs(
            fixture,
            create_sequential_vertex::<Renamed>(),
            declaration,
            &[("aTexCoord", "vec2")]
        ),
        [7.0, 8.0]
    );

    assert_rejected::<Lit, B>(
        fixture,
        &["vec2 v_uv"],
        Unfed,
        "or `#[vertex(prefix = \"v_\")]` to the struct",
    );
    declare_vertex!(
        #[vertex(prefix = "v_")]
        Prefixed { pos: F3, normal: F3, uv: F2 }
    );
    assert_eq!(
        capture_inputs(
            fixture,
            create_sequential_vertex::<Prefixed>(),
            "in vec2 v_uv;",
            &[("v_uv", "vec2")]
        ),
        [7.0, 8.0]
    );

    assert_rejected::<Lit, B>(
        fixture,
        &["float first"],
        Unfed,
        "to use an existing field, rename that field",
    );
    // A field is suggested only for the input that is strictly most similar to it.
    let count_suggestions = |inputs: &[&str]| {
        let error = fixture
            .create_typed_array(
                create_input_program(fixture, inputs),
                fixture.upload_typed(&[Lit::zeroed()]),
            )
            .unwrap_err();
        error.to_string().matches("to use field `uv`").count()
    };
    assert_eq!(count_suggestions(&["vec3 pos", "vec3 normal", "vec2 first", "vec2 second"]), 0);
    assert_eq!(count_suggestions(&["vec3 pos", "vec3 normal", "vec2 first", "uint second"]), 1);

    assert_rejected::<Textured, B>(
        fixture,
        &["0 vec2 pos", "1 vec3 normal"],
        Unfed,
        "add a field or a buffer",
    );
    assert_rejected::<Textured, B>(
        fixture,
        &["vec2 uv", "vec2 a_uv"],
        Ambiguous,
        "both match field `uv`",
    );
    declare_vertex!(Model { model: [F4; 4] });
    assert_rejected::<Model, B>(fixture, &["1 vec4 color"], Unfed, "has no matching field");

    // If the linker removes `vNormal`, it assigns `vTexCoord` to location 1, the location of
    // `normal`.
    declare_vertex!(Explicit {
        #[vertex(location = 0)]
        pos: F3,
        #[vertex(location = 1)]
        normal: F3,
        #[vertex(location = 2)]
        uv: F2
    });
    let moved = create_input_program(fixture, &["0 vec3 vPosition", "1 vec2 vTexCoord"]);
    assert!(
        fixture.create_typed_array(moved, fixture.upload_typed(&[Explicit::zeroed()])).is_err()
    );
    assert_eq!(
        collect_mismatches(unsafe {
            Explicit::LAYOUT.check(fixture.gl, B::convert_program(moved))
        }),
        [("vTexCoord".into(), 1, Unfed)]
    );
}

pub(crate) fn rejects_size_mismatches_with_valid_help<B: TestBackend>(fixture: &Fixture<'_, B>) {
    declare_vertex!(Tinted { model: [F3; 3], tint: F4 });
    assert_rejected::<Tinted, B>(fixture, &["0 mat4 a_model"], WrongSize, "declare it as `mat3`");
    declare_vertex!(Affine { model: [F3; 4] });
    assert_rejected::<Affine, B>(fixture, &["0 mat4 model"], WrongSize, "declare it as `mat4x3`");
    assert_rejected::<Affine, B>(fixture, &["0 mat3x4 model"], WrongSize, "declare it as `mat4x3`");
    assert_eq!(
        capture_inputs(
            fixture,
            create_sequential_vertex::<Affine>(),
            "in mat4x3 model;",
            &[("model[3]", "vec3")]
        ),
        [10.0, 11.0, 12.0]
    );

    declare_vertex!(Word { color: u32 });
    declare_vertex!(NormalizedWord {
        #[vertex(normalized)]
        color: u32
    });
    declare_vertex!(Bytes {
        #[vertex(as = [u8; 4], normalized)]
        color: u32
    });
    let help = "`#[vertex(as = [u8; 4], normalized)]`";
    assert_rejected::<Word, B>(fixture, &["0 vec4 color"], WrongType, help);
    assert_rejected::<NormalizedWord, B>(fixture, &["0 vec4 color"], WrongSize, help);
    let red = Bytes { color: u32::from_ne_bytes([255, 0, 0, 255]) };
    assert_eq!(
        capture_inputs(fixture, red, "in vec4 color;", &[("color", "vec4")]),
        [1.0, 0.0, 0.0, 1.0]
    );

    #[derive(Clone, Copy, Pod, Zeroable, VertexField, VertexLayout)]
    #[repr(C)]
    struct Point {
        x: f32,
        y: f32,
        z: f32,
    }
    declare_vertex!(Flattened {
        #[vertex(flatten)]
        pos: Point
    });
    declare_vertex!(Whole { pos: Point });
    assert_rejected::<Flattened, B>(fixture, &["0 vec3 pos"], Unfed, "`#[derive(VertexField)]`");
    assert_eq!(
        capture_inputs(
            fixture,
            create_sequential_vertex::<Whole>(),
            "in vec3 pos;",
            &[("pos", "vec3")]
        ),
        [1.0, 2.0, 3.0]
    );
    assert_rejected::<Point, B>(fixture, &["0 vec2 x"], WrongSize, "with `join`");
    declare_vertex!(Joined {
        x: f32,
        #[vertex(join)]
        y: f32
    });
    assert_eq!(
        capture_inputs(
            fixture,
            create_sequential_vertex::<Joined>(),
            "in vec2 x;",
            &[("x", "vec2")]
        ),
        [1.0, 2.0]
    );

    declare_vertex!(Id { id: u32 });
    declare_vertex!(CastId {
        #[vertex(cast)]
        id: u32
    });
    assert_rejected::<Id, B>(
        fixture,
        &["0 float id"],
        WrongType,
        "declare it as `uint`, or add `cast`",
    );
    assert_eq!(capture_inputs(fixture, Id { id: 7 }, "in uint id;", &[("id", "uint")]), [7.0]);
    assert_eq!(
        capture_inputs(fixture, CastId { id: 7 }, "in float id;", &[("id", "float")]),
        [7.0]
    );
}

pub(crate) fn check_accepts_explicit_locations<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let check_inputs = |layout, inputs: &[&str]| {
        collect_mismatches(unsafe {
            fixture
                .create_setup()
                .check(B::convert_program(create_input_program(fixture, inputs)), [layout])
        })
    };
    declare_vertex!(Model {
        #[vertex(location = 4)]
        model: [F4; 4],
        tint: F4
    });
    let model = Model::LAYOUT.per_vertex();
    assert_eq!(check_inputs(model, &["4 vec4 m0", "5 vec4 m1", "6 vec4 m2", "7 vec4 m3"]), []);
    assert_eq!(check_inputs(model, &["8 vec4 color"]), [("color".into(), 8, Unfed)]);

    declare_vertex!(Outer {
        weight: F4,
        #[vertex(flatten)]
        inner: Model
    });
    assert_eq!(check_inputs(Outer::LAYOUT.per_vertex(), &["7 vec4 m3"]), []);
    assert_eq!(
        check_inputs(Outer::LAYOUT.per_vertex(), &["8 vec4 color"]),
        [("color".into(), 8, Unfed)]
    );

    declare_vertex!(Columns { c0: F2, c1: F2, id: u32 });
    let columns = Columns::LAYOUT.per_vertex();
    assert_eq!(check_inputs(columns.start_at(3), &["3 mat2 m"]), []);
    assert_eq!(check_inputs(columns.start_at(3), &["3 mat3x2 m"]), [("m".into(), 5, WrongType)]);
    assert_eq!(
        check_inputs(columns.start_at(3), &["4 vec2 second"]),
        [("second".into(), 4, Unfed)]
    );
    assert_eq!(check_inputs(columns, &["0 mat2 m"]), [("m".into(), 0, Unfed)]);

    // The suggested type is valid GLSL and passes the check.
    declare_vertex!(Scalars { a: f32, b: f32 });
    let scalars = Scalars::LAYOUT.per_vertex();
    for (layout, suggested) in [(columns.start_at(3), "mat2"), (scalars.start_at(3), "float")] {
        let too_many_rows = B::convert_program(create_input_program(fixture, &["3 mat2x3 m"]));
        let error =
            unsafe { fixture.create_setup().check(too_many_rows, layout) }.unwrap_err().to_string();
        assert!(error.contains(&format!("declare it as `{suggested}`")), "{error}");
        assert_eq!(check_inputs(layout, &[&format!("3 {suggested} m")]), []);
    }

    let constant = B::convert_program(create_input_program(fixture, &["4 vec4 fog"]));
    let result = unsafe { fixture.create_setup().constant_inputs(&["fog"]).check(constant, model) };
    assert_eq!(collect_mismatches(result), [("fog".into(), 4, Misplaced)]);
}

pub(crate) fn matches_arrays_of_arrays<B: TestBackend>(fixture: &Fixture<'_, B>) {
    declare_vertex!(Weights { w: [[F4; 2]; 2] });
    declare_vertex!(Bones { bones: [[F3; 3]; 2] });
    // GLSL ES has no array inputs, and arrays of arrays require GLSL 430.
    if fixture.supports_feature([43, 99, 99], &[]) {
        let corners = [
            ("w[0][0].x", "float"),
            ("w[0][1].x", "float"),
            ("w[1][0].x", "float"),
            ("w[1][1].w", "float"),
        ];
        assert_eq!(
            capture_inputs(
                fixture,
                create_sequential_vertex::<Weights>(),
                "layout(location = 3) in vec4 w[2][2];",
                &corners
            ),
            [1.0, 5.0, 9.0, 16.0]
        );
    }
    declare_vertex!(Rows { rows: [F2; 6] });
    assert_eq!(
        capture_inputs(
            fixture,
            create_sequential_vertex::<Rows>(),
            "in mat3x2 rows;",
            &[("rows[2]", "vec2")]
        ),
        [5.0, 6.0]
    );
    assert_rejected::<Weights, B>(fixture, &["0 mat4 w"], WrongSize, "declare it as `mat2x4[2]`");
    if fixture.supports_feature([43, 99, 99], &[]) {
        let reads = create_reads(&[("(bones[0][0].x + bones[1][1].x + bones[2][1].x)", "float")]);
        let transposed = fixture.get_probe_program("in vec3 bones[3][2];", &reads);
        let result = fixture
            .create_typed_array(transposed, fixture.upload_typed(&[Bones::zeroed()]))
            .map(drop);
        assert!(matches!(collect_mismatches(result)[..], [(_, _, WrongSize)]));
    }
    if fixture.is_desktop() {
        assert_rejected::<Bones, B>(
            fixture,
            &["0 mat2 bones[2]"],
            WrongSize,
            "declare it as `mat3[2]`",
        );
    }
    assert_eq!(
        capture_inputs(
            fixture,
            create_sequential_vertex::<Bones>(),
            "in mat3 bones;",
            &[("bones[2]", "vec3")]
        ),
        [7.0, 8.0, 9.0]
    );
}

pub(crate) fn buffer_limit_excludes_unused_buffers<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let names: Vec<_> = (0..20).map(|index| format!("target{index}")).collect();
    let layouts: Vec<_> = names.iter().map(|name| Layout::of::<f32>(name).unwrap()).collect();
    let layouts: Vec<_> = layouts.iter().map(Layout::per_vertex).collect();
    let reads = create_reads(&[("target1", "float"), ("target19", "float")]);
    let program = fixture.get_probe_program("in float target19; in float target1;", &reads);
    let (array, input) = fixture
        .create_array_with(
            fixture.create_setup().locations_from(B::convert_program(program)),
            &layouts,
        )
        .unwrap();
    (0..20).for_each(|index| fixture.attach_data(&input, index, &[index as f32]));
    assert_eq!(fixture.capture_vertices(array, (program, &reads), 1), [[1.0, 19.0]]);

    let buffer = B::convert_buffer(fixture.upload_buffer(&[0_f32]));
    assert_eq!(
        unsafe { input.attach_at(fixture.gl, 20, buffer, 0) },
        Err(Error::NoSuchBuffer { index: 20, count: 20 })
    );
    assert_eq!(
        unsafe { input.attach(fixture.gl, buffer) },
        Err(Error::BufferCount { buffers: 1, layouts: 20 })
    );
    assert_eq!(fixture.capture_vertices(array, (program, &reads), 1), [[1.0, 19.0]]);
}

/// Returns `name` in a random naming convention that the matcher accepts.
fn randomize_naming_convention(name: &str, rng: &mut Rng) -> String {
    let capitalize = |word: &str| word[..1].to_uppercase() + &word[1..];
    let pascal: String = name.split('_').map(capitalize).collect();
    match rng.u8(..8) {
        0 => name.into(),
        1 => name.to_uppercase(),
        2 => name.replace('_', ""),
        3 => pascal,
        4 => format!("a_{name}"),
        5 => format!("a{pascal}"),
        6 => format!("in{pascal}"),
        _ => format!("IN_{}", name.to_uppercase()),
    }
}

pub(crate) fn matches_inputs_in_any_order_and_naming_convention<B: TestBackend>(
    fixture: &Fixture<'_, B>,
) {
    declare_vertex!(Vertex {
        position: F3,
        tex_coord: F2,
        alpha: f32,
        index: F2,
        ambient_light: F3
    });
    declare_vertex!(Instance { model: [F2; 2], base_color: F4, inset: F2 });
    // Each field's buffer index, name, GLSL type, first float index and subscript.
    let fields = [
        (0, "position", "vec3", 0, ""),
        (0, "tex_coord", "vec2", 3, ""),
        (0, "alpha", "float", 5, ""),
        (0, "index", "vec2", 6, ""),
        (0, "ambient_light", "vec3", 8, ""),
        (1, "model", "mat2", 2, "[1]"),
        (1, "base_color", "vec4", 4, ""),
        (1, "inset", "vec2", 8, ""),
    ];
    let floats_per_element = [size_of::<Vertex>() / 4, size_of::<Instance>() / 4];
    let get_value =
        |set: usize, buffer: usize, float: usize| (1000 * set + 100 * buffer + float) as f32;
    let generate_data = |set, buffer: usize| {
        Vec::from_iter(
            (0..4 * floats_per_element[buffer]).map(|float| get_value(set, buffer, float)),
        )
    };
    // Each view starts one element into its buffer.
    let sets = [0, 1, 2].map(|set| {
        let vertices = fixture.upload_typed::<Vertex>(bytemuck::cast_slice(&generate_data(set, 0)));
        let instances =
            fixture.upload_typed::<Instance>(bytemuck::cast_slice(&generate_data(set, 1)));
        (vertices.slice(1..).unwrap(), instances.slice(1..3).unwrap())
    });

    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let mut fields = fields.to_vec();
        rng.shuffle(&mut fields);
        fields.truncate(rng.usize(1..=8));
        let (mut declarations, mut reads, mut expected) = (String::new(), Vec::new(), Vec::new());
        for (index, (buffer, name, glsl_type, first, column)) in fields.into_iter().enumerate() {
            let name = randomize_naming_convention(name, rng);
            let location = if seed % 3 == 0 {
                format!("layout(location = {}) ", 2 * index)
            } else {
                String::new()
            };
            declarations += &format!("{location}in {glsl_type} {name};\n");
            // Some inputs stay unused, so that the linker removes them.
            if index == 0 || rng.u8(..4) != 0 {
                let read = ShaderRead(name + column, glsl_type.replace("mat", "vec"));
                expected
                    .extend((first..first + read.count_components()).map(|float| (buffer, float)));
                reads.push(read);
            }
        }
        let program = fixture.get_probe_program(&declarations, &reads);
        let verify_array = |array: &_, set| {
            for (invocation, actual) in fixture
                .capture_typed_array(array, (program, &reads), (3, 2))
                .into_iter()
                .enumerate()
            {
                let elements = [1 + invocation % 3, 1 + invocation / 3];
                let expected = expected.iter().map(|&(buffer, float): &(usize, usize)| {
                    f64::from(get_value(
                        set,
                        buffer,
                        elements[buffer] * floats_per_element[buffer] + float,
                    ))
                });
                assert_eq!(actual, expected.collect::<Vec<_>>(), "seed {seed}:\n{declarations}");
            }
        };
        let mut array =
            fixture.create_typed_array(program, (sets[0].0, sets[0].1.per_instance())).unwrap();
        verify_array(&array, 0);
        unsafe { array.attach(fixture.gl, sets[1]).unwrap() };
        let second = unsafe { array.duplicate(fixture.gl, sets[2]).unwrap() };
        verify_array(&array, 1);
        verify_array(&second, 2);
    }
}

pub(crate) fn explicit_locations_do_not_hide_swapped_inputs<B: TestBackend>(
    fixture: &Fixture<'_, B>,
) {
    declare_vertex!(Vertex {
        #[vertex(location = 0)]
        pos: F3,
        #[vertex(location = 1)]
        normal: F3
    });
    let program = B::convert_program(create_input_program(
        fixture,
        &["0 vec3 vertexNormal", "1 vec3 vertexPosition"],
    ));
    let vertices = fixture.upload_typed(&[Vertex::zeroed()]);
    let errors = unsafe {
        [
            fixture.create_setup().shared_vertex_array(program, vertices).unwrap_err(),
            Vertex::LAYOUT.check(fixture.gl, program).unwrap_err(),
        ]
    };
    for error in errors.map(|error| error.to_string()) {
        assert!(error.contains("`vertexNormal`") && error.contains("`normal`"), "{error}");
    }
}

pub(crate) fn rejects_integer_input_with_more_components<B: TestBackend>(fixture: &Fixture<'_, B>) {
    declare_vertex!(Vertex { joints: [u32; 3] });
    assert_rejected::<Vertex, B>(fixture, &["uvec4 joints"], WrongSize, "uvec3");
}
