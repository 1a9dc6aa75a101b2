use vertex_runtime::VertexField;

#[derive(VertexField)]
#[repr(C)]
struct Point {
    #[vertex(skip)]
    id: u32,
    x: f32,
}

fn main() {}
