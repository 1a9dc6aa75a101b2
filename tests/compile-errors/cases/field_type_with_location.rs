use vertex_runtime::VertexField;

#[derive(VertexField)]
#[repr(C)]
struct Point {
    #[vertex(location = 1)]
    x: f32,
}

fn main() {}
