use vertex_runtime::{Shape, VertexField, VertexLayout};

#[repr(transparent)]
struct Short([f32; 2]);

impl VertexField for Short {
    const SHAPE: Shape = <[f32; 4]>::SHAPE;
}

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    short: Short,
    pos: [f32; 3],
}

fn main() {}
