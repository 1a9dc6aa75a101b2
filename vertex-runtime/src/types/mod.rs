//! The built-in field types.

/// Implements `VertexField` with the given shape, and `VertexLayout`.
macro_rules! impl_field_types {
    ($([$($generics:tt)*] $type:ty => $shape:expr,)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> crate::layout::VertexField for $type {
            const SHAPE: crate::format::Shape = $shape;
        }

        #[diagnostic::do_not_recommend]
        impl<$($generics)*> crate::layout::VertexLayout for $type {
            const LAYOUT: crate::layout::Layout<'static> = const_unwrap!(crate::layout::Layout::of::<Self>("value"));
        }
    )*};
}

mod fixed;
mod float_10_11_11;
#[cfg(feature = "glam")]
mod glam;
mod int_2_10_10_10;
#[cfg(feature = "nalgebra")]
mod nalgebra;
mod rounding;

pub use fixed::Fixed;
pub use float_10_11_11::Float10_11_11;
pub use int_2_10_10_10::{Int2_10_10_10, Uint2_10_10_10};

use crate::format::{Scalar, Shape};
use crate::layout::VertexField;

impl_field_types! {
    [] i8 => Shape::scalar(Scalar::I8),
    [] u8 => Shape::scalar(Scalar::U8),
    [] i16 => Shape::scalar(Scalar::I16),
    [] u16 => Shape::scalar(Scalar::U16),
    [] i32 => Shape::scalar(Scalar::I32),
    [] u32 => Shape::scalar(Scalar::U32),
    [] f32 => Shape::scalar(Scalar::F32),
    [] f64 => Shape::scalar(Scalar::F64),
    [] Fixed => Shape::scalar(Scalar::Fixed),
    [] Int2_10_10_10 => Shape::scalar(Scalar::Int2_10_10_10),
    [] Uint2_10_10_10 => Shape::scalar(Scalar::Uint2_10_10_10),
    [] Float10_11_11 => Shape::scalar(Scalar::Float10_11_11),
    [T: VertexField, const N: usize] [T; N] => T::SHAPE.array(N, size_of::<T>()),
}

#[cfg(feature = "half")]
impl_field_types! {
    [] half::f16 => Shape::scalar(Scalar::F16),
}

#[cfg(feature = "bytemuck")]
macro_rules! impl_pod {
    ($($type:ty),*) => {$(
        // SAFETY: the type is a `repr(transparent)` integer, and every value of it is allowed.
        unsafe impl bytemuck::Zeroable for $type {}
        // SAFETY: as above.
        unsafe impl bytemuck::Pod for $type {}
    )*};
}

#[cfg(feature = "bytemuck")]
impl_pod!(Fixed, Int2_10_10_10, Uint2_10_10_10, Float10_11_11);
