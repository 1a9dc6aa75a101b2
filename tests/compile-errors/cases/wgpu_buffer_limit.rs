#[path = "../wgpu_stub.rs"]
mod wgpu;

const _: [wgpu::VertexBufferLayout<'static>; 9] =
    vertex_runtime::wgpu_layouts!(wgpu, f32, f32, f32, f32, f32, f32, f32, f32, f32);

fn main() {}
