//! Binds what differs from a pass's previous draw, and restores the array when the pass ends.

use super::validate::ValidatedDraw;
use super::{BufferList, DrawPass};
use crate::backend::{Call, DrawBackend, DrawCall, PassState};
use crate::buffer::VertexTypes;
use crate::context::Feature;
use crate::state::{Target, commands};
use crate::vertex_array::VertexArray;

impl<T: VertexTypes, B: DrawBackend> DrawPass<'_, T, B> {
    #[inline(always)]
    pub(super) fn has_attached(&self, buffers: &BufferList<T, B>) -> bool {
        self.attached_buffers.as_ref().is_some_and(|attached| attached.as_ref() == buffers.as_ref())
    }

    /// Binds whatever `draw` requires and is not bound yet.
    #[inline(always)]
    pub(super) unsafe fn bind_buffers(
        &mut self,
        draw: &ValidatedDraw<BufferList<T, B>>,
        indices: Option<B::Buffer>,
    ) {
        // SAFETY: guaranteed by the caller, and the offsets are validated.
        unsafe {
            if self.state.current_id.get() != self.id {
                self.id = resume_pass(self.gl, self.array, self.state, self.program);
                (self.attached_buffers, self.attached_indices) = (None, None);
            }
            if !self.has_attached(&draw.buffers) {
                for (index, &buffer) in draw.buffers.as_ref().iter().enumerate() {
                    if self
                        .attached_buffers
                        .as_ref()
                        .is_none_or(|attached| attached.as_ref()[index] != buffer)
                    {
                        commands::attach_vertex_buffer(
                            self.gl,
                            self.array.target,
                            &self.shared.descriptor,
                            index,
                            buffer,
                        );
                    }
                }
                self.attached_buffers = Some(draw.buffers);
            }
            if indices.is_some() && indices != self.attached_indices {
                commands::bind_indices(self.gl, indices);
                (self.attached_indices, self.array.indices, self.array.has_drawn_indices) =
                    (indices, indices, true);
            }
        }
        self.skipped_counts = (draw.parameters.first_vertex, draw.parameters.base_instance);
    }
}

/// Binds `program` and `array` again after another call has interrupted their pass, and returns the
/// pass's new ID.
///
/// # Safety
///
/// The contract of [`DrawPass`].
#[cold]
unsafe fn resume_pass<T: VertexTypes, B: DrawBackend>(
    gl: &B,
    array: &mut VertexArray<T, B::VertexArray, B::Buffer>,
    state: &PassState,
    program: B::Program,
) -> usize {
    let key = gl.get_program_key(program);
    // SAFETY: guaranteed by the caller.
    unsafe {
        // `glUseProgram` fails during transform feedback, even for the current program.
        if state.program_key.replace(key) != key || key.is_none() {
            gl.call_draw(DrawCall::UseProgram(program));
        }
        // The interrupting call may have bound a VAO, which the emulated array must not modify.
        if let Target::Emulated = array.target
            && array.state.capabilities.supports_feature(Feature::VertexArrays)
        {
            commands::interrupt_pass(gl);
            gl.call(Call::BindVertexArray(array.host_vertex_array));
        }
        array.bind_for_pass(gl, state)
    }
}

impl<T: VertexTypes, B: DrawBackend> Drop for DrawPass<'_, T, B> {
    #[inline]
    fn drop(&mut self) {
        let (gl, array, is_current) =
            (self.gl, &mut *self.array, self.state.current_id.get() == self.id);
        // SAFETY: the contract of `begin_pass`. The offsets are those of the last draw's views.
        unsafe {
            if let Some(attached) = self.attached_buffers {
                let (first_vertex, base_instance) = self.skipped_counts;
                let buffers = T::create_list(|index| {
                    let ((name, offset), has_divisor) =
                        (attached.as_ref()[index], array.state.rates.has_divisor(index));
                    let skipped_count =
                        if has_divisor { base_instance as usize } else { first_vertex as usize };
                    (name, offset + skipped_count * T::LAYOUTS[index].stride)
                });
                array.buffers = Some(buffers);
                if self.skipped_counts != (0, 0) && array.name().is_some() {
                    if is_current {
                        array.emit_buffers(gl, buffers)
                    } else {
                        array.attach_stored_buffers(gl)
                    }
                }
            }
            if is_current {
                commands::interrupt_pass_and_bind_host(gl, None);
            }
        }
    }
}
