use vertex_runtime::VertexField;

#[derive(VertexField)]
enum Kind {
    Solid,
}

fn main() {}
