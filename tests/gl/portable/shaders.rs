//! Checks programs against layouts: each kind of mismatch, and each permitted difference.

use vertex_runtime::MismatchKind::{self, Misplaced, Unfed, WideDouble, WrongSize, WrongType};
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{Error, VertexLayout};

use super::arrays::Vertex;
use super::feedback::create_reads;
use super::fixture::{Driver, Fixture, TestBackend};

#[derive(VertexLayout)]
#[repr(C)]
struct Mesh {
    pos: [f32; 3],
    uv: [f32; 2],
    id: u32,
    bone: i32,
    #[vertex(location = 4)]
    model: [[f32; 4]; 3],
}

/// Returns a program in which each of `inputs` is active. An input is `location type name` or `type
/// name`.
pub(crate) fn create_input_program(driver: &Driver, inputs: &[&str]) -> glow::Program {
    let (mut declarations, mut sum) =
        (String::new(), "float(gl_VertexID + gl_InstanceID)".to_owned());
    for input in inputs {
        let words: Vec<_> = input.split(' ').collect();
        let [location @ .., glsl_type, name] = &words[..] else { panic!("{input}") };
        location
            .iter()
            .for_each(|location| declarations += &format!("layout(location = {location}) "));
        declarations += &format!("in {glsl_type} {name};\n");

        let elements = match name.strip_suffix(']').and_then(|name| name.split_once('[')) {
            Some((name, len)) => {
                (0..len.parse().unwrap()).map(|index: u32| format!("{name}[{index}]")).collect()
            }
            None => vec![name.to_string()],
        };
        let columns =
            glsl_type.split_once("mat").map(|(_, size)| size[..1].parse::<u32>().unwrap());
        for element in elements {
            match columns {
                Some(columns) => {
                    (0..columns).for_each(|column| sum += &format!(" + float({element}[{column}])"))
                }
                None => sum += &format!(" + float({element})"),
            }
        }
    }
    driver.get_probe_program(&declarations, &create_reads(&[(&format!("({sum})"), "float")]))
}

pub(crate) fn collect_mismatches(result: Result<(), Error>) -> Vec<(String, u32, MismatchKind)> {
    match result {
        Ok(()) => Vec::new(),
        Err(Error::Shader(mismatch_list)) => mismatch_list
            .iter()
            .map(|mismatch| (mismatch.input().into(), mismatch.location(), mismatch.kind()))
            .collect(),
        Err(error) => panic!("{error}"),
    }
}

fn check_inputs<V: VertexLayout, B: TestBackend>(
    fixture: &Fixture<'_, B>,
    inputs: &[&str],
) -> Vec<(String, u32, MismatchKind)> {
    collect_mismatches(unsafe {
        V::LAYOUT.check(fixture.gl, B::convert_program(create_input_program(fixture, inputs)))
    })
}

pub(crate) fn accepts_compatible_inputs<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let shaders: [&[&str]; 6] = [
        &["0 vec3 pos", "1 vec2 uv", "2 uint id", "3 int bone", "4 mat3x4 model"],
        &[],
        &["1 vec2 uv"],
        &["0 vec4 pos", "1 float uv", "4 mat2 model"],
        &["0 vec3 a_pos", "4 vec4 row0", "5 vec4 row1", "6 vec4 row2"],
        &["4 mat2x4 rows", "6 vec4 last"],
    ];
    for inputs in shaders {
        assert_eq!(check_inputs::<Mesh, B>(fixture, inputs), [], "{inputs:?}");
    }

    let tinted = B::convert_program(create_input_program(
        fixture,
        &["0 vec3 pos", "9 vec4 tint", "10 vec4 fog"],
    ));
    let check_with_constants = |constants| {
        collect_mismatches(unsafe {
            fixture
                .create_setup()
                .constant_inputs(constants)
                .check(tinted, [Mesh::LAYOUT.per_vertex()])
        })
    };
    assert_eq!(check_with_constants(&["tint", "fog"]), []);
    assert_eq!(check_with_constants(&["tint", "pos"]), [("fog".into(), 10, Unfed)]);

    let shadowed = B::convert_program(create_input_program(fixture, &["1 float fog"]));
    let result = unsafe {
        fixture
            .create_setup()
            .constant_inputs(&["fog"])
            .check(shadowed, [Mesh::LAYOUT.per_vertex()])
    };
    assert_eq!(collect_mismatches(result), [("fog".into(), 1, Misplaced)]);
}

