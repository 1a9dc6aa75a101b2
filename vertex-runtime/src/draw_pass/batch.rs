//! Merges consecutive draws that share their bindings into one multi-draw.

use core::mem::MaybeUninit;

use super::validate::DrawConfig;
use super::{DrawBuffers, DrawPass};
use crate::backend::{DrawBackend, DrawCall};
use crate::buffer::{IndexBuffer, IndexType, VertexTypes};
use crate::error::Error;
use crate::state::commands::{self, DrawParameters};

/// The maximum number of draws in one call. The arrays are on the stack, so nothing is allocated.
const CAPACITY: usize = 512;

struct DrawBatch {
    len: usize,
    counts: [MaybeUninit<i32>; CAPACITY],
    first_vertices: [MaybeUninit<i32>; CAPACITY],
    index_offsets: [MaybeUninit<usize>; CAPACITY],
}

impl DrawBatch {
    #[inline]
    fn new() -> Self {
        let (counts, first_vertices) = ([MaybeUninit::uninit(); _], [MaybeUninit::uninit(); _]);
        Self { len: 0, counts, first_vertices, index_offsets: [MaybeUninit::uninit(); _] }
    }

    /// Returns `false` if the batch is full.
    #[inline]
    fn try_push(&mut self, draw: &DrawParameters) -> bool {
        let index = self.len;
        if index < CAPACITY {
            self.counts[index].write(draw.count);
            self.first_vertices[index].write(draw.first_vertex);
            self.index_offsets[index].write(draw.indices.map_or(0, |indices| indices.offset));
            self.len += 1;
        }
        index < CAPACITY
    }

    /// Empties the batch, whose draws have the mode and index type of `first`. Returns their call,
    /// or `None` if there is at most one.
    #[inline]
    fn take_call<P>(&mut self, first: &DrawParameters) -> Option<DrawCall<'_, P>> {
        let len = core::mem::take(&mut self.len);
        // SAFETY: `try_push` has initialized the first `len` elements of each array.
        let (counts, first_vertices, offsets) = unsafe {
            (
                self.counts[..len].assume_init_ref(),
                self.first_vertices[..len].assume_init_ref(),
                self.index_offsets[..len].assume_init_ref(),
            )
        };
        Some(match first.indices {
            _ if len < 2 => return None,
            None => DrawCall::MultiDrawArrays(first.mode, first_vertices, counts),
            // A context without base vertex gets only zeros.
            Some(indices) if first_vertices.iter().all(|&first| first == 0) => {
                DrawCall::MultiDrawElements(first.mode, counts, indices.gl_type, offsets)
            }
            Some(indices) => DrawCall::MultiDrawElementsBaseVertex(
                first.mode,
                counts,
                indices.gl_type,
                offsets,
                first_vertices,
            ),
        })
    }
}

impl<T: VertexTypes, B: DrawBackend> DrawPass<'_, T, B> {
    #[inline(always)]
    pub(super) unsafe fn draw_batches<
        I: IndexType,
        S: DrawBuffers<T, B::Buffer, Form>,
        Form,
        const N: usize,
    >(
        &mut self,
        config: DrawConfig,
        mode: u32,
        draws: impl Iterator<Item = (S, [IndexBuffer<I, B::Buffer>; N])>,
    ) -> Result<(), Error> {
        let (mut batch, mut first_draw) = (DrawBatch::new(), None::<DrawParameters>);
        // SAFETY: guaranteed by the caller, and each draw reads only validated ranges. The bindings
        // of a batch are set at its first draw, and do not change until it is emitted.
        unsafe {
            let context = (self.gl, self.shared);
            for (buffers, indices) in draws {
                let indices = indices.first();
                let index_buffer = indices.map(|indices| indices.name());
                let result = config.validate_draw(
                    context,
                    mode,
                    buffers.into_explicit_counts(),
                    indices,
                    #[inline(always)]
                    |draw| {
                        if first_draw.is_some_and(|first| first.can_batch_with(&draw.parameters))
                            && self.has_attached(&draw.buffers)
                            && (index_buffer.is_none() || index_buffer == self.attached_indices)
                            && batch.try_push(&draw.parameters)
                        {
                            self.skipped_counts.0 = draw.parameters.first_vertex;
                        } else {
                            self.emit_batch(&mut batch, first_draw.replace(draw.parameters));
                            self.bind_buffers(&draw, index_buffer);
                            batch.try_push(&draw.parameters);
                        }
                    },
                );
                if result.is_err() {
                    self.emit_batch(&mut batch, first_draw);
                    return result;
                }
            }
            self.emit_batch(&mut batch, first_draw);
        }
        Ok(())
    }

    #[inline(always)]
    unsafe fn emit_batch(&self, batch: &mut DrawBatch, first_draw: Option<DrawParameters>) {
        let Some(first_draw) = first_draw else { return };
        // SAFETY: guaranteed by the caller.
        unsafe {
            match batch.take_call(&first_draw) {
                Some(call) => commands::with_primitive_restart(self.gl, first_draw.indices, || {
                    self.gl.call_draw(call)
                }),
                None => commands::emit_draw(self.gl, first_draw),
            }
        }
    }
}
