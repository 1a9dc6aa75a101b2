use vertex_runtime::{Setup, VertexLayout, backend::Backend};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
    uv: [f32; 2],
}

unsafe fn create_mesh<B: Backend>(gl: &B) {
    let _ = unsafe { Setup::new(gl).create([Vertex::LAYOUT]) };
}

fn main() {}

//~ 11:37: error[E0277]
//= `[Layout<'_>; 1]` is not a list of `BufferLayout`s
//= each layout requires `.per_vertex()` or `.per_instance()`