pub(crate) fn reports_all_mismatches_in_one_error<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let inputs = [
        "0 vec2 uv",
        "1 ivec2 cell",
        "2 float id",
        "3 uint bone",
        "4 mat4 model",
        "9 vec3 normal",
        "10 vec3 pos",
    ];
    let error = unsafe {
        Mesh::LAYOUT.check(fixture.gl, B::convert_program(create_input_program(fixture, &inputs)))
    }
    .unwrap_err();
    let expected = [
        "the shader does not match the vertex layout:",
        "vertex input `uv` is at location 0, which contains field `pos` of buffer 0, but field `uv` of buffer 0 \
         is at location 1; declare it with `layout(location = 1)`, or use `VertexArray::new` or `Setup::locations_from`",
        "vertex input `cell` has no matching field; add a field or a buffer for it; if it requires no \
         buffer, list it in `Setup::constant_inputs`",
        "vertex input `id` has type `float`, but field `id` of buffer 0 provides `uint`; declare it as \
         `uint`, or add `cast` or `normalized` to the field",
        "vertex input `bone` has type `uint`, but field `bone` of buffer 0 provides `int`; declare it as \
         `int`, or store unsigned integers in the mode `integer`",
        "vertex input `model` has type `mat4`, but field `model` of buffer 0 provides `mat3x4`; declare \
         it as `mat3x4`, or change the field to the input's size",
        "vertex input `normal` has no matching field; add a field or a buffer for it; if it requires no \
         buffer, list it in `Setup::constant_inputs`",
        "vertex input `pos` is at location 10, which has no attribute, but field `pos` of buffer 0 is at \
         location 0; declare it with `layout(location = 0)`, or use `VertexArray::new` or `Setup::locations_from`",
    ];
    assert_eq!(error.to_string(), expected.join("\n- "));
    let kinds: Vec<_> =
        collect_mismatches(Err(error)).into_iter().map(|(_, _, kind)| kind).collect();
    assert_eq!(kinds, [Misplaced, Unfed, WrongType, WrongType, Unfed, Unfed, Unfed]);

    // The locations of the second buffer start after those of the first, not at 0.
    let layouts = [<[f32; 3]>::LAYOUT.per_vertex(), Vertex::LAYOUT.per_instance()];
    let shifted = B::convert_program(create_input_program(fixture, &["0 vec3 pos", "2 vec2 uv"]));
    assert_eq!(
        collect_mismatches(unsafe { fixture.create_setup().check(shifted, layouts) }),
        [("pos".into(), 0, Misplaced)]
    );
}

pub(crate) fn rejects_mismatched_double_inputs<B: TestBackend>(fixture: &Fixture<'_, B>) {
    #[derive(VertexLayout)]
    #[repr(C)]
    struct Precise {
        a: [f64; 4],
        b: [f64; 2],
        #[vertex(cast)]
        c: f64,
    }

    assert_eq!(
        check_inputs::<Precise, B>(fixture, &["0 vec4 a", "2 float c"]),
        [("a".into(), 0, WrongType)]
    );
    if fixture.supports_doubles() {
        assert_eq!(check_inputs::<Precise, B>(fixture, &["0 dvec4 a", "1 double b"]), []);
        assert_eq!(
            check_inputs::<Precise, B>(fixture, &["1 dvec3 b", "2 double c"]),
            [("b".into(), 1, WideDouble), ("c".into(), 2, WrongType)],
        );
        let wide = B::convert_program(create_input_program(fixture, &["1 dvec3 b"]));
        let error = unsafe { Precise::LAYOUT.check(fixture.gl, wide) }.unwrap_err().to_string();
        assert!(error.contains("declare it as `dvec2`, or widen the field"), "{error}");
    }
}

