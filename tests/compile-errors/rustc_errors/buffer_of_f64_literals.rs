use vertex_runtime::{VertexArray, VertexBuffer, backend::ResourceBackend};

unsafe fn attach_buffers<B: ResourceBackend>(
    gl: &B,
    array: &mut VertexArray<[f32; 2], B::VertexArray, B::Buffer>,
    buffer: B::Buffer,
) {
    let corners = [[0.0_f64, 0.5], [0.5, 0.0]];
    unsafe {
        let corners = VertexBuffer::upload(gl, buffer, &corners, 0x88E4).unwrap();
        array.attach(gl, corners).unwrap();
    }
}

fn main() {}

//~ 11:26: error[E0271]
