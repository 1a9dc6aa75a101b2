use vertex_runtime::VertexLayout;

#[repr(C)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: Point,
}

fn main() {}

//~ 12:10: error[E0277]
//= `Point` cannot be a vertex attribute
//= for your own vector, color or newtype, add `#[derive(VertexField)]` to it; for a struct of several attributes, derive `VertexLayout` on it and write `#[vertex(flatten)]`
//= otherwise use `f32`, `f64`, an 8-, 16- or 32-bit integer, or an array of them; for a `bool`, write `#[vertex(as = u8, integer)]`; or write `#[vertex(skip)]` to omit the field
//= types from glam 0.34, nalgebra 0.35 and half 2 require the vertex-runtime feature of that name
//= for another version or crate, write `#[vertex(as = [f32; 3])]` or the like; this asserts that the type is `repr(C)` and contains exactly those components, in that order, and no pointer
