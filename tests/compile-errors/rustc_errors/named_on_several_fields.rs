use vertex_runtime::{VertexBuffer, VertexLayout};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
    uv: [f32; 2],
}

const _: () = _ = unsafe { VertexBuffer::<Vertex, u32>::from_raw_parts(1, 0, 3) }.named("pos");

fn main() {}

//~ *: error[E0080]
//= a buffer with the fields `pos` and `uv` cannot be named; add `#[vertex(name = ...)]` to each field instead
