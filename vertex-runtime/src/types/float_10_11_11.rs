//! Conversions follow the OpenGL 4.6 specification, sections 2.3.4.3 and 2.3.4.4.

/// Three unsigned floats in 32 bits (`GL_UNSIGNED_INT_10F_11F_11F_REV`): x in bits 0-10, y in bits
/// 11-21 and z in bits 22-31. The shader reads a `vec3`.
///
/// ```
/// use vertex_runtime::Float10_11_11;
///
/// let light = Float10_11_11::from_f32([1.5, -2.0, 1e9]);
/// assert_eq!(light.to_f32(), [1.5, 0.0, 64512.0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Float10_11_11(pub u32);

impl Float10_11_11 {
    /// Rounds each float to the nearest representable value. Negative numbers give 0, and finite numbers
    /// are clamped to 65024 (z: 64512). Positive infinity and NaN are kept.
    #[inline]
    #[must_use]
    pub const fn from_f32([x, y, z]: [f32; 3]) -> Self {
        Self(encode_float::<6>(x) | encode_float::<6>(y) << 11 | encode_float::<5>(z) << 22)
    }

    /// Returns the values that the shader reads.
    #[inline]
    #[must_use]
    pub const fn to_f32(self) -> [f32; 3] {
        [
            decode_float::<6>(self.0 & 0x7FF),
            decode_float::<6>(self.0 >> 11 & 0x7FF),
            decode_float::<5>(self.0 >> 22),
        ]
    }
}

/// The small floats have five exponent bits and a bias of 15, where `f32` has 127.
const REBIAS: u32 = (127 - 15) << 23;
const MIN_NORMAL: f32 = 1.0 / 16384.0;

/// Returns the `f32` whose ULP equals that of a subnormal with `mantissa_bits`.
const fn get_subnormal_origin(mantissa_bits: u32) -> f32 {
    MIN_NORMAL * (1 << (23 - mantissa_bits)) as f32
}

#[inline]
const fn encode_float<const MANTISSA_BITS: u32>(value: f32) -> u32 {
    let infinity = 31 << MANTISSA_BITS;
    let dropped_bits = 23 - MANTISSA_BITS;
    let largest = decode_float::<MANTISSA_BITS>(infinity - 1);
    let positive = if value > 0.0 { value } else { 0.0 };
    let finite = if positive < largest { positive } else { largest };

    // Both results are computed, since a branch would prevent vectorization.
    let origin = get_subnormal_origin(MANTISSA_BITS);
    let subnormal = (finite + origin).to_bits() - origin.to_bits();
    // Rounds to nearest, with ties to even.
    let rounding_bias = (1 << (dropped_bits - 1)) - 1 + (finite.to_bits() >> dropped_bits & 1);
    let normal = (finite.to_bits() + rounding_bias).wrapping_sub(REBIAS) >> dropped_bits;
    let code = if finite < MIN_NORMAL { subnormal } else { normal };

    // Infinity follows the largest code, and NaN has become code 0.
    code + (value == f32::INFINITY) as u32 + value.is_nan() as u32 * (infinity + 1)
}

#[inline]
const fn decode_float<const MANTISSA_BITS: u32>(bits: u32) -> f32 {
    let widened = bits << (23 - MANTISSA_BITS);
    match bits >> MANTISSA_BITS {
        0 => bits as f32 * MIN_NORMAL / (1 << MANTISSA_BITS) as f32,
        31 => f32::from_bits(widened | f32::INFINITY.to_bits()),
        _ => f32::from_bits(widened + REBIAS),
    }
}
