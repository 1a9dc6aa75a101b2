use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Base(f32);

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    bones: [[[f32; 4]; 4]; 8],
    #[vertex(flatten)]
    extra: Base,
}

fn main() {}
