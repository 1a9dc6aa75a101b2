//! A derived struct for every GL vertex format, each paired with its expected columns.

use half::f16;
use vertex_runtime::{
    Fixed, Float10_11_11, Int2_10_10_10, Layout, Mode, Scalar, Uint2_10_10_10, VertexLayout,
};

use super::feedback::Source;
use super::spec::{Column, get_scalar_size};

macro_rules! derive_layout {
    ($options:tt $($field:ident: $type:ty),*) => {{
        #[derive(VertexLayout)]
        #[repr(C)]
        struct Vertex {
            $(#[vertex $options] $field: $type),*
        }
        &Vertex::LAYOUT
    }};
}

/// Creates a `Source` of tightly packed columns. `shapes` has the component count and GLSL
/// expression of each column.
fn create_source(
    layout: &'static Layout<'static>,
    scalar: Scalar,
    mode: Mode,
    shapes: &[(usize, String)],
) -> Source {
    let mut stride = 0;
    let columns = (0..).zip(shapes).map(|(location, (components, expression))| {
        let column = Column {
            scalar,
            components: *components,
            mode,
            offset: stride,
            location,
            expression: expression.clone(),
        };
        stride += column.get_byte_size();
        column
    });
    let columns = columns.collect();
    assert_eq!(stride % get_scalar_size(scalar), 0);
    Source { layout: layout.per_vertex(), columns, stride, divisor: 0, start: 0 }
}

macro_rules! create_vector_source {
    ($options:tt $type:ty, $scalar:ident, $mode:ident) => {
        create_source(
            derive_layout!($options a: $type, b: [$type; 2], c: [$type; 3], d: [$type; 4]),
            Scalar::$scalar,
            Mode::$mode,
            &[(1, "a".into()), (2, "b".into()), (3, "c".into()), (4, "d".into())],
        )
    };
}

macro_rules! create_pair_source {
    ($options:tt $type:ty, $scalar:ident, $mode:ident, $components:literal) => {{
        let shapes = [($components, "a".into()), ($components, "b".into())];
        create_source(derive_layout!($options a: $type, b: $type), Scalar::$scalar, Mode::$mode, &shapes)
    }};
}

/// Creates a `Source` with an array of `$columns` vectors, followed by a scalar to check the next
/// location.
macro_rules! create_matrix_source {
    ($options:tt $type:ty, $scalar:ident, $mode:ident, $columns:literal x $rows:literal) => {{
        let mut shapes: Vec<_> = (0..$columns).map(|column| ($rows, format!("m[{column}]"))).collect();
        shapes.push((1, "next_field".into()));
        let layout = derive_layout!($options m: [[$type; $rows]; $columns], next_field: $type);
        create_source(layout, Scalar::$scalar, Mode::$mode, &shapes)
    }};
}

pub(crate) fn create_vector_sources() -> Vec<Source> {
    macro_rules! create_integer_sources {
        ($($type:ty, $scalar:ident;)*) => {[$(
            create_vector_source!((normalized) $type, $scalar, Normalized),
            create_vector_source!((integer) $type, $scalar, Integer),
            create_vector_source!((cast) $type, $scalar, Cast),
        )*]};
    }
    let mut sources = vec![
        create_vector_source!(() f32, F32, Float),
        create_vector_source!(() f16, F16, Float),
        create_vector_source!(() Fixed, Fixed, Float),
        create_vector_source!(() f64, F64, Double),
        create_vector_source!((cast) f64, F64, Cast),
        create_vector_source!(() i32, I32, Integer),
        create_vector_source!(() u32, U32, Integer),
        create_pair_source!((bgra) [u8; 4], U8, Bgra, 4),
        create_pair_source!((normalized) Int2_10_10_10, Int2_10_10_10, Normalized, 4),
        create_pair_source!((cast) Int2_10_10_10, Int2_10_10_10, Cast, 4),
        create_pair_source!((bgra) Int2_10_10_10, Int2_10_10_10, Bgra, 4),
        create_pair_source!((normalized) Uint2_10_10_10, Uint2_10_10_10, Normalized, 4),
        create_pair_source!((cast) Uint2_10_10_10, Uint2_10_10_10, Cast, 4),
        create_pair_source!((bgra, normalized) Uint2_10_10_10, Uint2_10_10_10, Bgra, 4),
        create_pair_source!(() Float10_11_11, Float10_11_11, Float, 3),
    ];
    sources
        .extend(create_integer_sources!(i8, I8; u8, U8; i16, I16; u16, U16; i32, I32; u32, U32;));
    sources
}

pub(crate) fn create_matrix_sources() -> Vec<Source> {
    macro_rules! create_matrix_sources {
        ($($columns:literal x $rows:literal),*) => {vec![$(
            create_matrix_source!(() f32, F32, Float, $columns x $rows),
            create_matrix_source!(() f64, F64, Double, $columns x $rows),
        )*]};
    }
    let mut sources =
        create_matrix_sources!(2 x 2, 2 x 3, 2 x 4, 3 x 2, 3 x 3, 3 x 4, 4 x 2, 4 x 3, 4 x 4);
    sources.push(create_matrix_source!((normalized) i16, I16, Normalized, 3 x 3));
    sources
}

/// Returns the sources that GLSL declares as arrays.
pub(crate) fn create_array_sources() -> Vec<Source> {
    let nested: Vec<_> =
        (0..6).map(|index| (3, format!("m[{}][{}]", index / 2, index % 2))).collect();
    vec![
        create_matrix_source!(() f32, F32, Float, 5 x 2),
        create_matrix_source!(() f32, F32, Float, 1 x 4),
        create_matrix_source!(() f32, F32, Float, 3 x 1),
        create_matrix_source!((integer) u8, U8, Integer, 2 x 4),
        create_source(derive_layout!(() m: [[[f32; 3]; 2]; 3]), Scalar::F32, Mode::Float, &nested),
    ]
}
