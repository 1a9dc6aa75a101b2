use std::marker::PhantomData;

use vertex_runtime::{Layout, VertexLayout};

use crate::summarize_layout;

#[derive(VertexLayout)]
#[repr(C)]
struct Point<T = f32, const N: usize = 3>
where
    T: Copy,
{
    p: [T; N],
    w: f32,
}

const _: Layout = Point::<f64, 2>::LAYOUT;

#[test]
fn supports_parameter_defaults_and_where_clauses() {
    assert_eq!(summarize_layout(&<Point>::LAYOUT), "0 p 3@0, 1 w 1@12, stride 16");
    assert_eq!(summarize_layout(&Point::<f64, 2>::LAYOUT), "0 p 2@0, 1 w 1@16, stride 24");
}

#[test]
fn adds_no_bound_for_skipped_fields() {
    #[derive(VertexLayout)]
    #[repr(C)]
    struct Tagged<'a, M: ?Sized> {
        #[vertex(skip)]
        marker: PhantomData<&'a M>,
        x: f32,
    }
    assert_eq!(summarize_layout(&Tagged::<str>::LAYOUT), "0 x 1@0, stride 4");
}

#[test]
fn supports_associated_types_and_self() {
    trait Space {
        type Position;
        const LOCATION: u32 = 3;
    }
    impl Space for () {
        type Position = [f32; 2];
    }

    #[derive(VertexLayout)]
    #[repr(C)]
    struct Vertex<S: Space> {
        #[vertex(location = S::LOCATION)]
        pos: S::Position,
        own: <Self as Space>::Position,
    }
    impl<S: Space> Space for Vertex<S> {
        type Position = [S::Position; 2];
    }

    #[derive(VertexLayout)]
    #[repr(C)]
    struct Concrete {
        #[vertex(location = Self::LOCATION)]
        own: <Self as Space>::Position,
    }
    impl Space for Concrete {
        type Position = u32;
    }

    assert_eq!(
        summarize_layout(&Vertex::<()>::LAYOUT),
        "3 pos 2@0, 4 own 2@8, 5 own 2@16, stride 24"
    );
    assert_eq!(summarize_layout(&Concrete::LAYOUT), "3 own 1@0, stride 4");
}

#[test]
fn flattens_and_joins_generic_fields() {
    #[derive(VertexLayout)]
    #[repr(C)]
    struct Outer<T: Copy, V, const LOCATION: u32> {
        #[vertex(flatten, prefix = "a_")]
        point: Point<T, 2>,
        #[vertex(flatten, location = LOCATION)]
        rest: V,
        #[vertex(cast)]
        x: T,
        #[vertex(join, as = T)]
        y: std::num::Wrapping<T>,
    }

    fn get_layout<V: VertexLayout>() -> &'static Layout<'static> {
        &Outer::<u32, V, 7>::LAYOUT
    }
    assert_eq!(
        summarize_layout(get_layout::<Point<f32, 1>>()),
        "0 a_p 2@0, 1 a_w 1@8, 7 p 1@12, 8 w 1@16, 9 x 2@20, stride 28"
    );
}
