use vertex_runtime::{Gl, VertexBuffer};

fn main() {
    let _ = unsafe { VertexBuffer::upload(&Gl::new().unwrap(), 1, &[[255_u8; 4]], 0x88E4) };
}

//~ *: error[E0080]
//= field `value` has component type `u8` and requires a mode: use `Shape::with_mode(Mode::Normalized)` for floats in 0..1, `Mode::Integer` for `uint`, or `Mode::Cast` for floats by value, in `Layout::new`; or wrap the type, as in `struct Rgba(#[vertex(normalized)] [u8; 4])`
