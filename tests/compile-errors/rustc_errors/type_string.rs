use vertex_runtime::VertexLayout;

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
    value: String,
}

fn main() {}

//~ 7:12: error[E0277]
//= `String` cannot be a vertex attribute
//= for your own vector, colour or newtype, add `#[derive(VertexField)]` to it; for a struct of several attributes, derive `VertexLayout` on it and write `#[vertex(flatten)]`
//= otherwise use `f32`, `f64`, an 8-, 16- or 32-bit integer, or an array of them; for a `bool`, write `#[vertex(as = u8, integer)]`; or write `#[vertex(skip)]` to leave the field out
//= types from glam 0.34, nalgebra 0.35 and half 2 need the vertex-runtime feature of that name
//= for another version or crate, write `#[vertex(as = [f32; 3])]` or the like; that is your promise that the type is `repr(C)` and holds just those numbers, in that order, and no pointer
