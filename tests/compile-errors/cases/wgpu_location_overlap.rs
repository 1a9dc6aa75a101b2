#[path = "../wgpu_stub.rs"]
mod wgpu;

use vertex_runtime::{VertexLayout, wgpu_layouts};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(location = 0)]
    pos: [f32; 2],
}

const _: [wgpu::VertexBufferLayout<'static>; 2] = wgpu_layouts!(wgpu, [f32; 2], Vertex);

fn main() {}
