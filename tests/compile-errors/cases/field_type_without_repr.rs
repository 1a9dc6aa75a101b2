use vertex_runtime::VertexField;

#[derive(VertexField)]
struct Point {
    x: f32,
    y: f32,
}

fn main() {}
