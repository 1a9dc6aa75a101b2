//! Matching of input names to field names, and the help text for mismatches.
#![allow(clippy::undocumented_unsafe_blocks, reason = "the recorder makes no GL calls")]

use shared::recorder::Recorder;
use vertex_runtime::backend::ActiveInput;
use vertex_runtime::{
    BufferLayout, Error, Field, Layout, Setup, VertexArray, VertexBuffer, VertexField, VertexLayout,
};

use crate::derive_layout;

const FLOAT: u32 = 0x1406;
const VEC4: u32 = 0x8B52;
const MAT2: u32 = 0x8B5A;

/// Returns the offset of the field that matches each of `inputs`, or the setup error.
fn resolve_offsets(
    layouts: &[BufferLayout<'_>],
    inputs: &[(&'static str, u32)],
) -> Result<Vec<usize>, Error> {
    let mut gl = Recorder::new("4.5");
    let create_input = |(location, &(name, gl_type))| ActiveInput {
        name,
        gl_type,
        size: 1,
        location: Some(location),
    };
    gl.inputs = (0..).zip(inputs).map(create_input).collect();
    let _ = unsafe { Setup::new(&gl).locations_from("program").create(layouts)? };
    let mut formats: Vec<_> =
        gl.take_calls().into_iter().filter(|call| call.contains("Format")).collect();
    formats.sort();
    Ok(formats
        .iter()
        .map(|call| call.rsplit([' ', ')']).nth(1).unwrap().parse().unwrap())
        .collect())
}

/// Returns the name in `fields` that matches `input`. All fields are floats.
fn find_matching_field(fields: &[&'static str], input: &'static str) -> Option<&'static str> {
    let list: Vec<_> =
        (0..).zip(fields).map(|(index, name)| Field::new(name, 4 * index, f32::SHAPE)).collect();
    let layout = Layout::new(4 * fields.len(), &list).unwrap();
    resolve_offsets(&[layout.per_vertex()], &[(input, FLOAT)])
        .ok()
        .map(|offsets| fields[offsets[0] / 4])
}

#[test]
fn ignores_case_underscores_and_input_prefix() {
    let spellings = "tex_coord texcoord TexCoord TEX_COORD _tex_coord_ a_tex_coord aTexCoord ATexCoord \
                     A_TEXCOORD inTexCoord InTexCoord INTexCoord in_TexCoord IN_TEX_COORD _a_texcoord";
    for input in spellings.split_whitespace() {
        assert_eq!(find_matching_field(&["pos", "tex_coord"], input), Some("tex_coord"), "{input}");
    }
    assert_eq!(
        [find_matching_field(&["uv"], "aUV"), find_matching_field(&["uv"], "inUV")],
        [Some("uv"); 2]
    );
}

#[test]
fn does_not_strip_other_affixes() {
    let cases = [
        ("lpha", "alpha"),
        ("lpha", "ALPHA"),
        ("dex", "index"),
        ("dex", "Index"),
        ("o", "AO"),
        ("pos", "apos"),
        ("pos", "v_pos"),
        ("pos", "a_in_pos"),
        ("pos", "pos0"),
        ("pos", "po"),
        ("a_pos", "pos"),
        ("_", ""),
    ];
    for (field, input) in cases {
        assert_eq!(find_matching_field(&[field], input), None, "{input}");
    }
}

#[test]
fn uses_first_matching_rule_and_rejects_ambiguity() {
    assert_eq!(find_matching_field(&["pos", "apos", "a_pos"], "a_pos"), Some("a_pos"));
    assert_eq!(find_matching_field(&["pos", "apos"], "a_pos"), Some("apos"));
    assert_eq!(find_matching_field(&["uv", "UV"], "UV"), Some("UV"));
    assert_eq!(
        [find_matching_field(&["uv", "UV"], "Uv"), find_matching_field(&["uv", "u_v"], "a_uv")],
        [None; 2]
    );
}

#[test]
fn matches_names_including_flatten_prefix() {
    let nested = derive_layout!(first: f32, #[vertex(flatten, prefix = "next_")] second: f32, #[vertex(name = "nextvalue")] third: f32);
    assert_eq!(
        resolve_offsets(&[nested.per_vertex()], &[("next_value", FLOAT), ("nextvalue", FLOAT)]),
        Ok(vec![4, 8])
    );
    let cased = derive_layout!(#[vertex(flatten, prefix = "next_")] first: f32, #[vertex(name = "NEXT_value")] second: f32);
    assert_eq!(resolve_offsets(&[cased.per_vertex()], &[("NEXT_value", FLOAT)]), Ok(vec![4]));
    let prefixed_only =
        derive_layout!(first: f32, #[vertex(flatten, prefix = "next_")] second: f32).per_vertex();
    assert_eq!(resolve_offsets(&[prefixed_only], &[("aNextValue", FLOAT)]), Ok(vec![4]));
    let error = resolve_offsets(&[prefixed_only], &[("first", FLOAT), ("value", FLOAT)])
        .unwrap_err()
        .to_string();
    assert!(error.contains("rename the input to `next_value`"), "{error}");
}

#[test]
fn help_depends_on_layout_origin() {
    let get_help = |layout: &Layout<'_>, input| {
        resolve_offsets(&[layout.per_vertex()], &[input]).unwrap_err().to_string()
    };
    let built = Layout::new(4, &[Field::new("word", 0, u32::SHAPE)]).unwrap();
    let cases = [
        (get_help(&f32::LAYOUT, ("size", FLOAT)), "`.named(\"size\")` or `Layout::of`"),
        (get_help(&f64::LAYOUT, ("value", FLOAT)), "or store `f32`"),
        (get_help(&u32::LAYOUT, ("value", VEC4)), "struct Rgba("),
        (get_help(&built, ("word", FLOAT)), "or use `Mode::Cast` or `Mode::Normalized`"),
        (get_help(&built, ("word", VEC4)), "`Shape::vector(Scalar::U8, 4)`"),
        (get_help(&built, ("my_word", 0x1405)), "rename the field to `my_word`"),
        (
            get_help(derive_layout!(a: f32, b: f32), ("size", FLOAT)),
            "to use an existing field, rename that field",
        ),
        (get_help(derive_layout!(weight: f32, size: f32), ("vSize", FLOAT)), "to use field `size`"),
        (
            get_help(derive_layout!(uv: f32, u_v: f32), ("UV", FLOAT)),
            "matches both field `uv` of buffer 0 and field `u_v`",
        ),
    ];
    for (message, expected) in cases {
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn help_suggests_only_applicable_fixes() {
    #[derive(VertexLayout)]
    #[repr(C)]
    struct Point {
        x: f32,
        y: f32,
    }

    let suggests = |layout: &Layout<'_>, input, help| {
        resolve_offsets(&[layout.per_vertex()], &[input]).unwrap_err().to_string().contains(help)
    };
    let build_layout = |shape| Layout::new(8, &[Field::new("a", 0, shape)]).unwrap();
    // For each help text, one case that includes it, followed by cases that must not.
    let (prefix, rename) = ("prefix = ", "to use field");
    assert!(suggests(derive_layout!(size: f32), ("v_size", FLOAT), "prefix = \"v_\""));
    assert!(!suggests(derive_layout!(size: f32), ("v_Size", FLOAT), prefix));
    assert!(!suggests(
        derive_layout!(#[vertex(name = "width")] size: f32),
        ("v_size", FLOAT),
        prefix
    ));
    assert!(!suggests(derive_layout!(#[vertex(flatten)] size: f32), ("v_size", FLOAT), prefix));

    assert!(suggests(derive_layout!(uv: f32, other: f32), ("my_uv", FLOAT), rename));
    assert!(suggests(derive_layout!(my_uv: f32, other: f32), ("uv", FLOAT), rename));
    assert!(!suggests(derive_layout!(u: f32, other: f32), ("my_uv", FLOAT), rename));
    assert!(!suggests(derive_layout!(my_uv: f32, other: f32), ("u", FLOAT), rename));

    assert!(suggests(derive_layout!(a: u32), ("a", VEC4), "as a color"));
    assert!(!suggests(derive_layout!(a: [u32; 2]), ("a", VEC4), "as a color"));
    assert!(!suggests(derive_layout!(a: f32), ("a", VEC4), "as a color"));

    assert!(suggests(derive_layout!(a: f32), ("a", VEC4), "`join`"));
    assert!(!suggests(&build_layout(f32::SHAPE), ("a", VEC4), "`join`"));
    assert!(suggests(
        derive_layout!(#[vertex(flatten)] at: Point),
        ("x", VEC4),
        "remove `flatten`"
    ));

    assert!(suggests(derive_layout!(a: u32), ("a", FLOAT), "normalized"));
    assert!(!suggests(derive_layout!(a: f64), ("a", FLOAT), "normalized"));
    assert!(!suggests(&build_layout(f64::SHAPE), ("a", FLOAT), "Normalized"));
}

#[test]
fn error_includes_array_length() {
    let mut gl = Recorder::new("4.5");
    gl.inputs.push(ActiveInput { name: "a[0]", gl_type: MAT2, size: 3, location: Some(0) });
    let error =
        unsafe { derive_layout!(a: [[f32; 2]; 2]).check(&gl, "program") }.unwrap_err().to_string();
    assert!(
        error.contains("has type `mat2[3]`, but field `a` of buffer 0 provides `mat2`"),
        "{error}"
    );
}

#[test]
fn named_replaces_field_name() {
    #[derive(VertexLayout)]
    #[repr(C)]
    struct Size {
        width: f32,
    }

    let mut gl = Recorder::new("4.5");
    gl.inputs.push(ActiveInput { name: "width", gl_type: FLOAT, size: 1, location: Some(0) });
    let error = unsafe {
        let sizes = VertexBuffer::<Size, _>::from_raw_parts("sizes", 0, 3);
        VertexArray::new(&gl, "program", sizes.named("size")).unwrap_err().to_string()
    };
    assert!(error.contains("`.named(\"width\")`"), "{error}");
}

#[test]
fn check_suggests_explicit_location_only_if_types_match() {
    let suggests = |layout: &Layout<'_>| {
        let mut gl = Recorder::new("4.5");
        gl.inputs.push(ActiveInput { name: "other", gl_type: FLOAT, size: 1, location: Some(0) });
        unsafe { layout.check(&gl, "program") }
            .map_err(|error| error.to_string().contains("`location = 0`"))
    };
    assert_eq!(
        [
            suggests(derive_layout!(a: f32)),
            suggests(derive_layout!(#[vertex(location = 0)] a: f32))
        ],
        [Err(true), Ok(())]
    );
    assert_eq!(
        [suggests(derive_layout!(a: u32)), suggests(derive_layout!(a: [f32; 2]))],
        [Err(false); 2]
    );
}

#[test]
fn rejects_more_than_16_active_buffers() {
    let names: Vec<&str> = (0..17).map(|index| &*format!("b{index}").leak()).collect();
    let layouts: Vec<_> = names.iter().map(|name| Layout::of::<f32>(name).unwrap()).collect();
    let mut layouts: Vec<_> = layouts.iter().map(Layout::per_vertex).collect();
    let inputs: Vec<_> = names.iter().map(|&name| (name, FLOAT)).collect();
    assert_eq!(resolve_offsets(&layouts, &inputs), Err(Error::TooManyBuffers { count: 17 }));
    layouts.resize(65_535, f32::LAYOUT.per_vertex());
    assert_eq!(resolve_offsets(&layouts, &inputs[..2]), Ok(vec![0, 0]));
    layouts.push(f32::LAYOUT.per_vertex());
    assert_eq!(
        resolve_offsets(&layouts, &inputs[..2]),
        Err(Error::TooManyBuffers { count: 65_536 })
    );
}
