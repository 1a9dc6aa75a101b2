#[path = "../wgpu_stub.rs"]
mod wgpu;

use vertex_runtime::{VertexLayout, wgpu_layouts};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    uv: [f32; 2],
    #[vertex(skip)]
    payload: [u8; 2044],
}

const _: [wgpu::VertexBufferLayout<'static>; 1] = wgpu_layouts!(wgpu, Vertex);

fn main() {}
