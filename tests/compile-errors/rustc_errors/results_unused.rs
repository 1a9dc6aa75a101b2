use vertex_runtime::{Error, VertexLayout, backend::Backend};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
    uv: [f32; 2],
}

#[deny(unused_must_use)]
unsafe fn create_mesh<B: Backend>(gl: &B, vao: B::VertexArray, buffer: B::Buffer) -> Result<(), Error> {
    unsafe {
        Vertex::LAYOUT.apply(gl, vao)?;
        Vertex::LAYOUT.apply(gl, vao)?.attach(gl, buffer);
    }
    Ok(())
}

fn main() {}

//~ 13:9: error
//~ 14:9: error
//= unused `VertexInput`
//= unused `Result`
