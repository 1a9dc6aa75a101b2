use super::ResourceBackend;

/// The calls that draw passes, index buffers and buffer writes require.
///
/// Unless one of the features `glow`, `glow-017` and `gl` is enabled, also implement
/// [`Backend::get_pass_state`](super::Backend::get_pass_state).
pub trait DrawBackend: ResourceBackend<Buffer: PartialEq> {
    /// Executes `call`. Mark it `#[inline(always)]`, and the `match` is optimized out.
    ///
    /// # Safety
    ///
    /// The contract of [`Backend`](super::Backend)'s methods, and a draw reads only existing data.
    unsafe fn call_draw(&self, call: DrawCall<'_, Self::Program>);
}

/// A GL call for a [`DrawBackend`] to execute, on programs `P`.
///
/// Each variant is the function of that name, with its arguments in GL's order. The slices of a
/// multi-draw have equal lengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawCall<'a, P> {
    /// `(program)`
    UseProgram(P),
    /// `(capability)`
    Enable(u32),
    /// `(capability)`
    Disable(u32),
    /// `(target, size, data, usage)`. If there is data, `size` is its length.
    BufferData(u32, usize, Option<&'a [u8]>, u32),
    /// `(target, offset, data)`
    BufferSubData(u32, usize, &'a [u8]),
    /// `(mode, first, count)`
    DrawArrays(u32, i32, i32),
    /// `(mode, first, count, instance count)`
    DrawArraysInstanced(u32, i32, i32, i32),
    /// `(mode, first, count, instance count, base instance)`
    DrawArraysInstancedBaseInstance(u32, i32, i32, i32, u32),
    /// `(mode, count, type, offset)`
    DrawElements(u32, i32, u32, usize),
    /// `(mode, count, type, offset, base vertex)`
    DrawElementsBaseVertex(u32, i32, u32, usize, i32),
    /// `(mode, count, type, offset, instance count)`
    DrawElementsInstanced(u32, i32, u32, usize, i32),
    /// `(mode, count, type, offset, instance count, base vertex)`
    DrawElementsInstancedBaseVertex(u32, i32, u32, usize, i32, i32),
    /// `(mode, count, type, offset, instance count, base vertex, base instance)`
    DrawElementsInstancedBaseVertexBaseInstance(u32, i32, u32, usize, i32, i32, u32),
    /// `(mode, firsts, counts)`
    MultiDrawArrays(u32, &'a [i32], &'a [i32]),
    /// `(mode, counts, type, offsets)`
    MultiDrawElements(u32, &'a [i32], u32, &'a [usize]),
    /// `(mode, counts, type, offsets, base vertices)`
    MultiDrawElementsBaseVertex(u32, &'a [i32], u32, &'a [usize], &'a [i32]),
}
