//! Vertices of 1, 4 and 16 attributes, and one of two buffers, described by the derive and by hand.

use bytemuck::{Pod, Zeroable};
use vertex_runtime::glow::{self, FLOAT, UNSIGNED_BYTE};
use vertex_runtime::{BufferLayout, Glsl, VertexBuffer, VertexLayout, VertexTypes};

use crate::objects;

pub const FRAGMENT_SHADER: &str =
    "#version 330\nout vec4 pixel; void main() { pixel = vec4(1.0); }";

pub trait VertexCase: VertexTypes {
    const NAME: &str;
    const BUFFER_LAYOUTS: &[BufferLayout<'static>];
    const BUFFER_COUNT: u32 = Self::BUFFER_LAYOUTS.len() as u32;
    /// In each buffer.
    const FIELD_COUNT: u32;
    const STRIDE: i32 = if Self::FIELD_COUNT == 1 { 12 } else { 9 * Self::FIELD_COUNT as i32 };

    /// Returns one view of three elements of `buffer` per type.
    fn create_views<N: Copy>(buffer: N) -> Self::Buffers<N>;

    /// Returns a vertex shader that reads every attribute. The position is that of the first.
    fn create_shader() -> String {
        let attributes =
            Self::BUFFER_LAYOUTS.iter().flat_map(|buffer| buffer.layout().attributes());
        let names: Vec<_> = attributes.map(|attribute| attribute.name().to_string()).collect();
        let (inputs, sum) = (Glsl::new(Self::BUFFER_LAYOUTS).unwrap(), names.join(".x + "));
        format!(
            "#version 330\n{inputs}void main() {{ gl_Position = vec4({}.xy, 0.001 * ({sum}.x), 1.0); }}",
            names[0]
        )
    }

    fn create_program(glow: &glow::Context) -> glow::Program {
        unsafe { objects::create_program(glow, &Self::create_shader(), FRAGMENT_SHADER).unwrap() }
    }
}

/// Size, type, normalized flag and offset.
pub type Format = (i32, u32, bool, u32);

/// With a constant count, a loop over the indices is unrolled to calls with constant arguments.
#[inline(always)]
pub const fn get_format(index: u32) -> Format {
    let start = index / 4 * 36;
    match index % 4 {
        0 => (3, FLOAT, false, start),
        1 => (3, FLOAT, false, start + 12),
        2 => (2, FLOAT, false, start + 24),
        _ => (4, UNSIGNED_BYTE, true, start + 32),
    }
}

#[derive(VertexLayout)]
#[repr(C)]
pub struct One {
    pos: [f32; 3],
}

#[derive(Clone, Copy, Default, Pod, Zeroable, VertexLayout)]
#[repr(C)]
pub struct Four {
    pub pos: [f32; 3],
    pub normal: [f32; 3],
    pub uv: [f32; 2],
    #[vertex(normalized)]
    pub color: [u8; 4],
}

#[derive(VertexLayout)]
#[repr(C)]
pub struct Sixteen(
    #[vertex(flatten, prefix = "a_")] Four,
    #[vertex(flatten, prefix = "b_")] Four,
    #[vertex(flatten, prefix = "c_")] Four,
    #[vertex(flatten, prefix = "d_")] Four,
);

#[derive(Clone, Copy, Default, Pod, Zeroable, VertexLayout)]
#[vertex(per_instance)]
#[repr(C)]
pub struct Instance(#[vertex(flatten, prefix = "i_")] Four);

pub type Instanced = (Four, Instance);

fn create_view<T: VertexLayout, N: Copy>(buffer: N) -> VertexBuffer<T, N> {
    unsafe { VertexBuffer::from_raw_parts(buffer, 0, 3) }
}

macro_rules! impl_vertex_case {
    ($($type:ty: $name:literal, $field_count:literal, $layouts:expr, $create_views:expr;)*) => {$(
        impl VertexCase for $type {
            const NAME: &str = $name;
            const BUFFER_LAYOUTS: &[BufferLayout<'static>] = &$layouts;
            const FIELD_COUNT: u32 = $field_count;

            fn create_views<N: Copy>(buffer: N) -> Self::Buffers<N> {
                $create_views(buffer)
            }
        }
    )*};
}

impl_vertex_case! {
    One: "1", 1, [One::LAYOUT.per_vertex()], create_view;
    Four: "4", 4, [Four::LAYOUT.per_vertex()], create_view;
    Sixteen: "16", 16, [Sixteen::LAYOUT.per_vertex()], create_view;
    Instanced: "4+4", 4, [Four::LAYOUT.per_vertex(), Instance::LAYOUT.per_instance()], |buffer| (create_view(buffer), create_view(buffer));
}
