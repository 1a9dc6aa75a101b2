use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
union Vertex {
    a: f32,
    b: u32,
}

fn main() {}
