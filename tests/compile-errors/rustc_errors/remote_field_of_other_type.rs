use vertex_runtime::VertexLayout;

mod other {
    pub struct Vertex {
        pub pos: [f32; 3],
    }
}

#[derive(VertexLayout)]
#[vertex(remote = other::Vertex)]
struct VertexDef {
    pos: [u32; 3],
}

fn main() {}

//~ 12:10: error[E0277]
//= the field of the remote struct has type `[f32; 3]`, but is declared here as `[u32; 3]`
//= if `[f32; 3]` is `repr(C)` and has the same components in the same order, also add `#[vertex(as = [u32; 3])]`
