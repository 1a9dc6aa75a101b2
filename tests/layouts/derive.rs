//! Derived offsets, locations and names. `summarize_layout` prints `location name
//! components@offset`.

use vertex_runtime::{Layout, Mode, Scalar, Shape, VertexField, VertexLayout};

use crate::{derive_layout, summarize_layout};

#[test]
fn layout_is_const_evaluable() {
    const LAYOUT: &Layout = derive_layout!(pos: [f32; 3], #[vertex(bgra)] tint: [u8; 4]);
    const TINT: (u32, i32, u32, bool, usize) = {
        let (tint, format) = (&LAYOUT.attributes()[1], LAYOUT.attributes()[1].format());
        (tint.location(), format.gl_size(), format.gl_type(), format.gl_normalized(), tint.offset())
    };
    assert_eq!(TINT, (1, 0x80E1, 0x1401, true, 12));
    assert!(!LAYOUT.attributes()[0].format().gl_normalized());
}

#[test]
fn packed_word_has_four_components() {
    let format = derive_layout!(#[vertex(normalized)] n: vertex_runtime::Uint2_10_10_10)
        .attributes()[0]
        .format();
    assert_eq!(
        (format.gl_type(), format.gl_size(), format.scalar()),
        (0x8368, 4, Scalar::Uint2_10_10_10)
    );
}

#[test]
fn stride_includes_skipped_fields() {
    let layout = derive_layout!(x: f64, y: f64, #[vertex(skip)] tag: Option<i32>);
    assert_eq!(summarize_layout(layout), "0 x 1@0, 1 y 1@8, stride 24");
}

#[test]
fn matrices_use_one_location_per_column() {
    let layout = derive_layout!(m: [[f32; 4]; 4], tint: [f32; 4]);
    assert_eq!(
        summarize_layout(layout),
        "0 m 4@0, 1 m 4@16, 2 m 4@32, 3 m 4@48, 4 tint 4@64, stride 80"
    );
    assert_eq!(layout.attributes().iter().map(|a| a.column()).collect::<Vec<_>>(), [0, 1, 2, 3, 0]);
    assert_eq!(
        summarize_layout(derive_layout!(m: [[f32; 3]; 4])),
        "0 m 3@0, 1 m 3@12, 2 m 3@24, 3 m 3@36, stride 48"
    );
}

#[test]
fn dvec4_uses_one_location() {
    assert_eq!(
        summarize_layout(derive_layout!(a: [f64; 4], b: [f64; 4])),
        "0 a 4@0, 1 b 4@32, stride 64"
    );
}

#[test]
fn collapses_nested_array_dimensions() {
    let layout = derive_layout!(m: [[[[f32; 2]; 2]; 2]; 3]);
    let offsets: Vec<_> = layout.attributes().iter().map(|a| a.offset()).collect();
    assert_eq!(offsets, Vec::from_iter((0..12).map(|column| 8 * column)));
    assert_eq!(layout.glsl().to_string(), "layout(location = 0) in mat2 m[6];\n");
}

#[test]
fn supports_32_attributes_up_to_location_255() {
    let layout = derive_layout!(#[vertex(location = 224)] bones: [[[f32; 4]; 4]; 8]);
    let last = layout.attributes()[31];
    assert_eq!((last.location(), last.offset()), (Layout::MAX_LOCATION, 496));
    assert_eq!(derive_layout!(#[vertex(flatten)] all: [[f32; 1]; 32]).attributes().len(), 32);
}

#[test]
fn supports_packed_aligned_and_transparent_repr() {
    #[derive(VertexLayout)]
    #[repr(C, packed)]
    struct Packed([f32; 3], f32);

    #[derive(VertexLayout)]
    #[repr(align(32))]
    #[repr(C)]
    struct Aligned(f32);

    #[derive(VertexLayout)]
    #[repr(transparent)]
    struct Transparent(#[vertex(skip)] (), [f32; 2]);

    assert_eq!(summarize_layout(&Packed::LAYOUT), "0 field0 3@0, 1 field1 1@12, stride 16");
    assert_eq!(summarize_layout(&Aligned::LAYOUT), "0 field0 1@0, stride 32");
    assert_eq!(summarize_layout(&Transparent::LAYOUT), "0 field1 2@0, stride 8");
}

#[test]
fn implicit_location_follows_previous_attribute() {
    let layout = derive_layout!(#[vertex(location = 5)] a: [[f32; 2]; 2], b: f32, #[vertex(location = 3)] c: f32, d: f32);
    assert_eq!(
        summarize_layout(layout),
        "5 a 2@0, 6 a 2@8, 7 b 1@16, 3 c 1@20, 4 d 1@24, stride 28"
    );
}

#[test]
fn derives_names_from_fields_prefixes_and_options() {
    #[derive(VertexLayout)]
    #[repr(C)]
    #[vertex(prefix = "a_")]
    struct Prefixed {
        r#type: u32,
        #[vertex(name = "type")]
        other: u32,
        #[vertex(cast)]
        x: u32,
        #[vertex(join)]
        y: u32,
    }

    assert_eq!(
        summarize_layout(&Prefixed::LAYOUT),
        "0 a_type 1@0, 1 type 1@4, 2 a_x 2@8, stride 16"
    );
    let invalid_in_glsl = derive_layout!(r#type: u32, input: f32, sample: f32, größe: f32);
    assert_eq!(
        summarize_layout(invalid_in_glsl),
        "0 type 1@0, 1 input 1@4, 2 sample 1@8, 3 größe 1@12, stride 16"
    );
    let swapped = derive_layout!(#[vertex(name = "b")] a: f32, #[vertex(name = "ab")] b: f32);
    assert_eq!(summarize_layout(swapped), "0 b 1@0, 1 ab 1@4, stride 8");
}

#[test]
fn joins_adjacent_fields() {
    let layout = derive_layout!(
        #[vertex(location = 2)] xy: [f32; 2], #[vertex(skip)] nothing: (), #[vertex(join)] zw: [f32; 2],
        #[vertex(bgra, name = "tint")] b: u8, #[vertex(join)] gr: [u8; 2], #[vertex(join, as = u8)] a: bool,
    );
    assert_eq!(summarize_layout(layout), "2 xy 4@0, 3 tint 4@16, stride 20");
    assert_eq!(layout.attributes()[1].format().mode(), Mode::Bgra);
}

#[derive(VertexLayout)]
#[repr(C)]
struct Base {
    pos: [[f32; 2]; 2],
    #[vertex(location = 9)]
    absolute: f32,
}

#[test]
fn flatten_offsets_only_implicit_locations() {
    assert_eq!(
        summarize_layout(derive_layout!(id: u32, #[vertex(flatten)] base: Base, after: f32)),
        "0 id 1@0, 1 pos 2@4, 2 pos 2@12, 9 absolute 1@20, 10 after 1@24, stride 28",
    );
    assert_eq!(
        summarize_layout(derive_layout!(#[vertex(flatten, location = 4)] base: Base)),
        "4 pos 2@0, 5 pos 2@8, 9 absolute 1@16, stride 20",
    );
}

#[test]
fn concatenates_nested_flatten_prefixes() {
    #[derive(VertexLayout)]
    #[repr(C)]
    #[vertex(prefix = "own_")]
    struct Middle {
        #[vertex(flatten, prefix = "b_")]
        base: Base,
    }

    let layout = derive_layout!(#[vertex(flatten, prefix = "m_")] middle: Middle);
    assert_eq!(
        layout.glsl().to_string(),
        "layout(location = 0) in mat2 m_b_pos;\nlayout(location = 9) in float m_b_absolute;\n"
    );
    let name = layout.attributes()[0].name();
    assert!(name == "m_b_pos" && name != "m_b_po" && name != "m_b_poss");
    assert_eq!(format!("{name:>9}|{name}"), "  m_b_pos|m_b_pos");
    let flat = derive_layout!(m_b_pos: f32).attributes()[0].name();
    assert_eq!([flat, name], [name, flat]);
    assert_ne!(flat, layout.attributes()[2].name());
}

#[test]
fn field_type_can_define_mode_or_padding() {
    #[repr(transparent)]
    struct Rgba([u8; 4]);
    impl VertexField for Rgba {
        const SHAPE: Shape = <[u8; 4]>::SHAPE.with_mode(Mode::Normalized);
    }

    #[repr(C, align(8))]
    struct Padded(f32);
    impl VertexField for Padded {
        const SHAPE: Shape = f32::SHAPE;
    }

    let layout = derive_layout!(a: Rgba, #[vertex(cast)] b: Rgba, #[vertex(cast)] c: f32);
    let modes: Vec<_> = layout.attributes().iter().map(|a| a.format().mode()).collect();
    assert_eq!(modes, [Mode::Normalized, Mode::Cast, Mode::Float]);
    assert_eq!(summarize_layout(derive_layout!(p: [Padded; 2])), "0 p 1@0, 1 p 1@8, stride 16");
}

#[test]
fn field_type_implements_vertex_layout() {
    assert_eq!(summarize_layout(&<[f32; 3]>::LAYOUT), "0 value 3@0, stride 12");
    assert_eq!(summarize_layout(&glam::Mat2::LAYOUT), "0 value 2@0, 1 value 2@8, stride 16");
    assert_eq!(
        summarize_layout(&Layout::of::<glam::Vec3A>("normal").unwrap()),
        "0 normal 3@0, stride 16"
    );
}
