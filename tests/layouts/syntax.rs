//! Equivalent syntax for the same struct produces the same layout.

use vertex_runtime::{Layout, VertexLayout};

use crate::derive_layout;

const EXPECTED: &Layout = derive_layout!(pos: [f32; 3], #[vertex(location = 4, normalized, name = "tint")] color: [u8; 4]);

#[test]
fn accepts_aliases_trailing_commas_and_split_attributes() {
    type Position = [core::primitive::f32; 1 + 2];
    let layout = derive_layout!(
        #[vertex()] pos: Position,
        #[vertex(skip)] nothing: [u8; if cfg!(test) { 0 } else { 4 }],
        #[vertex(name = r"tint",)] #[doc = "A color."] #[vertex(normalized)] #[vertex(location = 4,)] pub color: [u8; 4],
    );
    assert_eq!(layout, EXPECTED);
}

#[test]
fn supports_cfg_and_cfg_attr() {
    #[derive(VertexLayout)]
    #[cfg_attr(test, repr(C))]
    struct Vertex {
        #[cfg(not(test))]
        disabled: String,
        #[cfg_attr(not(test), vertex(skip))]
        pos: [f32; 3],
        #[cfg_attr(test, vertex(location = 4, normalized), vertex(name = "tint"))]
        color: [u8; 4],
    }
    assert_eq!(&Vertex::LAYOUT, EXPECTED);
}

#[test]
fn accepts_macro_rules_fragments() {
    macro_rules! derive_from_fragments {
        ($repr:meta, $runtime:path, $field:ident: $type:ty, $location:expr, $mode:meta, $name:expr) => {{
            #[derive(VertexLayout)]
            #[repr($repr)]
            #[vertex(crate = $runtime)]
            struct Vertex {
                pos: [f32; 3],
                #[vertex(location = $location, $mode, name = $name, as = $type)]
                $field: $type,
            }
            &Vertex::LAYOUT
        }};
    }
    assert_eq!(
        derive_from_fragments!(C, ::vertex_runtime, color: [u8; 4], 2 + 2, normalized, "tint"),
        EXPECTED
    );
    assert_eq!(
        derive_from_fragments!(C, vertex_runtime, color: [u8; 4], 4, normalized, stringify!(tint)),
        EXPECTED
    );
}

#[test]
fn accepts_any_constant_expression_as_location() {
    const fn add_constants<const A: u32, const B: u32>() -> u32 {
        A + B
    }
    enum Slot {
        Tint = 4,
    }
    macro_rules! derive_with_location {
        ($($location:tt)*) => {
            derive_layout!(pos: [f32; 3], #[vertex(location = $($location)*, normalized, name = "tint")] color: [u8; 4])
        };
    }
    for layout in [
        derive_with_location!(Slot::Tint as u32),
        derive_with_location!(add_constants::<1, 3>()),
        derive_with_location!(1 << 2),
        derive_with_location!(if cfg!(test) { 4 } else { 0 }),
        derive_with_location!({
            let a = 2;
            a * a
        }),
    ] {
        assert_eq!(layout, EXPECTED);
    }
}

#[test]
fn layouts_with_different_behavior_are_unequal() {
    assert_ne!(derive_layout!(a: f32), derive_layout!(b: f32));
    assert_ne!(derive_layout!(a: f32), derive_layout!(a: u32));
    assert_ne!(derive_layout!(a: f32), derive_layout!(#[vertex(location = 0)] a: f32));
    assert_ne!(derive_layout!(a: f32), derive_layout!(a: f32, #[vertex(skip)] b: f32));
}
