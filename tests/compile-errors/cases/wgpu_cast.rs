#[path = "../wgpu_stub.rs"]
mod wgpu;

use vertex_runtime::{VertexLayout, wgpu_layouts};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(cast)]
    cell: [u16; 2],
}

const _: [wgpu::VertexBufferLayout<'static>; 1] = wgpu_layouts!(wgpu, Vertex);

fn main() {}
