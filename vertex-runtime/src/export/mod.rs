//! Descriptions of a layout for other languages and APIs.

mod glsl;
mod keywords;
pub(crate) mod std430;
pub(crate) mod wgpu;
mod wgsl;

pub use glsl::Glsl;
pub use std430::{Std430Error, format_std430_struct};
pub use wgsl::format_wgsl_struct;
