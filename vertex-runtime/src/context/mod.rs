//! What each GL context supports. Nothing here calls GL.

mod capabilities;
mod feature;
mod version;
mod workarounds;

pub(crate) use capabilities::{Capabilities, CapabilityError};
pub use capabilities::{Limit, Path};
pub use feature::Feature;
pub(crate) use feature::Features;
pub use version::{Api, GlslVersion, Version};
pub(crate) use workarounds::Workarounds;

/// The minimum version of something that no version supports.
pub(crate) const NEVER: u16 = u16::MAX;
