use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex([f32; 3], [i16; 2]);

fn main() {}
