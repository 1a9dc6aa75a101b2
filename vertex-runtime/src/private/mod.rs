//! What generated code calls. Not public API.
//!
//! A violated rule panics, which in a constant is a compile error. `#[track_caller]` moves the
//! error to the call, which the macro has spanned at the user's token.

mod builder;
mod join;
mod options;
mod read_as;
#[cfg(feature = "shaders")]
mod shader;

pub use crate::backend::glow::extract_name;
pub use crate::backend::pass_state::get_shared_pass_state;
pub use crate::export::wgpu::check_webgpu_attributes;
pub use builder::{start_layout, start_remote_layout};
pub use join::*;
pub use options::*;
pub use read_as::{NoUninitProof, Probe, ProbeFallback, assert_same_type, check_read_as};
#[cfg(feature = "alloc")]
pub use {crate::backend::native::NativeGl, alloc::string::String};
#[cfg(feature = "shaders")]
pub use {shader::*, vertex_derive::include_shader};
