//! `wgpu_layouts!` and `format_wgsl_struct` on real wgpu.

#[cfg(test)]
mod capture;
#[cfg(test)]
mod layouts;

#[cfg(doctest)]
#[doc = include_str!("../../docs/wgpu.md")]
mod manual {}
