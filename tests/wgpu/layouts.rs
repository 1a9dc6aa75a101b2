use bytemuck::{Pod, Zeroable, cast_slice};
use half::f16;
use vertex_runtime::{
    Int2_10_10_10, Uint2_10_10_10, VertexField, VertexLayout, format_wgsl_struct, wgpu_layouts,
};

use crate::capture::capture_values;

/// Checks that a shader reads `expected` from a field of type `$type` that contains `$bytes`.
macro_rules! assert_format {
    ($type:ty, $mode:ident, $bytes:expr, $expected:expr) => {{
        #[derive(VertexLayout)]
        #[repr(C)]
        struct Vertex {
            #[vertex(skip)]
            padding: u32,
            #[vertex($mode)]
            value: $type,
        }
        let [layout] = wgpu_layouts!(wgpu, Vertex);
        assert_second_vertex::<Vertex>(layout, $bytes, $expected);
    }};
}

/// Checks each component count of `$type`, whose values convert by `$convert`.
macro_rules! assert_formats {
    ($type:ty, $mode:ident, [$($count:literal),*], $values:expr, $convert:expr) => {$({
        let values: [$type; 4] = $values;
        assert_format!([$type; $count], $mode, cast_slice(&values[..$count]), &values.map($convert)[..$count]);
    })*};
}

#[track_caller]
fn assert_second_vertex<V: VertexLayout>(
    layout: wgpu::VertexBufferLayout<'_>,
    value: &[u8],
    expected: &[f32],
) {
    let mut bytes = vec![0; 2 * size_of::<V>()];
    bytes[size_of::<V>() + 4..][..value.len()].copy_from_slice(value);
    let declaration = format_wgsl_struct("Input", V::LAYOUT.per_vertex()).unwrap().to_string();
    let expression = [
        "vec4f(f32(input.value))",
        "vec2f(input.value).xyxy",
        "vec3f(input.value).xyzx",
        "vec4f(input.value)",
    ];
    let format = layout.attributes[0].format;
    let actual =
        capture_values(declaration, expression[expected.len() - 1], &[(layout, &bytes)])[1];
    let is_close =
        expected.iter().zip(actual).all(|(expected, actual)| (expected - actual).abs() < 1e-6);
    assert!(is_close, "{format:?}: expected {expected:?}, actual {actual:?}");
}

#[test]
fn shader_reads_every_format() {
    assert_formats!(u8, integer, [1, 2, 4], [200, 1, 2, 255], f32::from);
    assert_formats!(i8, integer, [1, 2, 4], [-100, 1, 2, 127], f32::from);
    assert_formats!(u16, integer, [1, 2, 4], [60_000, 1, 2, 3], f32::from);
    assert_formats!(i16, integer, [1, 2, 4], [-30_000, 1, 2, 3], f32::from);
    assert_formats!(u32, integer, [1, 2, 3, 4], [1 << 31, 1, 2, 3], |value| value as f32);
    assert_formats!(i32, integer, [1, 2, 3, 4], [-70_000, 1, 2, 3], |value| value as f32);
    assert_formats!(u8, normalized, [1, 2, 4], [200, 1, 2, 255], |value| f32::from(value) / 255.0);
    assert_formats!(i8, normalized, [1, 2, 4], [-100, 1, 2, 127], |value| f32::from(value) / 127.0);
    assert_formats!(u16, normalized, [1, 2, 4], [60_000, 1, 2, 3], |value| f32::from(value)
        / 65535.0);
    assert_formats!(i16, normalized, [1, 2, 4], [-30_000, 1, 2, 3], |value| f32::from(value)
        / 32767.0);
    assert_formats!(f16, cast, [1, 2, 4], [-0.5, 1.0, 2.0, 3.5].map(f16::from_f32), f32::from);
    assert_formats!(f32, cast, [1, 2, 3, 4], [-0.1, 1.0, 2.0, 3.5], |value| value);
    assert_format!([u8; 4], bgra, &[0, 51, 255, 102], &[1.0, 0.2, 0.0, 0.4]);
    let unsigned = 1023_u32 | 341 << 10 | 2 << 30;
    assert_format!(
        Uint2_10_10_10,
        normalized,
        &unsigned.to_ne_bytes(),
        &[1.0, 1.0 / 3.0, 0.0, 2.0 / 3.0]
    );
    let signed = 511_u32 | 513 << 10 | 1 << 30;
    assert_format!(Int2_10_10_10, normalized, &signed.to_ne_bytes(), &[1.0, -1.0, 0.0, 1.0]);
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Foreign {
    uv: [f32; 2],
}

#[derive(VertexLayout)]
#[vertex(remote = Foreign)]
struct ForeignDefinition {
    uv: [f32; 2],
}

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex<T> {
    #[vertex(location = 3)]
    weight: T,
    #[vertex(flatten, as = ForeignDefinition)]
    foreign: Foreign,
}

#[derive(VertexLayout)]
#[vertex(per_instance)]
#[repr(C)]
struct Instance {
    basis: [[f32; 2]; 2],
}

const fn get_layouts<T: VertexField>() -> [wgpu::VertexBufferLayout<'static>; 2] {
    wgpu_layouts!(::wgpu, Vertex<T>, Instance)
}

#[test]
fn shader_reads_generic_flattened_remote_and_per_instance_structs() {
    const BUFFERS: [wgpu::VertexBufferLayout<'static>; 2] = get_layouts::<f32>();
    let layouts = [Vertex::<f32>::LAYOUT.per_vertex(), Instance::LAYOUT.per_instance()];
    let ([vertex_layout, instance_layout], declaration) =
        (BUFFERS, format_wgsl_struct("Input", layouts).unwrap());
    let (vertices, instances) =
        ([1_f32, 2.0, 3.0, 4.0, 5.0, 6.0], [10_f32, 11.0, 12.0, 13.0, 20.0, 21.0, 22.0, 23.0]);
    assert_eq!(
        capture_values(
            declaration,
            "vec4f(input.weight, input.uv.y, input.basis_0.y, input.basis_1.x)",
            &[(vertex_layout, cast_slice(&vertices)), (instance_layout, cast_slice(&instances))],
        ),
        [
            [1.0, 3.0, 11.0, 12.0],
            [4.0, 6.0, 11.0, 12.0],
            [1.0, 3.0, 21.0, 22.0],
            [4.0, 6.0, 21.0, 22.0]
        ],
    );
}

#[test]
fn supports_wgpu_24() {
    const BUFFERS: [wgpu_24::VertexBufferLayout<'static>; 2] =
        wgpu_layouts!(wgpu_24, Vertex<u32>, Instance,);
    let expected = [
        (
            12,
            wgpu_24::VertexStepMode::Vertex,
            &wgpu_24::vertex_attr_array![3 => Uint32, 4 => Float32x2][..],
        ),
        (
            16,
            wgpu_24::VertexStepMode::Instance,
            &wgpu_24::vertex_attr_array![5 => Float32x2, 6 => Float32x2],
        ),
    ];
    assert_eq!(
        BUFFERS.map(|layout| (layout.array_stride, layout.step_mode, layout.attributes)),
        expected
    );
}
