//! Vertex buffer layouts for the user's own version of wgpu, under WebGPU's rules.

use crate::const_string::Message;
use crate::error::FieldRef;
use crate::format::{Encoding, Format, Mode, Scalar};
use crate::layout::{AttributeCursor, BufferAttribute, BufferLayout, Layout};

// WebGPU's default limits.
const MAX_ATTRIBUTES: usize = 16;
const MAX_BUFFERS: usize = 8;
const MAX_STRIDE: usize = 2048;

/// Expands to a constant array with one `VertexBufferLayout<'static>` per type, for wgpu 24 or later.
///
/// The first argument is the path of your own `wgpu`. Locations continue across buffers, a matrix
/// has one per column, and a struct with `#[vertex(per_instance)]` steps per instance.
/// [`format_wgsl_struct`](crate::format_wgsl_struct) writes the matching shader input.
///
/// A format, offset, stride or location that WebGPU rejects under its default limits is a compile
/// error. Those are 16 locations, 8 buffers and a stride of 2048 bytes. `normalized` data of type
/// [`Int2_10_10_10`](crate::Int2_10_10_10) requires wgpu 31.
///
/// `docs/wgpu.md` in the repository has an example.
#[macro_export]
#[doc(alias("VertexBufferLayout", "vertex_attr_array", "WebGPU"))]
macro_rules! wgpu_layouts {
    ($wgpu:path, $($type:ty),+ $(,)?) => {const {
        use $wgpu as __wgpu;

        // A variant takes precedence over this constant, which stands in for it before wgpu 31.
        #[allow(dead_code, non_upper_case_globals)]
        trait __MissingVariant {
            const Snorm10_10_10_2: __wgpu::VertexFormat = __wgpu::VertexFormat::Uint8;
        }
        impl __MissingVariant for __wgpu::VertexFormat {}

        // The discriminants differ between versions, so each variant is named.
        #[rustfmt::skip]
        const fn __convert_format(format: $crate::Format) -> __wgpu::VertexFormat {
            use $crate::{Mode, Scalar};
            type F = __wgpu::VertexFormat;

            let by_component_count: &[F] = match (format.scalar(), format.mode()) {
                (Scalar::U8, Mode::Integer) => &[F::Uint8, F::Uint8x2, F::Uint8x4],
                (Scalar::I8, Mode::Integer) => &[F::Sint8, F::Sint8x2, F::Sint8x4],
                (Scalar::U8, Mode::Bgra) => &[F::Unorm8x4Bgra],
                (Scalar::U8, _) => &[F::Unorm8, F::Unorm8x2, F::Unorm8x4],
                (Scalar::I8, _) => &[F::Snorm8, F::Snorm8x2, F::Snorm8x4],
                (Scalar::U16, Mode::Integer) => &[F::Uint16, F::Uint16x2, F::Uint16x4],
                (Scalar::I16, Mode::Integer) => &[F::Sint16, F::Sint16x2, F::Sint16x4],
                (Scalar::U16, _) => &[F::Unorm16, F::Unorm16x2, F::Unorm16x4],
                (Scalar::I16, _) => &[F::Snorm16, F::Snorm16x2, F::Snorm16x4],
                (Scalar::F16, _) => &[F::Float16, F::Float16x2, F::Float16x4],
                (Scalar::U32, _) => &[F::Uint32, F::Uint32x2, F::Uint32x3, F::Uint32x4],
                (Scalar::I32, _) => &[F::Sint32, F::Sint32x2, F::Sint32x3, F::Sint32x4],
                (Scalar::Uint2_10_10_10, _) => &[F::Unorm10_10_10_2],
                (Scalar::Int2_10_10_10, _) => &[F::Snorm10_10_10_2],
                _ => &[F::Float32, F::Float32x2, F::Float32x3, F::Float32x4],
            };
            // The last variant of a list has four components.
            let count = if format.components() == 4 { by_component_count.len() } else { format.components() };
            by_component_count[count - 1]
        }

        let mut attributes: &'static [__wgpu::VertexAttribute] = const {
            let has_snorm_10 = !::core::matches!(__wgpu::VertexFormat::Snorm10_10_10_2, __wgpu::VertexFormat::Uint8);
            let buffers = [$(const { &<$type as $crate::VertexLayout>::LAYOUT }.per_vertex()),+];
            let (checked, mut index) = ($crate::__private::check_webgpu_attributes(&buffers, has_snorm_10), 0);
            let unused = __wgpu::VertexAttribute { format: __wgpu::VertexFormat::Uint8, offset: 0, shader_location: 0 };
            let mut converted = [unused; $crate::Layout::MAX_ATTRIBUTES];
            while let ::core::option::Option::Some((format, offset, shader_location)) = checked[index] {
                converted[index] = __wgpu::VertexAttribute { format: __convert_format(format), offset, shader_location };
                index += 1;
            }
            converted
        }.as_slice();
        let layouts = [$({
            let layout = const { &<$type as $crate::VertexLayout>::LAYOUT };
            let (own_attributes, rest) = attributes.split_at(layout.attributes().len());
            attributes = rest;
            let step_mode = if layout.is_per_instance() { __wgpu::VertexStepMode::Instance } else { __wgpu::VertexStepMode::Vertex };
            __wgpu::VertexBufferLayout { array_stride: layout.stride() as u64, step_mode, attributes: own_attributes }
        }),+];
        let _ = attributes;
        layouts
    }};
}