pub(crate) fn checks_every_location_of_arrays_and_matrices<B: TestBackend>(
    fixture: &Fixture<'_, B>,
) {
    assert_eq!(check_inputs::<Mesh, B>(fixture, &["1 mat2 wide"]), [("wide".into(), 1, Unfed)]);
    assert_eq!(check_inputs::<Mesh, B>(fixture, &["5 mat3x4 late"]), [("late".into(), 7, Unfed)]);
    assert_eq!(check_inputs::<Mesh, B>(fixture, &["5 vec3 narrow"]), [("narrow".into(), 5, Unfed)]);
    assert_eq!(check_inputs::<Mesh, B>(fixture, &["2 uvec4 id"]), [("id".into(), 2, WrongSize)]);
    assert_eq!(
        check_inputs::<Mesh, B>(fixture, &["5 ivec4 column"]),
        [("column".into(), 5, WrongType)]
    );
    assert_eq!(
        check_inputs::<Mesh, B>(fixture, &["5 mat2 model"]),
        [("model".into(), 5, Misplaced)]
    );
    assert_eq!(check_inputs::<Mesh, B>(fixture, &["0 mat2 pos"]), [("pos".into(), 1, Misplaced)]);
    assert_eq!(check_inputs::<Mesh, B>(fixture, &["8 mat4 bones"]), [("bones".into(), 8, Unfed)]);
    // GLSL ES has no array inputs.
    if fixture.is_desktop() {
        assert_eq!(check_inputs::<Mesh, B>(fixture, &["4 vec4 model[3]"]), []);
        assert_eq!(
            check_inputs::<Mesh, B>(fixture, &["4 uvec4 model[3]"]),
            [("model".into(), 4, WrongType)]
        );
        assert_eq!(
            check_inputs::<Mesh, B>(fixture, &["4 mat2 model[2]"]),
            [("model".into(), 7, Unfed)]
        );
    }
}

pub(crate) fn rejects_unlinked_programs<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let never_linked =
        fixture.create_unlinked_probe("in float x;", &create_reads(&[("x", "float")]));
    let failed = unsafe { fixture.glow.create_program().unwrap() };
    unsafe { fixture.glow.link_program(failed) };
    for program in [never_linked, failed].map(B::convert_program) {
        assert_eq!(unsafe { Mesh::LAYOUT.check(fixture.gl, program) }, Err(Error::NotLinked));
        assert_eq!(
            fixture.expect_setup_error(
                fixture.create_setup().locations_from(program),
                &[Mesh::LAYOUT.per_vertex()]
            ),
            Error::NotLinked
        );
    }
}

pub(crate) fn resolves_locations_by_name<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let layouts = [Mesh::LAYOUT.per_vertex()];
    let create_program_setup = |inputs: &[&str]| {
        fixture
            .create_setup()
            .locations_from(B::convert_program(create_input_program(fixture, inputs)))
    };

    // `model` has three columns, but the third would overlap the location of `uv`.
    let setup = create_program_setup(&["7 mat2 model", "9 vec2 uv", "3 vec4 tint"])
        .constant_inputs(&["tint"]);
    assert_eq!(
        fixture.get_enabled_attributes(fixture.create_array_with(setup, &layouts).unwrap().0),
        [(7, 0), (8, 0), (9, 0)]
    );

    let error =
        fixture.expect_setup_error(create_program_setup(&["0 vec3 poss", "1 float id"]), &layouts);
    assert_eq!(
        collect_mismatches(Err(error)),
        [("poss".into(), 0, Unfed), ("id".into(), 1, WrongType)]
    );
}

