use super::{Api, Feature, Features, NEVER, Version, Workarounds};
use crate::const_string::Message;

/// The family of GL calls that specifies a vertex array. All three give the same vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Path {
    /// Direct state access: OpenGL 4.5.
    #[doc(alias("DSA", "glVertexArrayAttribFormat"))]
    Direct,
    /// Separate attribute format: OpenGL 4.3, ES 3.1.
    #[doc(alias = "glVertexAttribFormat")]
    Separate,
    /// Attribute pointers: every version.
    #[doc(alias = "glVertexAttribPointer")]
    Pointer,
}

/// An implementation limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// `GL_MAX_VERTEX_ATTRIBS`: the highest location, plus one.
    Locations,
    /// The attributes of all buffers together: at most [`crate::Layout::MAX_ATTRIBUTES`].
    Attributes,
    /// `GL_MAX_VERTEX_ATTRIB_RELATIVE_OFFSET`: an attribute's offset within its vertex.
    RelativeOffset,
    /// `GL_MAX_VERTEX_ATTRIB_STRIDE`: the size of a vertex.
    Stride,
}

/// The features and limits of a context. The rules are `const`, so that `runs_on` shares them.
#[derive(Clone, Copy)]
pub(crate) struct Capabilities {
    pub(crate) version: Version,
    pub(crate) features: Features,
    pub(crate) workarounds: Workarounds,
    /// Whether `glVertexAttribDivisor` can be called. On ES 2 an extension provides it, and the host
    /// may have used it, although `Feature::Instancing` is unsupported.
    pub(crate) has_divisor_state: bool,
    pub(crate) max_vertex_attribs: usize,
    pub(crate) max_relative_offset: usize,
    pub(crate) max_stride: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum CapabilityError {
    Unsupported { feature: Feature, version: Version },
    OverLimit { limit: Limit, needed: usize, available: usize },
}

impl Capabilities {
    /// Returns what every context of `version` supports, without extensions.
    pub(crate) const fn from_version(version: Version) -> Self {
        Self {
            version,
            features: Features::from_version(version),
            workarounds: Workarounds::from_version(version),
            has_divisor_state: false,
            max_vertex_attribs: if version.is_at_least([0, 30, 20]) { 16 } else { 8 },
            max_relative_offset: 2047,
            // Versions before OpenGL 4.4 and ES 3.1 define no limit, and get that of later ones.
            max_stride: if matches!(version.api, Api::WebGl) { 255 } else { 2048 },
        }
    }

    pub(crate) const fn supports_feature(&self, feature: Feature) -> bool {
        self.features.contains(feature)
    }

    #[inline]
    pub(crate) const fn check_feature(&self, feature: Feature) -> Result<(), CapabilityError> {
        self.check_features(Features::NONE.with(feature))
    }

    pub(crate) const fn check_features(&self, required: Features) -> Result<(), CapabilityError> {
        match required.difference(self.features).get_first() {
            Some(feature) => Err(CapabilityError::Unsupported { feature, version: self.version }),
            None => Ok(()),
        }
    }

    /// Returns `requested` if it is supported, or the best path for `None`.
    pub(crate) fn select_path(&self, requested: Option<Path>) -> Result<Path, CapabilityError> {
        let check_path = |path| {
            let required: &[_] = match path {
                // The direct format calls exist only together with the separate ones.
                Path::Direct => {
                    &[Feature::DirectStateAccess, Feature::SeparateFormat, Feature::VertexArrays]
                }
                Path::Separate => &[Feature::SeparateFormat, Feature::VertexArrays],
                Path::Pointer => &[Feature::VertexArrays],
            };
            // The error names the first that is missing, whose version has the others too.
            required.iter().try_for_each(|&feature| self.check_feature(feature)).map(|()| path)
        };
        match requested {
            Some(path) => check_path(path),
            None if self.workarounds.prefers_pointer_path => check_path(Path::Pointer),
            None => check_path(Path::Direct)
                .or(check_path(Path::Separate))
                .or(check_path(Path::Pointer)),
        }
    }
}

impl Limit {
    pub(crate) const fn check_value(
        self,
        needed: usize,
        available: usize,
    ) -> Result<(), CapabilityError> {
        if needed <= available {
            Ok(())
        } else {
            Err(CapabilityError::OverLimit { limit: self, needed, available })
        }
    }
}

impl CapabilityError {
    /// Returns the message, to be appended to the name of the field or call.
    pub(crate) const fn format_message(self) -> Message {
        match self {
            Self::Unsupported { feature, version } => {
                let (description, help) = feature.get_description_and_help();
                let minimum = Version::from_number(version.api, feature.get_support(version.api).0);
                let start = message! { " requires " description ", which " version };
                match feature.get_support(version.api).0 {
                    NEVER => message! { start " does not support; " help },
                    number if number > version.to_number() => {
                        message! { start " does not support; " help ", or request " minimum }
                    }
                    _ => message! { start " supports, but its functions are not loaded; load \
                    them" },
                }
            }
            Self::OverLimit { limit, needed, available } => match limit {
                Limit::Locations => {
                    message! { " is at location " (needed - 1) ", but the maximum is "
                    (available - 1) "; use lower locations, or join or remove fields" }
                }
                Limit::Attributes => message! { " is attribute " needed " of the vertex array, \
                but the maximum is " available "; join or remove fields" },
                Limit::RelativeOffset => message! { " is at relative offset " needed
                ", but the maximum is " available "; move it to another buffer" },
                Limit::Stride => message! { " has stride " needed ", but the maximum is "
                available "; split the vertex into several buffers" },
            },
        }
    }
}
