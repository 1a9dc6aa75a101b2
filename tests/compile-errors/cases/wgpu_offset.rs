#[path = "../wgpu_stub.rs"]
mod wgpu;

use vertex_runtime::{VertexLayout, wgpu_layouts};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(integer)]
    id: u16,
    #[vertex(normalized)]
    color: [u8; 4],
    #[vertex(skip)]
    padding: u16,
}

const _: [wgpu::VertexBufferLayout<'static>; 1] = wgpu_layouts!(wgpu, Vertex);

fn main() {}
