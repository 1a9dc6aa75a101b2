//! Layouts built at run time.

use fastrand::Rng;
use shared::recorder::Recorder;
use vertex_runtime::{Field, Glsl, GlslVersion, Layout, Mode, Scalar, Setup, Shape, VertexField};

use crate::derive_layout;

const VEC3: Shape = Shape::vector(Scalar::F32, 3);

fn expect_layout_error(stride: usize, fields: &[Field<'_>]) -> String {
    let error = Layout::new(stride, fields).unwrap_err();
    assert_eq!(format!("{error:?}"), error.to_string());
    error.to_string()
}

#[test]
fn equals_derived_layout() {
    let name = String::from("model");
    let color = Shape::vector(Scalar::U8, 4).with_mode(Mode::Normalized);
    let built = Layout::new(
        28,
        &[Field::new("color", 0, color), Field::new(&name, 4, VEC3.array(2, 12)).location(3)],
    );
    assert_eq!(
        &built.unwrap(),
        derive_layout!(#[vertex(normalized)] color: [u8; 4], #[vertex(location = 3)] model: [[f32; 3]; 2])
    );
}

#[test]
fn errors_match_derive_with_run_time_help() {
    let create_value_field = |shape| [Field::new("value", 0, shape)];
    let pos = Field::new("pos", 0, VEC3);
    let uv = Field::new("uv", 12, <[f32; 2]>::SHAPE);
    let create_byte_shape = |count| Shape::vector(Scalar::U8, count);
    let model = Field::new("model", 0, <[[f32; 4]; 4]>::SHAPE);
    let create_tag_field = |offset| Field::new("tag", offset, u8::SHAPE.with_mode(Mode::Integer));
    let cases = [
        ("type_no_components", expect_layout_error(4, &create_value_field(<[f32; 0]>::SHAPE))),
        ("type_five_components", expect_layout_error(20, &create_value_field(<[f32; 5]>::SHAPE))),
        ("type_flat_matrix", expect_layout_error(64, &create_value_field(<[f32; 16]>::SHAPE))),
        ("type_no_columns", expect_layout_error(4, &create_value_field(VEC3.array(0, 12)))),
        ("mode_missing", expect_layout_error(4, &[Field::new("color", 0, create_byte_shape(4))])),
        (
            "mode_missing_on_packed",
            expect_layout_error(
                4,
                &[Field::new("normal", 0, Shape::scalar(Scalar::Int2_10_10_10))],
            ),
        ),
        (
            "mode_normalized_on_floats",
            expect_layout_error(12, &[Field::new("pos", 0, VEC3.with_mode(Mode::Normalized))]),
        ),
        (
            "mode_integer_on_doubles",
            expect_layout_error(8, &[Field::new("pos", 0, f64::SHAPE.with_mode(Mode::Integer))]),
        ),
        (
            "mode_bgra_on_three_bytes",
            expect_layout_error(
                3,
                &[Field::new("color", 0, create_byte_shape(3).with_mode(Mode::Bgra))],
            ),
        ),
        ("location_overlap", expect_layout_error(20, &[pos, uv.location(0)])),
        ("location_near_u32_max", expect_layout_error(64, &[model.location(u32::MAX - 1)])),
        (
            "misaligned_offset",
            expect_layout_error(5, &[create_tag_field(0), Field::new("b", 1, f32::SHAPE)]),
        ),
        (
            "misaligned_stride",
            expect_layout_error(5, &[Field::new("a", 0, f32::SHAPE), create_tag_field(4)]),
        ),
        (
            "too_many_attributes",
            expect_layout_error(
                384,
                &[Field::new("bones", 0, VEC3.array(32, 12)), Field::new("extra", 0, VEC3)],
            ),
        ),
    ];
    for (case, message) in cases {
        let path =
            format!("{}/tests/compile-errors/cases/{case}.stderr", env!("CARGO_MANIFEST_DIR"));
        let compiled = std::fs::read_to_string(path).unwrap();
        let derived = compiled.lines().next().unwrap().split_once("panicked: ").unwrap().1;
        assert_eq!(derived.split([';', ':']).next(), message.split([';', ':']).next());
        for option in ["`packed`", "`as", "`join`", "`skip`", "#[vertex"] {
            assert!(!message.contains(option), "{message}");
        }
    }
}

#[test]
fn reports_errors_specific_to_run_time_layouts() {
    let expect_field_error =
        |stride, offset, shape| expect_layout_error(stride, &[Field::new("a", offset, shape)]);
    let exceeds_stride = "which exceeds stride 12; decrease the offset or increase the stride; to read the next \
                vertex, attach the buffer a second time at an offset of one stride";
    assert_eq!(expect_layout_error(4, &[]), "a layout requires at least one field");
    assert_eq!(
        expect_field_error(12, 4, VEC3),
        format!("field `a` spans 12 bytes from offset 4, {exceeds_stride}")
    );
    assert_eq!(
        expect_field_error(12, 0, VEC3.array(3, 16).array(3, 100)),
        format!("field `a` spans 244 bytes from offset 0, {exceeds_stride}")
    );
    assert!(expect_field_error(12, usize::MAX - 3, VEC3).ends_with(exceeds_stride));
    assert!(expect_field_error(12, 0, VEC3.array(3, usize::MAX - 3)).ends_with(exceeds_stride));
    assert_eq!(
        expect_field_error(1 << 31, 0, VEC3),
        "stride 2147483648 exceeds the `GLsizei` maximum of 2147483647 bytes; make the vertex smaller"
    );
    assert!(
        Layout::new((1 << 31) - 1, &[Field::new("a", 0, u8::SHAPE.with_mode(Mode::Cast))]).is_ok()
    );
    for shape in [VEC3.array(2, 14), VEC3.array(2, 12).array(2, 14), VEC3.array(2, 14).array(2, 14)]
    {
        assert_eq!(
            expect_field_error(64, 0, shape),
            "field `a` has array stride 14, but `f32` requires an alignment of 4; change the `step` of `Shape::array`"
        );
    }
    assert_eq!(
        expect_field_error(4, 0, Shape::vector(Scalar::Float10_11_11, 4)),
        "field `a` has 4 components, but `Float10_11_11` has 3; use `Shape::scalar`"
    );
    assert!(
        expect_field_error(12, 0, VEC3.array(usize::MAX, 0).array(2, 0))
            .contains("the maximum is 32")
    );
    assert!(expect_field_error(12, 0, VEC3.array(33, 0)).contains("attribute count to 33"));
    assert!(
        expect_field_error(400, 0, VEC3.array(2, 12).array(2, 24).array(2, 52))
            .contains("non-uniform stride")
    );
    assert!(
        expect_field_error(12, 0, VEC3.with_mode(Mode::Double))
            .contains("does not support `double`")
    );
    assert!(
        expect_field_error(4, 0, u32::SHAPE.with_mode(Mode::Float))
            .contains("does not support `float`")
    );
    assert!(
        expect_layout_error(24, &[Field::new("a", 0, VEC3.array(2, 12)).location(255)])
            .contains("2 location(s) from 255")
    );
    assert!(expect_layout_error(12, &[Field::new("a", 0, VEC3); 2]).contains("same GLSL name"));
    let overlapping =
        [Field::new("a", 0, VEC3).location(3), Field::new("b", 0, VEC3.array(2, 12)).location(2)];
    assert!(
        expect_layout_error(24, &overlapping)
            .starts_with("field `b` and field `a` are both at location 3")
    );
}

#[test]
fn rejects_invalid_identifiers() {
    let build = |name: &str| {
        Layout::new(12, &[Field::new(name, 0, VEC3)]).map(drop).map_err(|error| error.to_string())
    };
    for name in ["_", "a_b_", "TEXCOORD_0", "gl", "glow", "sample", &"a".repeat(1024)] {
        assert_eq!(build(name), Ok(()));
    }
    let rejected = [
        ("", "empty"),
        ("0a", "no digit first"),
        ("a b", "ASCII"),
        ("a;\n", "ASCII"),
        ("a\0", "ASCII"),
        ("é", "ASCII"),
        ("gl_a", "`gl_`"),
        ("GL_ES", "`GL_`"),
        ("a__b", "`__`"),
        ("void", "reserves the word"),
        (&"a".repeat(1025), "1024"),
    ];
    for (name, help) in rejected {
        assert!(build(name).unwrap_err().contains(help), "{name}");
    }
}

/// The GL test `reads_random_buffers_by_location` checks the values that accepted layouts deliver.
#[test]
fn random_fields_never_panic_and_accepted_layouts_are_valid() {
    use Scalar::*;
    let scalars = [
        (I8, 1),
        (U8, 1),
        (I16, 2),
        (U16, 2),
        (F16, 2),
        (I32, 4),
        (U32, 4),
        (F32, 4),
        (Fixed, 4),
        (F64, 8),
    ];
    let words = [(Int2_10_10_10, 4), (Uint2_10_10_10, 4), (Float10_11_11, 4)];
    let scalars = [&scalars[..], &words].concat();
    let modes = [
        Mode::Float,
        Mode::Cast,
        Mode::Cast,
        Mode::Normalized,
        Mode::Bgra,
        Mode::Integer,
        Mode::Double,
    ];
    let long = "€".repeat(40);
    let names = ["a", "b", "c", "d", "e", "f", "g", "h", "", "in", &long];
    let generate_number = |rng: &mut Rng, typical: usize| match rng.u8(..24) {
        0 => usize::MAX >> rng.u32(..usize::BITS),
        1 => usize::MAX - rng.usize(..16),
        2 => rng.usize(..40),
        _ => typical,
    };

    let (rng, mut accepted_count) = (&mut Rng::with_seed(7), 0);
    for _ in 0..40_000 {
        let mut fields = Vec::new();
        for _ in 0..rng.usize(..4) {
            let [components, offset, location] =
                [rng.usize(1..=4), 8 * rng.usize(..8), rng.usize(..20)]
                    .map(|typical| generate_number(rng, typical));
            let mut shape = Shape::vector(rng.choice(&scalars).unwrap().0, components)
                .with_mode(rng.choice(modes).unwrap());
            while rng.u8(..3) == 0 {
                shape = shape.array(generate_number(rng, 2), generate_number(rng, 32));
            }
            let field = Field::new(rng.choice(names).unwrap(), offset, shape);
            fields.push(if rng.bool() { field.location(location as u32) } else { field });
        }
        let layout = match Layout::new(generate_number(rng, 128), &fields) {
            Ok(layout) => layout,
            Err(error) => {
                assert!(!error.to_string().ends_with("..."), "{error}");
                continue;
            }
        };

        accepted_count += 1;
        for (index, attribute) in layout.attributes().iter().enumerate() {
            let (scalar, components) =
                (attribute.format().scalar(), attribute.format().components());
            let size = scalars.iter().find(|known| known.0 == scalar).unwrap().1;
            let bytes = if words.contains(&(scalar, size)) { size } else { size * components };
            assert!((1..=4).contains(&components) && attribute.offset() + bytes <= layout.stride());
            assert_eq!((attribute.offset() % size, layout.stride() % size), (0, 0));
            assert!(
                layout.attributes()[..index]
                    .iter()
                    .all(|earlier| earlier.location() != attribute.location())
            );
        }
        assert!(layout.to_string().lines().count() < 200);
        let buffers = [layout.per_vertex().start_at(generate_number(rng, 0) as u32)];
        let _ = Glsl::new(buffers).and_then(|glsl| glsl.for_version(GlslVersion::Es(300)));
        let gl = Recorder::new("4.5");
        // SAFETY: the recorder makes no GL calls.
        let is_rejected = unsafe { Setup::new(&gl).create(buffers) }.is_err();
        assert_eq!(is_rejected, gl.take_calls().iter().all(|call| call.starts_with("glGet")));
    }
    assert!(accepted_count > 2_000, "{accepted_count}");
}
