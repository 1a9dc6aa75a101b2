//! Deprecated items cause no warnings in the derive's output.
#![deny(warnings)]

use renamed::VertexLayout;

#[deprecated]
type DeprecatedFloat = f32;

hygiene::declare_vertex!(
    derive(VertexLayout),
    DeprecatedField {
        #[deprecated]
        x: f32,
        #[deprecated(note = "removed")]
        #[vertex(join)]
        y: f32
    }
);
hygiene::declare_vertex!(
    derive(VertexLayout),
    DeprecatedType {
        #[expect(deprecated, reason = "the test uses a deprecated type")]
        x: DeprecatedFloat
    }
);

#[deprecated]
#[derive(VertexLayout)]
#[vertex(crate = renamed)]
#[repr(C)]
struct DeprecatedStruct(f32);

#[test]
#[allow(deprecated)]
fn derives_layouts_for_deprecated_items() {
    assert_eq!(
        [DeprecatedField::LAYOUT, DeprecatedType::LAYOUT, DeprecatedStruct::LAYOUT]
            .map(|layout| layout.stride()),
        [8, 4, 4]
    );
}
