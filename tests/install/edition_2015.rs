//! A struct without `repr(C)`, in the edition that has no `::core`. It must fail with the derive's
//! diagnostic.

#[macro_use]
extern crate vertex_runtime;

#[derive(VertexLayout)]
pub struct Vertex([f32; 3]);
