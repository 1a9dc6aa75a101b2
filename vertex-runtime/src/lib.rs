//! Describe a vertex once, as a Rust struct, and draw it with OpenGL. The struct is checked against
//! the shader, and each draw against its buffers and indices.
//!
//! ```no_run
//! use bytemuck::{Pod, Zeroable};
//! use vertex_runtime::{VertexArray, VertexBuffer, VertexLayout};
//!
//! #[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
//! #[repr(C)]
//! struct Vertex {
//!     pos: [f32; 3],
//!     #[vertex(normalized)]
//!     color: [u8; 4],
//! }
//!
//! # use vertex_runtime::{Error, backend::DrawBackend};
//! # const STATIC_DRAW: u32 = 0x88E4;
//! # const TRIANGLES: u32 = 4;
//! # unsafe fn draw<B: DrawBackend>(gl: B, program: B::Program, buffer: B::Buffer, data: &[Vertex]) -> Result<(), Error> {
//! unsafe {
//!     let vertices = VertexBuffer::upload(&gl, buffer, data, STATIC_DRAW)?;
//!     let mut array = VertexArray::new(&gl, program, vertices)?;
//!     array.begin_pass(&gl, program)?.draw_arrays(TRIANGLES, vertices)?;
//! }
//! # Ok(()) }
//! ```
//!
//! You create and delete buffers and programs, and set uniforms, textures and render state.
//!
//! | To | See |
//! |---|---|
//! | draw with indices, instances or many meshes | [`DrawPass`], [`IndexBuffer`] |
//! | update or stream data | [`VertexBuffer::write_vertices`] |
//! | reload a shader | [`VertexArray::set_program`] |
//! | look up an option | [the derive](macro@VertexLayout) |
//! | look up a field type, or add one | [`VertexField`](trait@VertexField), [its derive](macro@VertexField) |
//! | check a shader at compile time | `include_shader!`, with the feature `shaders` |
//! | write a shader's inputs | [`Glsl`] |
//! | share the struct with wgpu | [`wgpu_layouts!`], [`format_wgsl_struct`] |
//! | write the struct from a shader | [`format_std430_struct`], [`Layout::check_feedback`] |
//! | build a layout at run time | [`OwnedLayout`], [`Layout::new`] |
//! | work with plain GL names, or by location | [`Setup`], [`VertexInput`] |
//! | use another glow, or other GL bindings | [`glow_backend!`], [`backend`] |
//!
//! # Layout types
//!
//! | Type | Is | Created by |
//! |---|---|---|
//! | [`VertexLayout`](trait@VertexLayout) | the trait of a type that has a constant `Layout` | the derive |
//! | [`Layout`] | the attributes and the stride of one buffer; it borrows its names | `T::LAYOUT`, [`Layout::new`] |
//! | [`OwnedLayout`] | a `Layout` that owns its names | [`OwnedLayout::new`] |
//! | [`BufferLayout`] | a `Layout` with a divisor and a first location: one vertex buffer binding | [`Layout::per_vertex`], [`Layout::per_instance`] |
//! | [`VertexInput`] | a VAO with validated `BufferLayout`s, to attach untyped buffers to | [`Setup::create`], [`Layout::apply`] |
//!
#![doc = include_str!("shaders.md")]
//!
//! # Safety
//!
//! The `unsafe` functions of this crate share one contract:
//!
//! - The context is current on this thread.
//! - Every vertex array, buffer and program that is passed belongs to it, and has not been deleted.
//! - A view is used only while its buffer has the storage that it was created from. Uploading or
//!   allocating invalidates a buffer's earlier views, and writing indices those that overlap them.
//! - An array without a VAO is unbound before another is bound, and its attached buffers exist when
//!   it is bound. Passes do not require either.
//! - Before a draw call of your own, each layout has a buffer with data for all that the draw reads.
//!
//! # Guarantees
//!
//! - An `Err` is returned before any change to GL state. The exceptions are
//!   [`BufferError::AllocationFailed`] and [`BufferError::WrongKind`], which only GL can detect, and a
//!   multi-draw, whose earlier draws are drawn. No function calls `glGetError`.
//! - No function panics, except that glow does if its loader has omitted a function that is called.
//! - The VAO and `GL_ARRAY_BUFFER` bindings are restored, except by passes, `bind`, `unbind` and
//!   `attach_bound`.
//! - On the web, glow cannot read those bindings. A call that has to change one then unbinds it,
//!   except that [`Setup::apply`] and the methods of [`VertexInput`] leave their VAO bound, and
//!   `attach` does if that array was bound.
//! - Only the calls that read a program allocate, and the first pass of each WebGL context.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `glow` (default) | glow 0.18's `Context` as a backend, and the crate as `vertex_runtime::glow` |
//! | `glow-017` | the same for glow 0.17, as `vertex_runtime::glow_017` |
//! | `gl` | the backend `Gl` for gl 0.14, and the crate as `vertex_runtime::gl` |
//! | `alloc` | the buffer views, `VertexArray`, passes, `OwnedLayout`, the calls that take a program, and backends in `Box`, `Rc` or `Arc`; the three above enable it |
//! | `bytemuck` (default) | `upload` and `write_vertices` on `VertexBuffer`, and `Pod` for [`Fixed`] and the packed types |
//! | `shaders` | `include_shader!` |
//! | `glam`, `nalgebra`, `half` | field types from glam 0.34, nalgebra 0.35 and half 2 |
//!
//! Without default features the crate is `no_std` and requires no allocator.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;

#[macro_use]
mod const_string;

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;
pub mod backend;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
mod buffer;
mod context;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
mod draw_pass;
mod error;
mod export;
mod format;
#[cfg(any(feature = "alloc", feature = "shaders"))]
mod interface;
mod layout;
mod setup;
mod state;
mod types;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
mod vertex_array;
mod vertex_input;

#[cfg(feature = "gl")]
pub use backend::gl::Gl;
pub use context::{Feature, GlslVersion, Limit, Path, Version};
pub use error::{BufferError, DrawError, Error, FieldRef};
#[cfg(feature = "alloc")]
pub use error::{Mismatch, MismatchKind};
pub use export::{Glsl, Std430Error, format_std430_struct, format_wgsl_struct};
pub use format::{Format, Mode, Scalar, Shape};
#[cfg(feature = "gl")]
pub use gl;
#[cfg(feature = "glow")]
pub use glow;
#[cfg(feature = "glow-017")]
pub use glow_017;
#[cfg(feature = "alloc")]
pub use layout::OwnedLayout;
pub use layout::{
    Attribute, BufferLayout, BufferLayouts, Field, Layout, LayoutError, LayoutErrorKind, MirrorOf,
    Name, VertexField, VertexLayout,
};
pub use setup::Setup;
pub use types::{Fixed, Float10_11_11, Int2_10_10_10, Uint2_10_10_10};
#[doc = include_str!("derive_field.md")]
pub use vertex_derive::VertexField;
#[doc = include_str!("derive.md")]
pub use vertex_derive::VertexLayout;
pub use vertex_input::VertexInput;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub use {
    buffer::{ConfiguredBuffer, IndexBuffer, IndexType, VertexBuffer, VertexSources, VertexTypes},
    draw_pass::{DrawBuffers, DrawPass, ExplicitCounts},
    vertex_array::VertexArray,
};
