use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    bones: [[[f32; 4]; 4]; 8],
    extra: f32,
}

fn main() {}
