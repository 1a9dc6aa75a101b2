use vertex_runtime::{VertexArray, VertexBuffer, VertexLayout, backend::Backend};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
    uv: [f32; 2],
}

#[derive(VertexLayout)]
#[repr(C)]
struct Instance {
    offset: [f32; 3],
}

unsafe fn attach_buffers<B: Backend>(
    gl: &B,
    array: &mut VertexArray<(Vertex, Instance), B::VertexArray, B::Buffer>,
    vertices: VertexBuffer<Vertex, B::Buffer>,
) {
    unsafe { array.attach(gl, vertices).unwrap() }
}

fn main() {}

//~ 21:31: error[E0271]
