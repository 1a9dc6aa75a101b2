use vertex_runtime::VertexLayout;

#[repr(C)]
struct Base {
    pos: [f32; 3],
}

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    #[vertex(flatten)]
    base: Base,
}

fn main() {}

//~ 12:11: error[E0277]
//= `Base` has no vertex layout
//= add `#[derive(VertexLayout)]` to it; for a struct from another crate, derive it on a definition with `#[vertex(remote = ...)]` and write `#[vertex(flatten, as = Mirror)]`
//= if it is one vector that derives `VertexField`, wrap it in a struct of one field, and derive `VertexLayout` on that
//= an array of structs cannot be flattened: make each element a field
