//! The table of optional features.

use super::{Api, NEVER, Version};

/// The number of the first version that supports a feature, and the extensions that add it.
type Support = (u16, &'static [&'static str]);

struct FeatureInfo {
    description: &'static str,
    help: &'static str,
    /// Indexed by [`Api`].
    support: [Support; 3],
}

/// Defines the enum and the properties of its variants.
macro_rules! define_features {
    ($(
        $(#[$doc:meta])*
        $feature:ident: $description:literal, $help:literal,
            $(($since:expr $(, $extension:literal)*)),+;
    )*) => {
        /// A feature that not every context supports.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Feature {
            $($(#[$doc])* $feature,)*
        }

        impl Feature {
            pub(crate) const ALL: &[Self] = &[$(Self::$feature),*];

            const INFO: &[FeatureInfo] = &[$(FeatureInfo {
                description: $description,
                help: $help,
                support: [$(($since, &[$($extension),*])),+],
            }),*];
        }
    };
}

// Each entry: its description, an alternative, and its support in OpenGL, ES and WebGL.
define_features! {
    /// Vertex array objects.
    VertexArrays: "vertex array objects", "use `VertexArray` or `Setup::apply_current`",
        (30, "GL_ARB_vertex_array_object"),
        (30, "GL_OES_vertex_array_object"),
        (20, "OES_vertex_array_object");
    /// [`Path::Separate`](crate::Path::Separate).
    SeparateFormat: "separate attribute formats", "remove `Setup::path`",
        (43, "GL_ARB_vertex_attrib_binding"), (31), (NEVER);
    /// [`Path::Direct`](crate::Path::Direct).
    DirectStateAccess: "direct state access", "remove `Setup::path`",
        (45, "GL_ARB_direct_state_access"), (NEVER), (NEVER);
    /// Per-instance buffers.
    Instancing: "instancing", "repeat the data per vertex",
        (33, "GL_ARB_instanced_arrays"), (30), (20, "ANGLE_instanced_arrays");
    /// [`Mode::Integer`](crate::Mode::Integer).
    IntegerInputs: "integer inputs", "store 8- or 16-bit integers and read them with `cast`", (30), (30), (20);
    /// [`Mode::Double`](crate::Mode::Double).
    DoubleInputs: "double inputs", "store `f32`",
        (41, "GL_ARB_vertex_attrib_64bit"), (NEVER), (NEVER);
    /// [`Mode::Bgra`](crate::Mode::Bgra).
    Bgra: "BGRA order", "use `normalized`, and `.bgra` in the shader",
        (32, "GL_ARB_vertex_array_bgra", "GL_EXT_vertex_array_bgra"), (NEVER), (NEVER);
    /// [`Scalar::I32`](crate::Scalar::I32) and [`Scalar::U32`](crate::Scalar::U32).
    Int32Data: "32-bit integer data", "store `f32` or 16-bit integers", (20), (30), (20);
    /// [`Scalar::F16`](crate::Scalar::F16). `OES_vertex_half_float` does not provide it, since that
    /// extension has another enum for the type.
    HalfData: "half floats", "store `f32`", (30, "GL_ARB_half_float_vertex"), (30), (20);
    /// [`Scalar::F64`](crate::Scalar::F64).
    DoubleData: "`f64` data", "store `f32`", (20), (NEVER), (NEVER);
    /// [`Scalar::Fixed`](crate::Scalar::Fixed).
    FixedData: "fixed-point data", "store `f32`", (41, "GL_ARB_ES2_compatibility"), (20), (NEVER);
    /// [`Scalar::Int2_10_10_10`](crate::Scalar::Int2_10_10_10) and its unsigned counterpart.
    Int2_10_10_10Data: "2_10_10_10 data", "store 8- or 16-bit integers",
        (33, "GL_ARB_vertex_type_2_10_10_10_rev"), (30), (20);
    /// [`Scalar::Float10_11_11`](crate::Scalar::Float10_11_11).
    Float10_11_11Data: "10F_11F_11F data", "store `f32` or half floats",
        (44, "GL_ARB_vertex_type_10f_11f_11f_rev"), (NEVER), (NEVER);
    /// Drawing more than one instance.
    InstancedDraws: "instanced draws", "draw each instance separately",
        (31, "GL_ARB_draw_instanced"), (30), (20, "ANGLE_instanced_arrays");
    /// An `IndexBuffer<u32>`.
    Uint32Indices: "`u32` indices", "use `u16` indices",
        (20), (30, "GL_OES_element_index_uint"), (20, "OES_element_index_uint");
    /// Primitive restart at the maximum of the index type.
    PrimitiveRestart: "fixed-index primitive restart",
        "draw each strip separately, as a `slice` with `with_exact_bound`",
        (43, "GL_ARB_ES3_compatibility"), (30), (20);
    /// `glDrawElementsBaseVertex`. Without it, a draw attaches its buffers at their offsets.
    BaseVertex: "a base vertex", "attach at an offset",
        (32, "GL_ARB_draw_elements_base_vertex"), (32), (NEVER);
    /// `glDrawArraysInstancedBaseInstance`. Without it, a draw attaches its buffers at their offsets.
    BaseInstance: "a base instance", "attach at an offset",
        (42, "GL_ARB_base_instance"), (NEVER), (NEVER);
}

impl Feature {
    pub(crate) const fn get_support(self, api: Api) -> Support {
        Self::INFO[self as usize].support[api as usize]
    }

    pub(crate) const fn get_description_and_help(self) -> (&'static str, &'static str) {
        (Self::INFO[self as usize].description, Self::INFO[self as usize].help)
    }
}

/// A bit set of features.
#[derive(Clone, Copy)]
pub(crate) struct Features(u32);

impl Features {
    pub(crate) const NONE: Self = Self(0);

    /// Returns the features that `version` supports without extensions.
    pub(crate) const fn from_version(version: Version) -> Self {
        let (mut features, mut remaining) = (Self::NONE, Feature::ALL);
        while let [feature, rest @ ..] = remaining {
            if feature.get_support(version.api).0 <= version.to_number() {
                features = features.with(*feature);
            }
            remaining = rest;
        }
        features
    }

    #[inline]
    pub(crate) fn from_slice(features: &[Feature]) -> Self {
        features.iter().copied().fold(Self::NONE, Self::with)
    }

    pub(crate) const fn with(self, feature: Feature) -> Self {
        Self(self.0 | 1 << feature as u32)
    }

    pub(crate) const fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) const fn contains(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 != 0
    }

    /// Returns the member that is first in the table.
    pub(crate) const fn get_first(self) -> Option<Feature> {
        if self.0 == 0 { None } else { Some(Feature::ALL[self.0.trailing_zeros() as usize]) }
    }
}
