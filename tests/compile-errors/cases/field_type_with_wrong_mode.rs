use vertex_runtime::VertexField;

#[derive(VertexField)]
#[vertex(normalized)]
#[repr(C)]
struct Point {
    x: f32,
    y: f32,
}

fn main() {}
