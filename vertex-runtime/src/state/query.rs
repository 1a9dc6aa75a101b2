//! Reads a context's capabilities. Limits are queried only if a layout exceeds the guaranteed ones,
//! since a query can stall a threaded driver.
//!
//! # Safety
//!
//! Every `unsafe fn` here requires a current context.

use super::VertexArrayDescriptor;
use crate::backend::{Backend, enums};
use crate::context::{Api, Capabilities, Feature, Features, Limit, NEVER, Path, Workarounds};
use crate::error::Error;
use crate::layout::{AttributeCursor, Layout};

pub(crate) fn query_capabilities(gl: &impl Backend) -> Capabilities {
    let mut capabilities = Capabilities::from_version(gl.context_version());
    for &feature in Feature::ALL {
        let (_, extensions) = feature.get_support(capabilities.version.api);
        if !capabilities.supports_feature(feature)
            && extensions.iter().any(|name| gl.has_extension(name))
        {
            capabilities.features = capabilities.features.with(feature);
        }
    }
    capabilities.features =
        capabilities.features.difference(Features::from_slice(gl.unloaded_features()));
    capabilities.workarounds = Workarounds::from_driver(capabilities.version, gl.get_driver_info());
    if capabilities.workarounds.emulates_vao {
        capabilities.features =
            capabilities.features.difference(Features::NONE.with(Feature::VertexArrays));
    }
    let es_extensions =
        ["GL_ANGLE_instanced_arrays", "GL_EXT_instanced_arrays", "GL_NV_instanced_arrays"];
    capabilities.has_divisor_state = capabilities.supports_feature(Feature::Instancing)
        || capabilities.version == crate::Version::ES_2_0
            && es_extensions.iter().any(|name| gl.has_extension(name));
    capabilities
}

unsafe fn query_usize(gl: &impl Backend, parameter: u32) -> usize {
    // SAFETY: the context is current.
    usize::try_from(unsafe { gl.get_integer(parameter) }).unwrap_or(0)
}

/// Also detects a lost context, for which the query returns 0.
pub(crate) unsafe fn query_max_vertex_attribs(gl: &impl Backend) -> Result<usize, Error> {
    // SAFETY: the context is current.
    match unsafe { query_usize(gl, enums::MAX_VERTEX_ATTRIBS) } {
        0 => Err(Error::NoContext),
        count => Ok(count.min(Layout::MAX_LOCATION as usize + 1)),
    }
}

/// Creates a descriptor, and retries whenever it exceeds a limit that is higher in this context.
pub(crate) unsafe fn create_descriptor(
    gl: &impl Backend,
    mut capabilities: Capabilities,
    attributes: AttributeCursor<'_, '_>,
    path: Path,
    reads_gl_vertex: bool,
) -> Result<VertexArrayDescriptor, Error> {
    loop {
        let mut result = VertexArrayDescriptor::new(attributes, &capabilities, path);
        let Err(Error::OverLimit { limit, .. }) = result else {
            // An array at location 0 would override `gl_Vertex`, which satisfies the requirement.
            if let Ok(descriptor) = &mut result
                && !reads_gl_vertex
                && descriptor.lacks_location_zero()
                // SAFETY: the context is current.
                && unsafe { requires_location_zero(gl) }
            {
                descriptor.add_location_zero(attributes)?;
            }
            return result;
        };
        // SAFETY: the context is current, and its version defines the parameter.
        let (assumed_limit, queried_limit) = unsafe {
            match limit {
                Limit::Locations => {
                    (&mut capabilities.max_vertex_attribs, query_max_vertex_attribs(gl)?)
                }
                Limit::RelativeOffset => (
                    &mut capabilities.max_relative_offset,
                    query_usize(gl, enums::MAX_VERTEX_ATTRIB_RELATIVE_OFFSET),
                ),
                Limit::Stride if capabilities.version.is_at_least([44, 31, NEVER]) => {
                    // The descriptor stores strides and relative offsets as `u16`.
                    (
                        &mut capabilities.max_stride,
                        query_usize(gl, enums::MAX_VERTEX_ATTRIB_STRIDE).min(u16::MAX.into()),
                    )
                }
                _ => return result,
            }
        };
        if queried_limit <= *assumed_limit {
            return result;
        }
        *assumed_limit = queried_limit;
    }
}

/// Returns `false` for core and forward-compatible contexts, which require a bound VAO.
pub(crate) unsafe fn has_default_vertex_array(gl: &impl Backend) -> bool {
    let version = gl.context_version();
    // SAFETY: the context is current, and its version defines the parameter.
    unsafe {
        match (version.api, version.to_number()) {
            (Api::Gl, 30) => {
                query_usize(gl, enums::CONTEXT_FLAGS) & enums::FORWARD_COMPATIBLE_BIT == 0
            }
            (Api::Gl, 31) => gl.has_extension("GL_ARB_compatibility"),
            (Api::Gl, 32..) => {
                query_usize(gl, enums::CONTEXT_PROFILE_MASK) & enums::CORE_PROFILE_BIT == 0
            }
            _ => true,
        }
    }
}

/// Returns `true` for desktop compatibility contexts, which emit a vertex only if attribute 0 or
/// the fixed-function vertex array is enabled (OpenGL 2.1 specification, section 2.8).
pub(crate) unsafe fn requires_location_zero(gl: &impl Backend) -> bool {
    // SAFETY: the context is current.
    gl.context_version().api == Api::Gl && unsafe { has_default_vertex_array(gl) }
}

/// Returns the bound VAO, unless it belongs to a draw pass. The context must support VAOs.
pub(crate) unsafe fn query_host_vertex_array<B: Backend>(gl: &B) -> Option<B::VertexArray> {
    let belongs_to_pass = gl.get_pass_state().is_some_and(|state| {
        state.current_id.get() != 0 && state.emulated_locations.get().is_none()
    });
    // SAFETY: the context is current.
    if B::READS_BINDINGS && !belongs_to_pass { unsafe { gl.bound_vertex_array() } } else { None }
}

/// Checks that attributes can be specified without binding a VAO first.
pub(crate) unsafe fn check_vao_emulation<B: Backend>(gl: &B) -> Result<(), Error> {
    // SAFETY: the context is current. One without a default vertex array supports VAOs.
    let can_emulate_vao = unsafe {
        !B::READS_BINDINGS || has_default_vertex_array(gl) || query_host_vertex_array(gl).is_some()
    };
    can_emulate_vao.ok_or(Error::NoVertexArrayBound)
}
