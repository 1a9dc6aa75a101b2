/// `value * scale`, clamped to `min..=max` and rounded to the nearest integer. Ties go to the even
/// one, and NaN gives 0.
///
/// The product is exact in an `f64` for the scales of the packed types, so it is rounded once.
#[inline]
pub(super) const fn quantize_float(value: f32, scale: f64, min: i32, max: i32) -> i32 {
    // Near 1.5 * 2^52 an `f64` has no fraction, so adding this rounds, and leaves the integer in
    // the low bits. Unlike `round`, it requires no `std` and it vectorizes.
    const ROUNDING_BIAS: f64 = (3_u64 << 51) as f64;

    let scaled = if value.is_nan() { 0.0 } else { value } as f64 * scale;
    (scaled.clamp(min as f64, max as f64) + ROUNDING_BIAS).to_bits() as i32
}
