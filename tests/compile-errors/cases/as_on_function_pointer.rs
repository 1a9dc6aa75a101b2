use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(as = [u32; 2])]
    callback: fn(&str) -> u8,
}

fn main() {}
