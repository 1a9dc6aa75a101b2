//! The reference model of vertex fetch, from the OpenGL 4.6 specification (2.3.4, 2.3.5, 10.3).
//!
//! `Scalar` and `Mode` serve only as labels here: nothing is computed by the code under test.

use fastrand::Rng;
use vertex_runtime::{Mode, Scalar};

/// The expected attribute at one location.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub(crate) scalar: Scalar,
    pub(crate) components: usize,
    pub(crate) mode: Mode,
    pub(crate) offset: usize,
    pub(crate) location: u32,
    /// The GLSL expression that reads it in a shader with generated declarations.
    pub(crate) expression: String,
}

/// A rule for converting stored integers to floats.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ConversionRule {
    Specification,
    /// Signed normalized data before GL 4.2 and ES 3.0.
    OldSpecification,
    /// llvmpipe's deviations: it does not clamp the most negative normalized value to -1, it casts
    /// a `u32` as signed, and it divides fixed-point data by 65535.
    Llvmpipe,
}

/// Returns the size in bytes of one component, or of the packed word.
pub(crate) fn get_scalar_size(scalar: Scalar) -> usize {
    match scalar {
        Scalar::I8 | Scalar::U8 => 1,
        Scalar::I16 | Scalar::U16 | Scalar::F16 => 2,
        Scalar::F64 => 8,
        _ => 4,
    }
}

/// Returns the width in bits of each component.
fn get_bit_widths(scalar: Scalar, components: usize) -> Vec<u32> {
    match scalar {
        Scalar::Int2_10_10_10 | Scalar::Uint2_10_10_10 => vec![10, 10, 10, 2],
        Scalar::Float10_11_11 => vec![11, 11, 10],
        _ => vec![8 * get_scalar_size(scalar) as u32; components],
    }
}

/// Decodes `bits` as an unsigned float with five exponent bits and `mantissa_bits` mantissa bits.
fn decode_unsigned_float(bits: u64, mantissa_bits: u32) -> f64 {
    let fraction = (bits % (1 << mantissa_bits)) as f64 / f64::from(1 << mantissa_bits);
    match bits >> mantissa_bits {
        0 => fraction * 2_f64.powi(-14),
        exponent => (1.0 + fraction) * 2_f64.powi(exponent as i32 - 15),
    }
}

impl Column {
    pub(crate) fn get_byte_size(&self) -> usize {
        get_bit_widths(self.scalar, self.components).iter().sum::<u32>() as usize / 8
    }

    fn is_signed(&self) -> bool {
        matches!(self.scalar, Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::Int2_10_10_10)
    }

    /// Returns the GLSL type of this mode with `components` components.
    pub(crate) fn get_glsl_type(&self, components: usize) -> String {
        let (scalar, prefix) = match self.mode {
            Mode::Double => ("double", "d"),
            Mode::Integer if self.is_signed() => ("int", "i"),
            Mode::Integer => ("uint", "u"),
            _ => ("float", ""),
        };
        if components == 1 { scalar.to_owned() } else { format!("{prefix}vec{components}") }
    }

