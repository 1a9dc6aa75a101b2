//! The text of generated WGSL and std430 structs, and the names that they reject.

use vertex_runtime::{
    Error, Field, Layout, VertexField, VertexLayout, format_std430_struct, format_wgsl_struct,
};

use crate::derive_layout;

#[test]
fn std430_struct_has_padding_members_in_offset_order() {
    let fields = [
        Field::new("b", 32, <[[f32; 4]; 2]>::SHAPE),
        Field::new("a", 0, <[f32; 3]>::SHAPE),
        Field::new("c", 12, i32::SHAPE),
    ];
    assert_eq!(
        format_std430_struct("Item", &Layout::new(80, &fields).unwrap()).unwrap().to_string(),
        "struct Item {\n    vec3 a;\n    int c;\n    uint padding_at_16[4];\n    mat2x4 b;\n    uint padding_at_64[4];\n};\n"
    );
}

#[test]
fn std430_rejects_overlapping_fields() {
    let layout =
        Layout::new(8, &[Field::new("a", 0, <[f32; 2]>::SHAPE), Field::new("b", 4, f32::SHAPE)])
            .unwrap();
    let error = format_std430_struct("Item", &layout).err().unwrap();
    assert_eq!(error.to_string(), "field `b` overlaps the std430 member at offset 0; move it");
}

#[test]
fn wgsl_struct_has_one_member_per_column() {
    let layouts = [
        derive_layout!(pos: [f32; 3]).per_vertex(),
        derive_layout!(basis: [[f32; 2]; 2], id: i32).per_instance(),
    ];
    assert_eq!(
        format_wgsl_struct("Input", layouts).unwrap().to_string(),
        "struct Input {\n    @location(0) pos: vec3<f32>,\n    @location(1) basis_0: vec2<f32>,\n    \
         @location(2) basis_1: vec2<f32>,\n    @location(3) id: i32,\n}\n"
    );
}

#[test]
fn rejects_names_that_are_not_identifiers() {
    for name in ["", "A { }; B", "struct", "vec2", "1st"] {
        assert!(
            matches!(
                format_wgsl_struct(name, f32::LAYOUT.per_vertex()),
                Err(Error::InvalidStructName(_))
            ),
            "{name}"
        );
        assert!(
            matches!(format_std430_struct(name, &f32::LAYOUT), Err(Error::InvalidStructName(_))),
            "{name}"
        );
    }
    let get_wgsl_error =
        |layout: &Layout<'_>| format_wgsl_struct("Input", layout.per_vertex()).err().unwrap();
    assert!(
        matches!(get_wgsl_error(derive_layout!(target: f32)), Error::Undeclarable { field, .. } if field.path() == "target")
    );
    assert!(
        matches!(get_wgsl_error(derive_layout!(time: f64)), Error::Undeclarable { field, .. } if field.path() == "time")
    );
    assert!(matches!(
        get_wgsl_error(derive_layout!(m: [[f32; 2]; 2], m_1: f32)),
        Error::SameName { .. }
    ));
    for layout in [derive_layout!(buffer: f32), derive_layout!(padding_at_4: f32)] {
        assert!(matches!(format_std430_struct("Item", layout), Err(Error::Undeclarable { .. })));
    }
}
