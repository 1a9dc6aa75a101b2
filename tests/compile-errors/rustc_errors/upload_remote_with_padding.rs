use vertex_runtime::{Gl, VertexBuffer, VertexLayout};

#[repr(C)]
struct Foreign {
    id: u8,
    pos: [f32; 2],
}

#[derive(VertexLayout)]
#[vertex(remote = Foreign)]
struct Definition {
    #[vertex(integer)]
    id: u8,
    pos: [f32; 2],
}

fn main() {
    let gl = unsafe { Gl::new().unwrap() };
    let data = [Foreign { id: 0, pos: [0.0; 2] }];
    let _ = unsafe { VertexBuffer::<Definition, _>::upload_remote(&gl, 1, &data, 0x88E4) };
}

//~ *: error[E0080]
//= the remote type with field `id` may have padding at offset 1
