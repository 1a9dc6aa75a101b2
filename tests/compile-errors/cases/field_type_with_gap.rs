use vertex_runtime::VertexField;

#[derive(VertexField)]
#[repr(C)]
struct Point {
    x: f32,
    #[vertex(skip)]
    id: u32,
    y: f32,
}

fn main() {}
