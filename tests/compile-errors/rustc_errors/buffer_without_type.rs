use vertex_runtime::{VertexArray, backend::Backend};

unsafe fn create_mesh<B: Backend>(gl: &B, program: B::Program) {
    let _ = unsafe { VertexArray::new(gl, program, 7_u32) };
}

fn main() {}

//~ 4:52: error[E0277]
//= `u32` is neither a `VertexBuffer` of this context nor a tuple of them
//= `VertexBuffer::upload` and `VertexBuffer::from_raw_parts` create one; pass it by value