    /// Returns the requirements of the type and of the mode: the minimum OpenGL, ES and WebGL
    /// versions as `10 * major + minor`, and the extensions that provide it.
    pub(crate) fn get_requirements(&self) -> [([u8; 3], &'static [&'static str]); 2] {
        let always = ([20, 20, 10], &[][..]);
        let type_requirement: (_, &[_]) = match self.scalar {
            Scalar::F64 => ([20, 99, 99], &[]),
            Scalar::Fixed => ([41, 20, 99], &["GL_ARB_ES2_compatibility"]),
            Scalar::Float10_11_11 => ([44, 99, 99], &["GL_ARB_vertex_type_10f_11f_11f_rev"]),
            Scalar::Int2_10_10_10 | Scalar::Uint2_10_10_10 => {
                ([33, 30, 20], &["GL_ARB_vertex_type_2_10_10_10_rev"])
            }
            Scalar::F16 => ([30, 30, 20], &["GL_ARB_half_float_vertex"]),
            Scalar::I32 | Scalar::U32 => ([20, 30, 20], &[]),
            _ => always,
        };
        let mode_requirement: (_, &[_]) = match self.mode {
            Mode::Double => ([41, 99, 99], &["GL_ARB_vertex_attrib_64bit"]),
            Mode::Bgra => ([32, 99, 99], &["GL_ARB_vertex_array_bgra", "GL_EXT_vertex_array_bgra"]),
            Mode::Integer => ([30, 30, 20], &[]),
            _ => always,
        };
        [type_requirement, mode_requirement]
    }

    /// Writes random finite values into `vertex`. For `element` 0, integers get their extreme
    /// values.
    pub(crate) fn fill_vertex(&self, vertex: &mut [u8], element: usize, rng: &mut Rng) {
        let mut bit_offset = 8 * self.offset;
        for width in get_bit_widths(self.scalar, self.components) {
            let (ones, sign) = (u64::MAX >> (64 - width), 1 << (width - 1));
            let real = (rng.f64() - 0.5) * 2000.0;
            let bits = match (self.scalar, element) {
                (Scalar::F64, _) => real.to_bits(),
                (Scalar::F32, _) => (real as f32).to_bits().into(),
                (Scalar::F16, _) => rng.u64(..31 << 10) | rng.u64(..2) << 15,
                (Scalar::Float10_11_11, _) => rng.u64(..31 << (width - 5)),
                (_, 0) => rng.choice([ones, sign, sign - 1, 0]).unwrap(),
                _ => rng.u64(..=ones),
            };
            for bit in 0..width {
                let (byte, shift) = (&mut vertex[bit_offset / 8], bit_offset % 8);
                *byte = *byte & !(1 << shift) | ((bits >> bit & 1) as u8) << shift;
                bit_offset += 1;
            }
        }
    }

    /// Returns the four components that the shader receives for `vertex` under `rule`.
    pub(crate) fn decode_vertex(&self, vertex: &[u8], rule: ConversionRule) -> [f64; 4] {
        let mut values = [0.0, 0.0, 0.0, 1.0];
        let mut bit_offset = 8 * self.offset;
        for (value, width) in values.iter_mut().zip(get_bit_widths(self.scalar, self.components)) {
            let get_bit = |index: usize| u64::from(vertex[index / 8] >> (index % 8) & 1);
            let bits = (0..width as usize)
                .fold(0, |bits, index| bits | get_bit(bit_offset + index) << index);
            bit_offset += width as usize;

            let signed = ((bits << (64 - width)) as i64 >> (64 - width)) as f64;
            let max_unsigned = 2_f64.powi(width as i32) - 1.0;
            let is_normalized = matches!(self.mode, Mode::Normalized | Mode::Bgra);
            *value = match self.scalar {
                Scalar::F64 => f64::from_bits(bits),
                Scalar::F32 => f32::from_bits(bits as u32).into(),
                Scalar::F16 => decode_unsigned_float(bits & 0x7FFF, 10).copysign(signed),
                Scalar::Float10_11_11 => decode_unsigned_float(bits, width - 5),
                Scalar::Fixed if rule == ConversionRule::Llvmpipe => signed / 65535.0,
                Scalar::Fixed => signed / 65536.0,
                _ => match (self.is_signed(), is_normalized) {
                    (true, true) if rule == ConversionRule::OldSpecification => {
                        (2.0 * signed + 1.0) / max_unsigned
                    }
                    (true, true) if rule == ConversionRule::Llvmpipe => {
                        signed / ((max_unsigned - 1.0) / 2.0)
                    }
                    (false, false)
                        if rule == ConversionRule::Llvmpipe
                            && (width, self.mode) == (32, Mode::Cast) =>
                    {
                        signed
                    }
                    (true, true) => (signed / ((max_unsigned - 1.0) / 2.0)).max(-1.0),
                    (true, false) => signed,
                    (false, true) => bits as f64 / max_unsigned,
                    (false, false) => bits as f64,
                },
            };
        }
        if self.mode == Mode::Bgra {
            values.swap(0, 2);
        }
        values
    }

    /// Returns `true` if `actual` equals the leading components of `vertex` under one of `rules`,
    /// within tolerance.
    pub(crate) fn matches_values(
        &self,
        vertex: &[u8],
        actual: &[f64],
        rules: &[ConversionRule],
    ) -> bool {
        let tolerance = match (self.scalar, self.mode) {
            (_, Mode::Integer | Mode::Double)
            | (Scalar::F32 | Scalar::F16 | Scalar::Float10_11_11, _) => 0.0,
            _ => 3.0 * f64::from(f32::EPSILON),
        };
        let get_tolerance_scale =
            |expected: f64| if self.mode == Mode::Normalized { 1.0 } else { expected.abs() };
        rules.iter().any(|&rule| {
            let mut pairs = self.decode_vertex(vertex, rule).into_iter().zip(actual);
            pairs.all(|(expected, actual)| {
                (expected - actual).abs() <= tolerance * get_tolerance_scale(expected)
            })
        })
    }
}
