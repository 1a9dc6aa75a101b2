use vertex_runtime::{Layout, VertexLayout};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex<T, const N: usize> {
    pos: [T; N],
}

const _: Layout = Vertex::<f32, 5>::LAYOUT;

fn main() {}