pub(crate) fn binds_locations_before_linking<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let layouts = [u32::LAYOUT.per_instance().start_at(9), Mesh::LAYOUT.per_vertex().start_at(0)];
    let reads = create_reads(&[("model[2]", "vec4"), ("uv", "vec2"), ("value", "uint")]);
    let program =
        fixture.create_unlinked_probe("in mat3x4 model; in vec2 uv; in uint value;", &reads);
    unsafe { fixture.create_setup().bind_locations(B::convert_program(program), layouts).unwrap() };
    fixture.link_program(program);
    let locations = ["value", "uv", "model"]
        .map(|name| unsafe { fixture.glow.get_attrib_location(program, name) });
    assert_eq!(locations, [Some(9), Some(1), Some(4)]);
    assert_eq!(
        unsafe { fixture.create_setup().check(B::convert_program(program), layouts) },
        Ok(())
    );

    let moved = [u32::LAYOUT.per_instance().start_at(12), layouts[1]];
    let link_and_get_location =
        || unsafe { fixture.glow.get_attrib_location(fixture.link_program(program), "value") };
    let result =
        unsafe { fixture.create_setup().bind_locations(B::convert_program(program), moved) };
    assert_eq!((result, link_and_get_location()), (Err(Error::AlreadyLinked), Some(9)));
    unsafe { fixture.create_setup().rebind_locations(B::convert_program(program), moved).unwrap() };
    assert_eq!(link_and_get_location(), Some(12));

    #[derive(VertexLayout)]
    #[repr(C)]
    struct Reserved {
        gl_pos: f32,
    }
    let expect_bind_error = |layout| unsafe {
        fixture.create_setup().bind_locations(B::convert_program(program), [layout]).unwrap_err()
    };
    assert!(matches!(expect_bind_error(Reserved::LAYOUT.per_vertex()), Error::Undeclarable { .. }));
    assert!(matches!(
        expect_bind_error(f32::LAYOUT.per_vertex().start_at(200)),
        Error::OverLimit { .. }
    ));
}

pub(crate) fn duplicate_names_match_only_by_location<B: TestBackend>(fixture: &Fixture<'_, B>) {
    #[derive(VertexLayout)]
    #[repr(C)]
    struct Pose {
        pos: f32,
    }

    #[derive(VertexLayout)]
    #[repr(C)]
    struct Morph {
        #[vertex(flatten, location = 0)]
        from: Pose,
        #[vertex(flatten, location = 1)]
        to: Pose,
    }

    let layouts = [Morph::LAYOUT.per_vertex()];
    let reads = create_reads(&[("a", "float"), ("pos", "float")]);
    let probe = fixture.get_probe_program(
        "layout(location = 0) in float a; layout(location = 1) in float pos;",
        &reads,
    );
    let (array, input) = fixture.create_array(&layouts).unwrap();
    fixture.attach_data(&input, 0, &[1_f32, 2.0, 3.0, 4.0]);
    assert_eq!(fixture.capture_vertices(array, (probe, &reads), 2), [[1.0, 2.0], [3.0, 4.0]]);
    assert_eq!(check_inputs::<Morph, B>(fixture, &["0 float a", "1 float b"]), []);

    let error = fixture.expect_setup_error(
        fixture.create_setup().locations_from(B::convert_program(probe)),
        &layouts,
    );
    assert_eq!(
        error.to_string(),
        "field `from.pos` of buffer 0 and field `to.pos` of buffer 0 have the same GLSL name; \
         change one with `name`; if a struct is used twice, wrap one in a struct with `flatten` and \
         a `prefix`; for a buffer without a struct, use `named` or `Layout::of`",
    );
    assert_eq!(
        unsafe { Morph::LAYOUT.check(fixture.gl, B::convert_program(probe)) },
        Err(error.clone())
    );
    assert_eq!(
        unsafe { fixture.create_setup().bind_locations(B::convert_program(probe), layouts) },
        Err(error)
    );
}
