//! Packing, against the OpenGL 4.6 specification, sections 2.3.4 and 2.3.5.

use fastrand::Rng;
use vertex_runtime::{Fixed, Float10_11_11, Int2_10_10_10, Uint2_10_10_10};

const SPECIAL_VALUES: [f32; 9] =
    [0.0, -0.0, 1.0, -1.0, 0.5, f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX];

fn generate_samples(scale: f32) -> impl Iterator<Item = [f32; 4]> {
    let mut rng = Rng::with_seed(1);
    let random = (0..20_000).map(move |_| [(); 4].map(|()| (rng.f32() * 2.4 - 1.2) * scale));
    SPECIAL_VALUES.map(|value| [value; 4]).into_iter().chain(random)
}

/// Returns the expected integers for `values`. `get_range` maps a bit width to the scale, minimum
/// and maximum.
fn quantize_components(values: [f32; 4], get_range: impl Fn(i32) -> (f64, f64, f64)) -> [i32; 4] {
    std::array::from_fn(|index| {
        let (scale, min, max) = get_range([10, 10, 10, 2][index]);
        (f64::from(values[index]) * scale).clamp(min, max).round_ties_even() as i32
    })
}

fn pack_word([x, y, z, w]: [i32; 4]) -> u32 {
    let [x, y, z] = [x, y, z].map(|value| value.rem_euclid(1024) as u32);
    x + y * 1024 + z * 1024 * 1024 + (w.rem_euclid(4) as u32) * 1024 * 1024 * 1024
}

fn divide_components(integers: [i32; 4], divisors: [f32; 4]) -> [f32; 4] {
    std::array::from_fn(|index| integers[index] as f32 / divisors[index])
}

#[test]
fn packs_signed_2_10_10_10() {
    let get_max = |bits| 2_f64.powi(bits - 1) - 1.0;
    for values in generate_samples(1.0) {
        let integers =
            quantize_components(values, |bits| (get_max(bits), -get_max(bits), get_max(bits)));
        let packed = Int2_10_10_10::from_normalized(values);
        assert_eq!(packed.0, pack_word(integers), "{values:?}");
        assert_eq!(packed.to_normalized(), divide_components(integers, [511.0, 511.0, 511.0, 1.0]));
    }
    for values in generate_samples(512.0).chain(generate_samples(2.0)) {
        let integers =
            quantize_components(values, |bits| (1.0, -get_max(bits) - 1.0, get_max(bits)));
        let packed = Int2_10_10_10::from_values(values);
        assert_eq!(
            (packed.0, packed.to_values()),
            (pack_word(integers), divide_components(integers, [1.0; 4]))
        );
    }
    assert_eq!(Int2_10_10_10(pack_word([-512, -512, -512, -2])).to_normalized(), [-1.0; 4]);
}

#[test]
fn packs_unsigned_2_10_10_10() {
    let get_max = |bits| 2_f64.powi(bits) - 1.0;
    for values in generate_samples(1.0) {
        let integers = quantize_components(values, |bits| (get_max(bits), 0.0, get_max(bits)));
        let packed = Uint2_10_10_10::from_normalized(values);
        assert_eq!(packed.0, pack_word(integers), "{values:?}");
        assert_eq!(
            packed.to_normalized(),
            divide_components(integers, [1023.0, 1023.0, 1023.0, 3.0])
        );
    }
    for values in generate_samples(1024.0).chain(generate_samples(4.0)) {
        let integers = quantize_components(values, |bits| (1.0, 0.0, get_max(bits)));
        let packed = Uint2_10_10_10::from_values(values);
        assert_eq!(
            (packed.0, packed.to_values()),
            (pack_word(integers), divide_components(integers, [1.0; 4]))
        );
    }
}

#[test]
fn converts_fixed_point() {
    for value in generate_samples(32768.0).chain(generate_samples(0.01)).flatten() {
        let bits = (f64::from(value) * 65536.0).round_ties_even() as i32;
        assert_eq!(Fixed::from_f32(value), Fixed(bits), "{value}");
        assert_eq!(Fixed(bits).to_f32(), (f64::from(bits) / 65536.0) as f32);
    }
}

/// Tests every finite 10- and 11-bit float, and the values at and around the midpoint to its
/// successor.
#[test]
fn packed_floats_round_to_nearest_even() {
    for (index, (shift, steps)) in [(0, 64), (11, 64), (22, 32)].into_iter().enumerate() {
        let decode_float = |code: u32| match (code / steps, (code % steps) as f32 / steps as f32) {
            (0, fraction) => fraction / 16384.0,
            (exponent, fraction) => (1.0 + fraction) * 2_f32.powi(exponent as i32 - 15),
        };
        let isolate_component =
            |value| std::array::from_fn(|other| if other == index { value } else { 0.0 });
        let largest = 31 * steps - 1;
        for code in 0..=largest {
            assert_eq!(
                Float10_11_11(code << shift).to_f32(),
                isolate_component(decode_float(code))
            );
            let midpoint = (decode_float(code) + decode_float(code + 1)) / 2.0;
            let cases = [
                (decode_float(code), code),
                (midpoint * 0.999_999, code),
                (midpoint, code + code % 2),
                (midpoint * 1.000_001, code + 1),
            ];
            for (value, expected) in cases {
                assert_eq!(
                    Float10_11_11::from_f32(isolate_component(value)).0,
                    expected.min(largest) << shift,
                    "{value}"
                );
            }
        }
    }
}

#[test]
fn packed_floats_handle_special_values() {
    let round_trip = |value| Float10_11_11::from_f32([value; 3]).to_f32();
    for value in [-0.0, -1.0, f32::NEG_INFINITY, f32::MIN_POSITIVE] {
        assert_eq!(Float10_11_11::from_f32([value; 3]).0, 0);
    }
    assert_eq!(round_trip(f32::MAX), [65024.0, 65024.0, 64512.0]);
    assert_eq!(round_trip(f32::INFINITY), [f32::INFINITY; 3]);
    assert!(
        [round_trip(f32::NAN), round_trip(-f32::NAN)]
            .as_flattened()
            .iter()
            .all(|value| value.is_nan())
    );
}
