use vertex_runtime::VertexField;

#[derive(VertexField)]
#[repr(C)]
struct Cell {
    x: f32,
    id: u32,
}

fn main() {}
