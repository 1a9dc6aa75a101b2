//! Any constant expression is valid in a type or an option.
#![forbid(unused)]

use renamed::{Version, VertexLayout};

const WIDE: bool = true;

const fn sum<const A: u32, const B: u32>() -> u32 {
    A + B
}

type Floats<const N: usize> = [f32; N];

macro_rules! pair {
    (of $scalar:ty) => {
        [$scalar; 2]
    };
}

/// Returns the location and component count of each attribute of `T`.
fn summarize_layout<T: VertexLayout>() -> Vec<(u32, usize)> {
    let layout = T::LAYOUT;
    layout
        .attributes()
        .iter()
        .map(|attribute| (attribute.location(), attribute.format().components()))
        .collect()
}

/// Calls [`summarize_layout`] on a struct with one field of type `$type`.
macro_rules! summarize_field {
    ($(#[$option:meta])? $type:ty) => {{
        #[derive(VertexLayout)]
        #[vertex(crate = renamed)]
        #[repr(C)]
        struct Vertex($(#[$option])? $type);
        summarize_layout::<Vertex>()
    }};
}

#[test]
fn accepts_expressions_in_types_and_options() {
    #[derive(VertexLayout)]
    #[vertex(crate = renamed, runs_on = if WIDE { Version::GL_3_3 } else { Version::WEBGL_2 })]
    #[repr(C)]
    struct Vertex {
        #[vertex(location = if sum::<1, 2>() == 3 { 5 } else { 0 }, name = "position")]
        pos: [f32; if WIDE { 3 } else { 2 }],
        #[vertex(location = 1 + [7, 8][0])]
        uv: Floats<
            {
                const HALF: usize = 2;
                2 * HALF
            },
        >,
        #[vertex(as = [u8; match WIDE { true => 4, false => 1 }], normalized, location = const { 2 })]
        color: u32,
        braced: pair! { of f32 },
    }
    assert_eq!(summarize_layout::<Vertex>(), [(5, 3), (8, 4), (2, 4), (3, 2)]);
}

#[test]
fn accepts_expressions_in_generics_tuple_structs_and_macro_input() {
    macro_rules! declare_vertex {
        ($name:ident, $field:ty, $length:expr, $location:expr) => {
            #[derive(VertexLayout)]
            #[vertex(crate = renamed)]
            #[repr(C)]
            struct $name<
                const N: usize = {
                    if WIDE {
                        4
                    } else {
                        1
                    }
                },
            >($field, #[vertex(location = $location)] [f32; $length], [f32; N])
            where
                [u8; N]: Copy;
        };
    }
    declare_vertex!(Vertex, [f32; [1, 2][1]], if WIDE { 3 } else { 1 }, [6, 7][0]);
    assert_eq!(summarize_layout::<Vertex>(), [(0, 2), (6, 3), (7, 4)]);
}

#[test]
fn nested_commas_and_comparisons_do_not_split_options() {
    #[derive(VertexLayout)]
    #[vertex(crate = renamed)]
    #[repr(C)]
    struct Vertex {
        #[vertex(location = sum::<{ if WIDE { 1 } else { 0 } }, 2>(), name = "first")]
        a: f32,
        #[vertex(location = if 1 << 2 < 5 { 6 } else { 0 }, as = Floats<{ [1][0] }>)]
        b: f32,
        #[vertex { location = (7..9).end }]
        c: f32,
    }
    assert_eq!(summarize_layout::<Vertex>(), [(3, 1), (6, 1), (9, 1)]);
    assert_eq!(Vertex::LAYOUT.attributes()[0].name(), "first");
}

#[test]
fn preserves_fragment_precedence() {
    macro_rules! expand_in_each_position {
        ($two:expr, $sum:path) => {{
            #[derive(VertexLayout)]
            #[vertex(crate = renamed)]
            #[repr(C)]
            struct Array([f32; 3 - $two]);

            #[derive(VertexLayout)]
            #[vertex(crate = renamed)]
            #[repr(C)]
            struct Generic(Floats<{ $two * 2 }>);

            [
                summarize_layout::<Array>(),
                summarize_layout::<Generic>(),
                summarize_field!([f32; $two * 2]),
                summarize_field!(
                    #[vertex(location = $two * 3 + $sum())]
                    f32
                ),
                summarize_field!(
                    #[vertex(as = [u8; $two * 2], normalized)]
                    u32
                ),
            ]
        }};
    }
    assert_eq!(
        expand_in_each_position!(1 + 1, sum::<1, 2>),
        [[(0, 1)], [(0, 4)], [(0, 4)], [(9, 1)], [(0, 4)]]
    );
}

#[test]
fn preserves_fragments_in_generic_arguments_and_macro_calls() {
    type Vector<S, const N: usize> = [S; N];
    struct Number<const N: u32>;
    impl<const N: u32> Number<N> {
        const VALUE: u32 = N;
    }
    macro_rules! floats {
        ($($length:tt)*) => {
            [f32; $($length)*]
        };
    }
    macro_rules! expand_in_each_position {
        ($two:expr, $one:literal, $line:path) => {
            assert_eq!(summarize_field!(floats!($two * 2)), [(0, 4)]);
            assert_eq!(
                summarize_field!(
                    #[vertex(location = Number::<{ $two * 2 }>::VALUE)]
                    f32
                ),
                [(4, 1)]
            );
            assert_eq!(
                summarize_field!(
                    #[vertex(as = Vector<u8, { $two * 2 }>, normalized)]
                    u32
                ),
                [(0, 4)]
            );
            assert_eq!(
                summarize_field!(
                    #[vertex(location = if size_of::<Vector<u8, 2>>() == $two { 3 } else { 0 })]
                    f32
                ),
                [(3, 1)]
            );
            assert_eq!(
                summarize_field!(
                    #[vertex(as = Vector<u8, { [4][0] }>, normalized)]
                    u32
                ),
                [(0, 4)]
            );
            assert_eq!(
                summarize_field!(
                    #[vertex(location = size_of::<Vector<u8, { [$two][0] }>>() as u32 * [1][0])]
                    f32
                ),
                [(2, 1)]
            );
            assert_eq!(
                summarize_field!(
                    #[vertex(location = sum::<$one, 2>())]
                    f32
                ),
                [(3, 1)]
            );
            assert_eq!(
                summarize_field!(
                    #[vertex(location = 5 + $line!() / u32::MAX)]
                    f32
                ),
                [(5, 1)]
            );
        };
    }
    expand_in_each_position!(1 + 1, 1, core::line);
}

#[test]
fn preserves_braced_const_parameter() {
    #[derive(VertexLayout)]
    #[vertex(crate = renamed)]
    #[repr(C)]
    struct Vertex<const N: usize>(Floats<{ N }>, [f32; if WIDE { 3 } else { 2 }]);
    assert_eq!(summarize_layout::<Vertex<2>>(), [(0, 2), (1, 3)]);
}

#[test]
fn accepts_generic_commas_and_statements_in_options() {
    trait Select {
        type First;
    }
    impl<A, B> Select for (A, B) {
        type First = A;
    }
    type First<A, B> = <(A, B) as Select>::First;
    const fn pick<A, B>(value: u32) -> u32 {
        let _ = core::marker::PhantomData::<(A, B)>;
        value
    }
    macro_rules! summarize_block {
        ($statement:stmt, $value:expr) => {
            summarize_field!(
                #[vertex(location = { $statement; $value })]
                f32
            )
        };
    }
    let summaries = [
        summarize_field!(
            #[vertex(location = 3 as First<u32, u8>)]
            f32
        ),
        summarize_field!(
            #[vertex(location = pick::<fn(u8) -> u8, u8>(3))]
            f32
        ),
        summarize_block!(let base = 1, base + 2),
    ];
    assert_eq!(summaries, [[(3, 1)]; 3]);
}
