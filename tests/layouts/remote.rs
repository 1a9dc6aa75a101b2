//! `remote` and `as`, on types from other crates.

use std::mem::offset_of;

use vertex_runtime::VertexLayout;

use crate::{derive_layout, summarize_layout};

mod other {
    #[repr(C)]
    pub(super) struct Point {
        pub(super) x: f32,
        pub(super) y: f32,
    }

    #[repr(C)]
    pub(super) struct Vertex {
        pub(super) color: [u8; 4],
        private: u32,
        pub(super) pos: Point,
    }

    pub(super) struct Unordered {
        pub(super) a: u8,
        pub(super) b: f32,
        pub(super) c: u8,
    }

    #[repr(C, packed)]
    pub(super) struct Tuple<T>(pub(super) T, pub(super) T, pub(super) String);
}

#[derive(VertexLayout)]
#[vertex(remote = other::Point)]
struct PointDef {
    x: f32,
    #[vertex(join)]
    y: f32,
}

#[derive(VertexLayout)]
#[vertex(remote = other::Vertex)]
struct RemoteDef {
    #[vertex(flatten, as = PointDef)]
    pos: other::Point,
    #[vertex(normalized)]
    color: [u8; 4],
}

#[test]
fn remote_definition_uses_own_order_and_remote_offsets() {
    assert_eq!(summarize_layout(&RemoteDef::LAYOUT), "0 x 2@8, 1 color 4@0, stride 16");
}

#[test]
fn flattens_remote_type_through_definition() {
    let layout = derive_layout!(id: u32, #[vertex(flatten, as = RemoteDef, prefix = "v_")] vertex: other::Vertex);
    assert_eq!(summarize_layout(layout), "0 id 1@0, 1 v_x 2@12, 2 v_color 4@4, stride 20");
}

#[test]
fn remote_type_requires_no_repr() {
    #[derive(VertexLayout)]
    #[vertex(remote = other::Unordered)]
    struct RemoteDef {
        #[vertex(skip)]
        a: u8,
        b: f32,
        #[vertex(integer)]
        c: u8,
    }
    let (b, c) = (offset_of!(other::Unordered, b), offset_of!(other::Unordered, c));
    assert_eq!(
        summarize_layout(&RemoteDef::LAYOUT),
        format!("0 b 1@{b}, 1 c 1@{c}, stride {}", size_of::<other::Unordered>())
    );
}

#[test]
fn remote_definition_can_be_generic_tuple_struct() {
    #[derive(VertexLayout)]
    #[vertex(remote = other::Tuple<T>)]
    struct RemoteDef<T>(T, #[vertex(join)] T);

    #[derive(VertexLayout)]
    #[repr(C)]
    struct Outer<T>(#[vertex(flatten, as = RemoteDef<T>)] other::Tuple<T>);

    assert_eq!(
        summarize_layout(&Outer::<f32>::LAYOUT),
        format!("0 field0 2@0, stride {}", 8 + size_of::<String>())
    );
}

#[test]
fn as_reinterprets_field_bytes() {
    #[derive(VertexLayout)]
    #[repr(C)]
    struct Pair {
        first: f32,
        second: u32,
    }

    let layout = derive_layout!(
        #[vertex(as = [[f32; 2]; 2])] m: [f32; 4],
        #[vertex(as = [f32; 2])] p: other::Point, #[vertex(join, as = [f32; 2])] q: other::Point,
        #[vertex(flatten, as = Pair)] raw: [u8; 8],
    );
    assert_eq!(
        summarize_layout(layout),
        "0 m 2@0, 1 m 2@8, 2 p 4@16, 3 first 1@32, 4 second 1@36, stride 40"
    );
}
