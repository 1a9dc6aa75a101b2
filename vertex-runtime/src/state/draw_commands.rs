//! Emits draw calls.
//!
//! # Safety
//!
//! Every `unsafe fn` here requires that the context is current, and that the parameters were
//! validated against its capabilities and the bound buffers.

use crate::backend::{DrawBackend, DrawCall, enums};

/// The arguments of one draw.
#[derive(Clone, Copy)]
pub(crate) struct DrawParameters {
    pub(crate) mode: u32,
    /// The number of vertices or indices.
    pub(crate) count: i32,
    /// The base vertex of an indexed draw.
    pub(crate) first_vertex: i32,
    /// `None` selects a call that is not instanced.
    pub(crate) instance_count: Option<i32>,
    pub(crate) base_instance: u32,
    pub(crate) indices: Option<IndexParameters>,
}

#[derive(Clone, Copy)]
pub(crate) struct IndexParameters {
    pub(crate) gl_type: u32,
    pub(crate) offset: usize,
    pub(crate) enables_restart: bool,
}

impl DrawParameters {
    /// Returns `true` if one multi-draw can contain both draws, given equal modes and bindings.
    #[inline]
    pub(crate) fn can_batch_with(&self, other: &Self) -> bool {
        let enables_restart = |draw: &Self| draw.indices.map(|indices| indices.enables_restart);
        self.instance_count.is_none()
            && other.instance_count.is_none()
            && enables_restart(self) == enables_restart(other)
    }
}

/// Emits the oldest call that has all the nonzero parameters.
#[inline(always)]
#[rustfmt::skip]
pub(crate) unsafe fn emit_draw<B: DrawBackend>(gl: &B, draw: DrawParameters) {
    use DrawCall::*;

    let DrawParameters { mode, count, first_vertex: first, instance_count, base_instance, indices } = draw;
    // SAFETY: the module's requirements.
    unsafe {
        let Some(IndexParameters { gl_type: ty, offset, .. }) = indices else {
            return match (instance_count, base_instance) {
                (None, _) => gl.call_draw(DrawArrays(mode, first, count)),
                (Some(instances), 0) => gl.call_draw(DrawArraysInstanced(mode, first, count, instances)),
                (Some(instances), _) => gl.call_draw(DrawArraysInstancedBaseInstance(mode, first, count, instances, base_instance)),
            };
        };
        with_primitive_restart(gl, indices, #[inline(always)] || match (instance_count, first, base_instance) {
            (None, 0, _) => gl.call_draw(DrawElements(mode, count, ty, offset)),
            (None, ..) => gl.call_draw(DrawElementsBaseVertex(mode, count, ty, offset, first)),
            (Some(instances), 0, 0) => gl.call_draw(DrawElementsInstanced(mode, count, ty, offset, instances)),
            (Some(instances), _, 0) => gl.call_draw(DrawElementsInstancedBaseVertex(mode, count, ty, offset, instances, first)),
            (Some(instances), ..) =>
                gl.call_draw(DrawElementsInstancedBaseVertexBaseInstance(mode, count, ty, offset, instances, first, base_instance)),
        });
    }
}

/// Runs `draw` with primitive restart enabled, if `indices` requires it.
#[inline(always)]
pub(crate) unsafe fn with_primitive_restart<B: DrawBackend>(
    gl: &B,
    indices: Option<IndexParameters>,
    draw: impl FnOnce(),
) {
    let enables_restart = indices.is_some_and(|indices| indices.enables_restart);
    // SAFETY: the module's requirements.
    unsafe {
        if enables_restart {
            gl.call_draw(DrawCall::Enable(enums::PRIMITIVE_RESTART_FIXED_INDEX));
        }
        draw();
        if enables_restart {
            gl.call_draw(DrawCall::Disable(enums::PRIMITIVE_RESTART_FIXED_INDEX));
        }
    }
}
