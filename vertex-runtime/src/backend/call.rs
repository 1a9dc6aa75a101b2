/// A GL call for a [`Backend`](super::Backend) to execute, on vertex arrays `V` and buffers `B`.
///
/// Each variant is the function of that name, with its arguments in GL's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call<V, B> {
    /// `(array)`
    BindVertexArray(Option<V>),
    /// `(target, buffer)`
    BindBuffer(u32, Option<B>),
    /// `(index)`
    EnableVertexAttribArray(u32),
    /// `(index)`
    DisableVertexAttribArray(u32),
    /// `(index, divisor)`
    VertexAttribDivisor(u32, u32),
    /// `(index, size, type, normalized, stride, offset)`
    VertexAttribPointer(u32, i32, u32, bool, i32, usize),
    /// `(index, size, type, stride, offset)`
    VertexAttribIPointer(u32, i32, u32, i32, usize),
    /// `(index, size, type, stride, offset)`
    VertexAttribLPointer(u32, i32, u32, i32, usize),
    /// `(index, size, type, normalized, relative offset)`
    VertexAttribFormat(u32, i32, u32, bool, u32),
    /// `(index, size, type, relative offset)`
    VertexAttribIFormat(u32, i32, u32, u32),
    /// `(index, size, type, relative offset)`
    VertexAttribLFormat(u32, i32, u32, u32),
    /// `(index, binding)`
    VertexAttribBinding(u32, u32),
    /// `(binding, divisor)`
    VertexBindingDivisor(u32, u32),
    /// `(binding, buffer, offset, stride)`
    BindVertexBuffer(u32, B, usize, i32),
    /// `(array, index)`
    EnableVertexArrayAttrib(V, u32),
    /// `(array, index, size, type, normalized, relative offset)`
    VertexArrayAttribFormat(V, u32, i32, u32, bool, u32),
    /// `(array, index, size, type, relative offset)`
    VertexArrayAttribIFormat(V, u32, i32, u32, u32),
    /// `(array, index, size, type, relative offset)`
    VertexArrayAttribLFormat(V, u32, i32, u32, u32),
    /// `(array, index, binding)`
    VertexArrayAttribBinding(V, u32, u32),
    /// `(array, binding, divisor)`
    VertexArrayBindingDivisor(V, u32, u32),
    /// `(array, binding, buffer, offset, stride)`
    VertexArrayVertexBuffer(V, u32, B, usize, i32),
    /// `(array, buffer)`
    VertexArrayElementBuffer(V, B),
}
