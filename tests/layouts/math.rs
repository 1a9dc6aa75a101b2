//! Compares the layouts of glam and nalgebra types with their memory representation.

use vertex_runtime::{Layout, Scalar, VertexLayout};

use crate::{derive_layout, summarize_layout};

/// Returns the components that GL would read from `value`.
fn read_components<T: VertexLayout, S: Copy>(value: &T) -> Vec<S> {
    let layout: &Layout = &T::LAYOUT;
    let attributes = layout.attributes().iter().flat_map(|attribute| {
        assert!(
            attribute.offset() + attribute.format().components() * size_of::<S>() <= size_of::<T>()
        );
        // SAFETY: the assertion above keeps the read within `value`, and `S` is the scalar type of
        // `T`.
        let read_component = move |index| unsafe {
            (&raw const *value).byte_add(attribute.offset()).cast::<S>().add(index).read()
        };
        (0..attribute.format().components()).map(read_component)
    });
    attributes.collect()
}

fn get_glsl_type<T: VertexLayout>() -> String {
    T::LAYOUT.glsl().without_locations().to_string().replace("in ", "").replace(" value;\n", "")
}

#[test]
#[cfg(target_arch = "x86_64")]
fn offsets_include_alignment_padding() {
    assert_eq!(
        summarize_layout(derive_layout!(p: glam::Vec3, c: glam::Vec4)),
        "0 p 3@0, 1 c 4@16, stride 32"
    );
}

#[test]
fn skips_glam_padding() {
    assert_eq!(summarize_layout(derive_layout!(v: glam::Vec3A)), "0 v 3@0, stride 16");
    assert_eq!(
        summarize_layout(derive_layout!(m: glam::Mat3)),
        "0 m 3@0, 1 m 3@12, 2 m 3@24, stride 36"
    );
    assert_eq!(
        summarize_layout(derive_layout!(m: glam::Mat3A)),
        "0 m 3@0, 1 m 3@16, 2 m 3@32, stride 48"
    );
    let second_matrix_column = derive_layout!(m: [glam::Affine2; 2]).attributes()[3];
    assert_eq!(second_matrix_column.offset(), size_of::<glam::Affine2>());
}

#[test]
fn reads_glam_components_in_order() {
    macro_rules! assert_types {
        ($scalar:ty, $constructor:ident: $($type:ident $len:literal $glsl:literal),*) => {$(
            let values = Vec::from_iter((1..=$len).map(|value| value as $scalar));
            assert_eq!(read_components::<_, $scalar>(&glam::$type::$constructor(&values)), values);
            assert_eq!(get_glsl_type::<glam::$type>(), $glsl);
        )*};
    }
    assert_types!(f32, from_slice: Vec2 2 "vec2", Vec3 3 "vec3", Vec3A 3 "vec3", Vec4 4 "vec4", Quat 4 "vec4");
    assert_types!(f64, from_slice: DVec2 2 "dvec2", DVec3 3 "dvec3", DVec4 4 "dvec4", DQuat 4 "dvec4");
    assert_types!(i32, from_slice: IVec2 2 "ivec2", IVec3 3 "ivec3", IVec4 4 "ivec4");
    assert_types!(u32, from_slice: UVec2 2 "uvec2", UVec3 3 "uvec3", UVec4 4 "uvec4");
    assert_types!(f32, from_cols_slice: Mat2 4 "mat2", Mat3 9 "mat3", Mat3A 9 "mat3", Mat4 16 "mat4");
    assert_types!(f32, from_cols_slice: Affine2 6 "mat3x2", Affine3 12 "mat4x3", Affine3A 12 "mat4x3");
    assert_types!(f64, from_cols_slice: DMat2 4 "dmat2", DMat3 9 "dmat3", DMat4 16 "dmat4");
    assert_types!(f64, from_cols_slice: DAffine2 6 "dmat3x2", DAffine3 12 "dmat4x3");
}

#[test]
fn preserves_scalar_type_of_8_and_16_bit_glam_vectors() {
    macro_rules! assert_types {
        ($($scalar:ident: $vec2:ident $vec3:ident $vec4:ident;)*) => {$(
            let layout = derive_layout!(#[vertex(cast)] a: glam::$vec2, #[vertex(cast)] b: glam::$vec3, #[vertex(cast)] c: glam::$vec4);
            let formats = layout.attributes().iter().map(|attribute| (attribute.format().scalar(), attribute.format().components()));
            assert_eq!(formats.collect::<Vec<_>>(), [2, 3, 4].map(|count| (Scalar::$scalar, count)));
        )*};
    }
    assert_types!(I8: I8Vec2 I8Vec3 I8Vec4; U8: U8Vec2 U8Vec3 U8Vec4; I16: I16Vec2 I16Vec3 I16Vec4; U16: U16Vec2 U16Vec3 U16Vec4;);
}

#[test]
fn reads_nalgebra_components_in_order() {
    use nalgebra::{Matrix2x3, Point2, Quaternion, RowVector3, UnitQuaternion, Vector3};

    fn assert_components<T: VertexLayout>(value: T, len: u8, expected: &str) {
        assert_eq!(read_components::<T, f32>(&value), Vec::from_iter((1..=len).map(f32::from)));
        assert_eq!(get_glsl_type::<T>(), expected);
    }
    let quaternion = Quaternion::new(4_f32, 1.0, 2.0, 3.0);
    assert_components(Vector3::new(1_f32, 2.0, 3.0), 3, "vec3");
    assert_components(RowVector3::new(1_f32, 2.0, 3.0), 3, "vec3");
    assert_components(Point2::new(1_f32, 2.0), 2, "vec2");
    assert_components(Matrix2x3::new(1_f32, 3.0, 5.0, 2.0, 4.0, 6.0), 6, "mat3x2");
    assert_components(quaternion, 4, "vec4");
    assert_components(UnitQuaternion::new_unchecked(quaternion), 4, "vec4");
}
