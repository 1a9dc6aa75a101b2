use super::rounding::quantize_float;

/// A signed 16.16 fixed-point number (`GL_FIXED`), as its bits. The shader reads a `float`.
///
/// ```
/// use vertex_runtime::Fixed;
///
/// assert_eq!(Fixed::from_f32(1.5), Fixed(0x0001_8000));
/// assert_eq!(Fixed(-0x4000).to_f32(), -0.25);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Fixed(pub i32);

impl Fixed {
    /// The nearest number in range. NaN gives 0.
    #[inline]
    #[must_use]
    pub const fn from_f32(value: f32) -> Self {
        Self(quantize_float(value, 65536.0, i32::MIN, i32::MAX))
    }

    /// The nearest `f32`.
    #[inline]
    #[must_use]
    pub const fn to_f32(self) -> f32 {
        self.0 as f32 / 65536.0
    }
}
