//! Conversions follow the OpenGL 4.6 specification, sections 2.3.5 and 10.3.8.

use super::rounding::quantize_float;

/// Four signed integers in 32 bits (`GL_INT_2_10_10_10_REV`): x in bits 0-9, then y and z, and w in
/// bits 30-31.
///
/// A field of this type requires the mode `normalized`, `cast` or `bgra`. With `bgra` the shader
/// gets x and z swapped, so pack the components as `[b, g, r, a]`.
///
/// ```
/// use vertex_runtime::Int2_10_10_10;
///
/// let normal = Int2_10_10_10::from_normalized([0.0, 1.0, 0.0, -1.0]);
/// assert_eq!(normal.to_values(), [0.0, 511.0, 0.0, -1.0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Int2_10_10_10(pub u32);

/// Four unsigned integers in 32 bits (`GL_UNSIGNED_INT_2_10_10_10_REV`), laid out and used as
/// [`Int2_10_10_10`] is.
///
/// ```
/// use vertex_runtime::Uint2_10_10_10;
///
/// assert_eq!(Uint2_10_10_10::from_normalized([1.0, 0.0, 0.0, 0.0]), Uint2_10_10_10(0x3FF));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Uint2_10_10_10(pub u32);

/// The largest values of the 10-bit components and of the 2-bit one.
const SIGNED_MAX: (i32, i32) = (511, 1);
const UNSIGNED_MAX: (i32, i32) = (1023, 3);

impl Int2_10_10_10 {
    /// Packs floats in -1..1 for the mode `normalized`, clamped and rounded to the nearest value.
    /// NaN gives 0.
    #[inline]
    #[must_use]
    pub const fn from_normalized(components: [f32; 4]) -> Self {
        Self(pack_components(components, SIGNED_MAX, (-511, -1), SIGNED_MAX))
    }

    /// Packs floats for the mode `cast`, clamped to -512..=511 (w: -2..=1) and rounded. NaN gives 0.
    #[inline]
    #[must_use]
    pub const fn from_values(components: [f32; 4]) -> Self {
        Self(pack_components(components, (1, 1), (-512, -2), SIGNED_MAX))
    }

    /// Returns the values that the shader reads in the mode `normalized`, from GL 4.2 and ES 3.0 on.
    #[inline]
    #[must_use]
    pub const fn to_normalized(self) -> [f32; 4] {
        normalize_components(self.to_values(), SIGNED_MAX)
    }

    /// Returns the values that the shader reads in the mode `cast`.
    #[inline]
    #[must_use]
    pub const fn to_values(self) -> [f32; 4] {
        let bits = self.0 as i32;
        [
            (bits << 22 >> 22) as f32,
            (bits << 12 >> 22) as f32,
            (bits << 2 >> 22) as f32,
            (bits >> 30) as f32,
        ]
    }
}

impl Uint2_10_10_10 {
    /// Packs floats in 0..1 for the mode `normalized`, clamped and rounded to the nearest value.
    /// NaN gives 0.
    #[inline]
    #[must_use]
    pub const fn from_normalized(components: [f32; 4]) -> Self {
        Self(pack_components(components, UNSIGNED_MAX, (0, 0), UNSIGNED_MAX))
    }

    /// Packs floats for the mode `cast`, clamped to 0..=1023 (w: 0..=3) and rounded. NaN gives 0.
    #[inline]
    #[must_use]
    pub const fn from_values(components: [f32; 4]) -> Self {
        Self(pack_components(components, (1, 1), (0, 0), UNSIGNED_MAX))
    }

    /// Returns the values that the shader reads in the mode `normalized`.
    #[inline]
    #[must_use]
    pub const fn to_normalized(self) -> [f32; 4] {
        normalize_components(self.to_values(), UNSIGNED_MAX)
    }

    /// Returns the values that the shader reads in the mode `cast`.
    #[inline]
    #[must_use]
    pub const fn to_values(self) -> [f32; 4] {
        let bits = self.0;
        [
            (bits & 0x3FF) as f32,
            (bits >> 10 & 0x3FF) as f32,
            (bits >> 20 & 0x3FF) as f32,
            (bits >> 30) as f32,
        ]
    }
}

#[inline]
const fn pack_components(
    [x, y, z, w]: [f32; 4],
    scale: (i32, i32),
    min: (i32, i32),
    max: (i32, i32),
) -> u32 {
    let x = quantize_float(x, scale.0 as f64, min.0, max.0) & 0x3FF;
    let y = quantize_float(y, scale.0 as f64, min.0, max.0) & 0x3FF;
    let z = quantize_float(z, scale.0 as f64, min.0, max.0) & 0x3FF;
    let w = quantize_float(w, scale.1 as f64, min.1, max.1);
    (x | y << 10 | z << 20 | w << 30) as u32
}

#[inline]
const fn normalize_components([x, y, z, w]: [f32; 4], max: (i32, i32)) -> [f32; 4] {
    let (max_xyz, max_w) = (max.0 as f32, max.1 as f32);
    [
        (x / max_xyz).max(-1.0),
        (y / max_xyz).max(-1.0),
        (z / max_xyz).max(-1.0),
        (w / max_w).max(-1.0),
    ]
}
