//! Generated GLSL, and the `Display` output of a layout.

use vertex_runtime::GlslVersion::{Desktop, Es};
use vertex_runtime::{
    Error, Field, Glsl, GlslVersion, Int2_10_10_10, Layout, VertexField, VertexLayout,
};

use crate::derive_layout;

#[test]
fn glsl_has_one_line_per_field() {
    let layout = derive_layout!(
        a: f32, b: [i32; 2], c: [f64; 3], d: [[f32; 3]; 4], e: [[f64; 2]; 2], f: [[u32; 2]; 2],
        #[vertex(location = 20)] g: [[f32; 1]; 3], h: [[f32; 2]; 5], i: [[[f32; 2]; 2]; 1],
    );
    let expected = "\
layout(location = 0) in float a;
layout(location = 1) in ivec2 b;
layout(location = 2) in dvec3 c;
layout(location = 3) in mat4x3 d;
layout(location = 7) in dmat2 e;
layout(location = 9) in uvec2 f[2];
layout(location = 20) in float g[3];
layout(location = 23) in vec2 h[5];
layout(location = 28) in mat2 i[1];
";
    assert_eq!(layout.glsl().to_string(), expected);
}

fn generate_glsl(layout: &Layout<'_>, version: GlslVersion) -> Result<String, Error> {
    layout.glsl().for_version(version).map(|glsl| glsl.to_string())
}

#[test]
fn glsl_qualifiers_depend_on_version() {
    let layout = derive_layout!(a: f32);
    for (versions, expected) in [
        ([Desktop(120), Es(100)], "attribute float a;\n"),
        ([Desktop(130), Desktop(150)], "in float a;\n"),
        ([Desktop(330), Es(300)], "layout(location = 0) in float a;\n"),
    ] {
        assert_eq!(versions.map(|version| generate_glsl(layout, version).unwrap()), [expected; 2]);
    }
    assert_eq!(
        layout.glsl().without_locations().for_version(Es(300)).unwrap().to_string(),
        "in float a;\n"
    );
}

#[test]
fn rejects_declarations_unsupported_by_version() {
    let cases = [
        (derive_layout!(a: f64), Desktop(410), [Desktop(400), Es(320)], "double inputs"),
        (derive_layout!(a: u32), Desktop(130), [Desktop(120), Es(100)], "integer inputs"),
        (derive_layout!(a: [[f32; 1]; 2]), Desktop(150), [Desktop(140), Es(320)], "array inputs"),
        (derive_layout!(a: [[f32; 3]; 2]), Es(300), [Desktop(110), Es(100)], "non-square"),
        (derive_layout!(sample: f32), Desktop(330), [Desktop(400), Es(300)], "choose another name"),
    ];
    for (layout, supported, unsupported, reason) in cases {
        assert!(generate_glsl(layout, supported).is_ok());
        for version in unsupported {
            let message = generate_glsl(layout, version).unwrap_err().to_string();
            assert!(
                message.contains("of buffer 0 cannot be declared") && message.contains(reason),
                "{message}"
            );
        }
    }
    assert!(
        generate_glsl(derive_layout!(input: f32), Desktop(330)).is_err()
            && generate_glsl(derive_layout!(größe: f32), Desktop(330)).is_err()
    );
}