/// Returns the format, offset and location of each attribute, followed by at least one `None`.
#[track_caller]
pub const fn check_webgpu_attributes(
    buffers: &[BufferLayout<'_>],
    has_snorm_10: bool,
) -> [Option<(Format, u64, u32)>; Layout::MAX_ATTRIBUTES] {
    if buffers.len() > MAX_BUFFERS {
        message! { (buffers.len()) " buffers exceed WebGPU's limit of " MAX_BUFFERS
        "; interleave their attributes" }
        .panic();
    }
    let (mut attributes, mut fields) = ([None; _], [None::<FieldRef>; MAX_ATTRIBUTES]);
    let mut cursor = AttributeCursor::new(buffers, None);
    while let Some(item) = cursor.next_attribute() {
        let (field, location) = (FieldRef::new(&item), item.location as usize);
        if let Some(error) =
            find_attribute_error(&item, buffers[item.buffer_index].layout.stride, has_snorm_10)
        {
            message! { field " " error }.panic();
        } else if let Some(other) = fields[location].replace(field) {
            message! { other " and " field " are both at location " location
            "; move one with `location`" }
            .panic();
        }
        attributes[item.flat_index] =
            Some((item.attribute.format(), item.attribute.offset as u64, item.location));
    }
    attributes
}

const fn find_attribute_error(
    item: &BufferAttribute<'_>,
    stride: usize,
    has_snorm_10: bool,
) -> Option<Message> {
    let (format, offset) = (item.attribute.format(), item.attribute.offset());
    let alignment = if format.get_size() < 4 { format.get_size() } else { 4 };
    Some(if let Some(help) = find_format_error(format, has_snorm_10) {
        message! { "has " (format.components()) " components of type `"
        (format.scalar().get_rust_name()) "` in mode `" (format.mode().get_name())
        "`, for which wgpu has no format; " help }
    } else if !offset.is_multiple_of(alignment) {
        message! { "is at offset " offset ", but WebGPU requires a multiple of " alignment
        "; add " (alignment - offset % alignment) " bytes of skipped padding before it" }
    } else if !stride.is_multiple_of(4) {
        message! { "is in a struct of " stride " bytes, but WebGPU requires a stride that is a \
        multiple of 4; add " (4 - stride % 4) " bytes of skipped padding" }
    } else if stride > MAX_STRIDE {
        message! { "is in a struct of " stride " bytes, which exceeds WebGPU's maximum stride of \
        " MAX_STRIDE "; split the struct" }
    } else if item.location as usize >= MAX_ATTRIBUTES {
        message! { "is at location " (item.location) ", but WebGPU's last location is "
        (MAX_ATTRIBUTES - 1) "; join or skip fields, or decrease `location`" }
    } else {
        return None;
    })
}

/// Returns the fix, if WebGPU does not have `format`.
const fn find_format_error(format: Format, has_snorm_10: bool) -> Option<&'static str> {
    let (scalar, size) = (format.scalar(), format.scalar().get_size());
    Some(match (scalar.get_encoding(), format.mode()) {
        (Encoding::Double | Encoding::PackedFloats, _) => "store `f32` or `f16`",
        _ if scalar.equals(Scalar::Fixed) => "store `f32`",
        (Encoding::PackedIntegers { .. }, Mode::Cast | Mode::Bgra) => {
            "use `normalized`, and convert in the shader"
        }
        (Encoding::PackedIntegers { is_signed: true }, _) if !has_snorm_10 => {
            "use wgpu 31 or later, or `Uint2_10_10_10`"
        }
        _ if format.components() == 3 && size < 4 => "store four components",
        (Encoding::Integer { .. }, Mode::Cast) => "use `integer`, and convert in the shader",
        (Encoding::Integer { .. }, Mode::Normalized) if size == 4 => {
            "store 16-bit integers, or use `integer` and divide in the shader"
        }
        _ => return None,
    })
}
