//! Every driver workaround, with its source. All are enabled by default.
//!
//! One more is unconditional: an attribute is enabled before its binding is set, because wgpu-hal
//! records that the driver of AMD's Ryzen 3500U ignores the binding of a disabled attribute.

use super::{Api, Version};

#[derive(Clone, Copy)]
pub(crate) struct Workarounds {
    /// On ES, Mesa 22.3 rejects `GL_FIXED` in `glVertexAttribFormat` and accepts it in
    /// `glVertexAttribPointer`. The format tests reproduce it.
    pub(crate) fixed_requires_pointer_path: bool,
    /// Direct state access to vertex arrays is broken in Intel's Windows drivers, and whether the
    /// separate format calls work is unknown. Source: Magnum's workaround
    /// `intel-windows-crazy-broken-vao-dsa`. Only those drivers have a version such as `4.6.0 - Build`.
    pub(crate) prefers_pointer_path: bool,
    /// On ES 2, ANGLE accepts only the `OES` functions of vertex array objects, but glow and `gl`
    /// call the unsuffixed ones whenever the loader returns them. Source: glow's
    /// `create_vertex_array`.
    pub(crate) emulates_vao: bool,
    /// ANGLE, which implements ES and WebGL, ignores divisors in a draw that is not instanced.
    /// Source: the draw commands in wgpu-hal's `gles/queue.rs`.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    pub(crate) divisors_require_instanced_draw: bool,
}

impl Workarounds {
    pub(crate) const fn from_version(version: Version) -> Self {
        Self {
            fixed_requires_pointer_path: matches!(version.api, Api::Es),
            prefers_pointer_path: false,
            emulates_vao: false,
            divisors_require_instanced_draw: !matches!(version.api, Api::Gl),
        }
    }

    /// `driver_info` is the text after the number in `GL_VERSION`.
    pub(crate) fn from_driver(version: Version, driver_info: &str) -> Self {
        Self {
            prefers_pointer_path: driver_info.starts_with("- Build"),
            emulates_vao: version == Version::ES_2_0 && driver_info.contains("ANGLE"),
            ..Self::from_version(version)
        }
    }
}
