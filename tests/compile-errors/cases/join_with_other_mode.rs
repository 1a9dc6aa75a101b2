use vertex_runtime::{VertexField, VertexLayout};

#[derive(VertexField)]
#[vertex(integer)]
#[repr(C)]
struct Id(u8);

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(normalized)]
    rgb: [u8; 3],
    #[vertex(join)]
    id: Id,
}

fn main() {}
