//! `derive(VertexField)`, and the valid uses of `as` and `join`.

use std::marker::PhantomData;

use vertex_runtime::{Fixed, Int2_10_10_10, Layout, Mode, Scalar, VertexField};

use crate::{derive_layout, summarize_layout};

fn collect_formats(layout: &Layout<'_>) -> Vec<(Scalar, usize, Mode)> {
    let formats = layout.attributes().iter().map(|attribute| attribute.format());
    formats.map(|format| (format.scalar(), format.components(), format.mode())).collect()
}

#[derive(VertexField)]
#[repr(C)]
struct Vec3<T> {
    x: T,
    y: T,
    z: T,
}

#[derive(VertexField)]
#[vertex(normalized)]
#[repr(transparent)]
struct Unorm(u8);

#[test]
fn derives_vector_from_struct_of_scalars() {
    #[derive(VertexField)]
    #[repr(C, align(16))]
    struct Padded<Unit> {
        #[vertex(skip)]
        unit: PhantomData<Unit>,
        xy: [f32; 2],
        z: f32,
        #[vertex(skip)]
        cache: u8,
    }

    assert_eq!([Vec3::<f32>::SHAPE, Padded::<()>::SHAPE], [<[f32; 3]>::SHAPE; 2]);
    let layout = derive_layout!(a: Vec3<u32>, #[vertex(cast)] b: Vec3<i16>, m: [Padded<()>; 2]);
    assert_eq!(summarize_layout(layout), "0 a 3@0, 1 b 3@12, 2 m 3@32, 3 m 3@48, stride 64");
}

#[test]
fn field_mode_defaults_to_type_mode() {
    #[derive(VertexField)]
    #[repr(C)]
    struct Bgra(#[vertex(bgra, as = [u8; 4])] u32);

    #[derive(VertexField)]
    #[repr(transparent)]
    struct Model([[f32; 2]; 2]);

    let layout = derive_layout!(a: Vec3<Unorm>, #[vertex(integer)] b: Unorm, #[vertex(join)] c: Unorm, d: Bgra, e: Model);
    let matrix = (Scalar::F32, 2, Mode::Float);
    let bytes = [(3, Mode::Normalized), (2, Mode::Integer), (4, Mode::Bgra)]
        .map(|(count, mode)| (Scalar::U8, count, mode));
    assert_eq!(collect_formats(layout), [&bytes[..], &[matrix; 2]].concat());
    let joined = derive_layout!(#[vertex(normalized)] rgb: [u8; 3], #[vertex(join)] alpha: Unorm);
    assert_eq!(collect_formats(joined), [(Scalar::U8, 4, Mode::Normalized)]);
}

#[test]
fn as_reinterprets_encoded_scalars() {
    let layout = derive_layout!(
        #[vertex(as = [u8; 4], normalized)] a: u32,
        #[vertex(as = [u8; 4], normalized)] b: f32,
        #[vertex(as = Fixed)] c: i32,
        #[vertex(as = Int2_10_10_10, normalized)] d: u32,
        #[vertex(as = [half::f16; 2])] e: [u16; 2],
        #[vertex(as = i32)] f: u32,
        #[vertex(as = [u32; 2])] g: f64,
        #[vertex(as = [u32; 2])] h: u64,
        #[vertex(as = f32)] i: [u8; 4],
        #[vertex(as = [[f32; 2]; 2])] j: [f32; 4],
    );
    use Scalar::{F16, F32, I32, U8, U32};
    let scalars: Vec<_> = collect_formats(layout).into_iter().map(|format| format.0).collect();
    assert_eq!(
        scalars,
        [U8, U8, Scalar::Fixed, Scalar::Int2_10_10_10, F16, I32, U32, U32, F32, F32, F32]
    );
}
