use bytemuck::NoUninit;
use vertex_runtime::{Gl, VertexBuffer, VertexLayout};

#[repr(C)]
struct Remote {
    pos: [f32; 2],
    uv: [f32; 2],
}

#[derive(Clone, Copy, NoUninit, VertexLayout)]
#[repr(C)]
#[vertex(remote = Remote)]
struct Mirror {
    pos: [f32; 2],
}

fn main() {
    let data = [Mirror { pos: [0.0; 2] }];
    let _ = unsafe { VertexBuffer::upload(&Gl::new().unwrap(), 1, &data, 0x88E4) };
}

//~ *: error[E0080]
//= describes a remote type; pass data of that type to `VertexBuffer::<Mirror, _>::upload_remote`
