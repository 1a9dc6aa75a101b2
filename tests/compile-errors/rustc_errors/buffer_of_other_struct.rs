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
    array: &mut VertexArray<Vertex, B::VertexArray, B::Buffer>,
    instances: VertexBuffer<Instance, B::Buffer>,
) {
    unsafe { array.attach(gl, instances).unwrap() }
}

fn main() {}

//~ 21:31: error[E0271]