#[test]
fn glsl_rejects_duplicate_names_and_locations_over_limit() {
    let float = f32::LAYOUT.per_vertex();
    assert!(matches!(Glsl::new([float, float]), Err(Error::SameName { .. })));
    assert!(matches!(
        Glsl::new([float.start_at(256)]),
        Err(Error::OverLimit { needed: 257, available: 256, .. })
    ));
    let duplicated = derive_layout!(#[vertex(flatten)] a: f32, #[vertex(flatten)] b: f32);
    assert!(matches!(generate_glsl(duplicated, Es(300)), Err(Error::SameName { .. })));
}

#[test]
fn displays_byte_map_and_table() {
    let layout = derive_layout!(
        #[vertex(integer)] material: u8,
        #[vertex(normalized)] normal: Int2_10_10_10,
        m: [[f32; 3]; 2],
        #[vertex(skip)] cache: [u8; 60],
        #[vertex(cast)] ids: [[i16; 1]; 2],
        #[vertex(skip)] tail: [u8; 20],
    );
    let expected = "\
stride 116 bytes (dots are padding or skipped)
       0               4               8               12
     0 |mat|...........|normal         |m[0]                           >
    16 >m[0]           |m[1]                                           |
    32 (48 unused bytes)
    80 |...............................................|ids[0] |ids[1] |
    96 |...............................................................|
   112 |...............|

location  name      GLSL type  GL type                mode        offset
0         material  uint       1 x GL_UNSIGNED_BYTE   integer     0
1         normal    vec4       GL_INT_2_10_10_10_REV  normalized  4
2         m[0]      mat2x3     3 x GL_FLOAT           float       8
3         m[1]      mat2x3     3 x GL_FLOAT           float       20
4         ids[0]    float[2]   1 x GL_SHORT           cast        92
5         ids[1]    float[2]   1 x GL_SHORT           cast        94*

* Not a multiple of 4: valid in GL, but Metal and WebGPU reject such strides.
";
    assert_eq!(layout.to_string(), expected);
}

#[test]
fn display_of_large_vertex_fits_80_columns() {
    let output = derive_layout!(bones: [[[f32; 4]; 4]; 3], uv: [f32; 2]).to_string();
    assert!(output.starts_with("stride 200 bytes") && output.contains("   144 |bones[2][1] "));
    assert!(
        output.lines().all(|line| line.len() <= 80) && output.lines().count() == 30,
        "{output}"
    );
}

#[test]
fn byte_map_ends_at_stride() {
    assert!(<[f32; 4]>::LAYOUT.to_string().contains("  |\n\nlocation"));
    assert_eq!(<[f32; 4]>::LAYOUT.to_string().lines().count(), 6);
    assert_eq!(format!("{:?}", f32::LAYOUT.attributes()[0].format()), "Format(1 x F32, Float)");
}

#[test]
fn name_length_limit_includes_prefix() {
    macro_rules! repeat_four_times {
        ($text:expr) => {
            concat!($text, $text, $text, $text)
        };
    }
    let longest = "a".repeat(1024);
    assert!(generate_glsl(&Layout::of::<f32>(&longest).unwrap(), Es(300)).is_ok());
    let prefixed = derive_layout!(#[vertex(flatten, prefix = repeat_four_times!(repeat_four_times!(repeat_four_times!("sixteen_letters_"))))] a: f32);
    assert!(generate_glsl(prefixed, Es(300)).unwrap_err().to_string().contains("at most 1024"));
}

#[test]
fn byte_map_assigns_overlapping_bytes_to_first_field() {
    let layout =
        Layout::new(8, &[Field::new("low", 0, f32::SHAPE), Field::new("all", 0, f64::SHAPE)])
            .unwrap();
    assert!(
        layout
            .to_string()
            .contains("       0               4\n     0 |low            >all            |\n"),
        "{layout}"
    );
    assert!(
        format!("{layout:?}")
            .starts_with("Layout { stride: 8, attributes: [Attribute { name: \"low\"")
    );
}

#[test]
fn duplicate_name_generates_error_directive() {
    let duplicated = derive_layout!(#[vertex(flatten)] größe: f32, #[vertex(flatten)] b: f32);
    assert_eq!(
        duplicated.glsl().to_string(),
        "#error field gre.value of buffer 0 and field b.value of buffer 0 have the same GLSL name; \
         change one with name; if a struct is used twice, wrap one in a struct with flatten and a \
         prefix; for a buffer without a struct, use named or Layout::of\n"
    );
}

#[test]
fn rejects_unknown_versions_and_names_invalid_in_webgl() {
    for version in
        [Desktop(33), Desktop(100), Desktop(115), Desktop(300), Desktop(470), Es(200), Es(330)]
    {
        assert_eq!(generate_glsl(&f32::LAYOUT, version), Err(Error::NoSuchGlslVersion(version)));
    }
    let check_versions = |name: &str| {
        [Es(100), Es(300), Es(310), Desktop(330)]
            .map(|version| generate_glsl(&Layout::of::<f32>(name).unwrap(), version).is_ok())
    };
    assert_eq!(
        [check_versions("webgl_a"), check_versions("_webgl_a")],
        [[false, false, true, true]; 2]
    );
    assert_eq!(
        [check_versions(&"a".repeat(256)), check_versions(&"a".repeat(257))],
        [[true; 4], [false, true, true, true]]
    );
    assert_eq!(
        [check_versions("min"), check_versions("texture"), check_versions("precise")],
        [[true, false, false, true], [true, false, false, true], [true, true, false, true]]
    );
}

#[test]
fn display_marks_stride_not_multiple_of_four() {
    let output = derive_layout!(#[vertex(cast)] rgb: [u8; 3]).to_string();
    assert!(
        output.starts_with("stride 3* bytes") && output.contains("\n* Not a multiple of 4"),
        "{output}"
    );
}
