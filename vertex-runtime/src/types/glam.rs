//! Matrices are arrays of glam's own column types, so `Mat3A` keeps its padding.

use glam::{
    Affine2, Affine3, Affine3A, DAffine2, DAffine3, DMat2, DMat3, DMat4, DQuat, DVec2, DVec3,
    DVec4, I8Vec2, I8Vec3, I8Vec4, I16Vec2, I16Vec3, I16Vec4, IVec2, IVec3, IVec4, Mat2, Mat3,
    Mat3A, Mat4, Quat, U8Vec2, U8Vec3, U8Vec4, U16Vec2, U16Vec3, U16Vec4, UVec2, UVec3, UVec4,
    Vec2, Vec3, Vec3A, Vec4,
};

macro_rules! impl_like_arrays {
    ($($type:ty: $array:ty,)*) => {
        impl_field_types! { $([] $type => <$array as crate::layout::VertexField>::SHAPE,)* }
    };
}

impl_like_arrays! {
    Vec2: [f32; 2], Vec3: [f32; 3], Vec3A: [f32; 3], Vec4: [f32; 4], Quat: [f32; 4],
    DVec2: [f64; 2], DVec3: [f64; 3], DVec4: [f64; 4], DQuat: [f64; 4],
    I8Vec2: [i8; 2], I8Vec3: [i8; 3], I8Vec4: [i8; 4],
    U8Vec2: [u8; 2], U8Vec3: [u8; 3], U8Vec4: [u8; 4],
    I16Vec2: [i16; 2], I16Vec3: [i16; 3], I16Vec4: [i16; 4],
    U16Vec2: [u16; 2], U16Vec3: [u16; 3], U16Vec4: [u16; 4],
    IVec2: [i32; 2], IVec3: [i32; 3], IVec4: [i32; 4],
    UVec2: [u32; 2], UVec3: [u32; 3], UVec4: [u32; 4],
    Mat2: [Vec2; 2], Mat3: [Vec3; 3], Mat3A: [Vec3A; 3], Mat4: [Vec4; 4],
    DMat2: [DVec2; 2], DMat3: [DVec3; 3], DMat4: [DVec4; 4],
    Affine2: [Vec2; 3], Affine3: [Vec3; 4], Affine3A: [Vec3A; 4],
    DAffine2: [DVec2; 3], DAffine3: [DVec3; 4],
}
