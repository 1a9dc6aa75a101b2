//! One buffer, or a tuple of them, as a list.

use super::{BufferRange, ConfiguredBuffer, VertexBuffer};
use crate::layout::{Layout, VertexLayout};

/// Seals the traits of this module, since other crates cannot name it.
pub trait Sealed<Marker> {}

/// A [`ConfiguredBuffer`] without its element type.
#[derive(Clone, Copy, Debug)]
pub struct VertexSource<'a, N> {
    pub(crate) range: BufferRange<N>,
    pub(crate) divisor: Option<u32>,
    pub(crate) name: Option<&'a str>,
}

/// The element types of a [`VertexArray`](crate::VertexArray)'s buffers: one [`VertexLayout`], or a
/// tuple of up to 16. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a vertex struct nor a tuple of them",
    note = "write `VertexArray<Vertex>` or `VertexArray<(Vertex, Instance)>`, with \
        `#[derive(VertexLayout)]` on each struct"
)]
pub trait VertexTypes: Sealed<()> {
    /// A [`VertexBuffer`] of each type: one, or a tuple in the same order.
    type Buffers<N: Copy>: VertexSources<N, Types = Self> + Copy;

    /// An array with one item per buffer.
    #[doc(hidden)]
    type List<Item: Copy>: Copy + AsRef<[Item]> + AsMut<[Item]>;
    #[doc(hidden)]
    const LAYOUTS: &'static [&'static Layout<'static>];
    #[doc(hidden)]
    fn create_list<Item: Copy>(create_item: impl FnMut(usize) -> Item) -> Self::List<Item>;
}

/// The buffers of a [`VertexArray`](crate::VertexArray): a [`VertexBuffer`], a [`ConfiguredBuffer`],
/// or a tuple of up to 16 of them. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a `VertexBuffer` of this context nor a tuple of them",
    label = "pass `vertices`, or `(vertices, instances.per_instance())`",
    note = "`VertexBuffer::upload` and `VertexBuffer::from_raw_parts` create one; pass it by value"
)]
pub trait VertexSources<N>: Sealed<[N; 1]> {
    /// The element types.
    type Types: VertexTypes;

    #[doc(hidden)]
    fn get_source(&self, index: usize) -> VertexSource<'_, N>;
}

impl<T: VertexLayout> Sealed<()> for T {}

#[diagnostic::do_not_recommend]
impl<T: VertexLayout> VertexTypes for T {
    type Buffers<N: Copy> = VertexBuffer<T, N>;
    type List<Item: Copy> = [Item; 1];
    const LAYOUTS: &'static [&'static Layout<'static>] = &[&T::LAYOUT];

    #[inline]
    fn create_list<Item: Copy>(mut create_item: impl FnMut(usize) -> Item) -> [Item; 1] {
        [create_item(0)]
    }
}

impl<T, N> Sealed<[N; 1]> for VertexBuffer<T, N> {}

#[diagnostic::do_not_recommend]
impl<T: VertexLayout, N: Copy> VertexSources<N> for VertexBuffer<T, N> {
    type Types = T;

    #[inline]
    fn get_source(&self, _: usize) -> VertexSource<'_, N> {
        self.into_configured().source
    }
}

impl<T, N> Sealed<[N; 1]> for ConfiguredBuffer<'_, T, N> {}

#[diagnostic::do_not_recommend]
impl<T: VertexLayout, N: Copy> VertexSources<N> for ConfiguredBuffer<'_, T, N> {
    type Types = T;

    #[inline]
    fn get_source(&self, _: usize) -> VertexSource<'_, N> {
        self.source
    }
}

/// Implements both traits for each tuple that is longer than the one in brackets.
macro_rules! impl_tuples {
    ([$($prefix:tt)*]) => {};
    ([$($prefix:tt)*] $index:tt $type:ident $($rest:tt)*) => {
        impl_tuples!(@tuple $index + 1, $($prefix)* $index $type);
        impl_tuples!([$($prefix)* $index $type] $($rest)*);
    };
    (@tuple $len:expr, $($index:tt $type:ident)*) => {
        impl<$($type),*> Sealed<()> for ($($type,)*) {}
        impl<N, $($type),*> Sealed<[N; 1]> for ($($type,)*) {}

        #[diagnostic::do_not_recommend]
        impl<$($type: VertexLayout),*> VertexTypes for ($($type,)*) {
            type Buffers<N: Copy> = ($(VertexBuffer<$type, N>,)*);
            type List<Item: Copy> = [Item; $len];
            const LAYOUTS: &'static [&'static Layout<'static>] = &[$(&$type::LAYOUT),*];

            #[inline]
            #[allow(unused_mut, unused_variables, reason = "`()` has no items")]
            fn create_list<Item: Copy>(mut create_item: impl FnMut(usize) -> Item) -> Self::List<Item> {
                [$(create_item($index)),*]
            }
        }

        #[diagnostic::do_not_recommend]
        impl<N, $($type: VertexSources<N, Types: VertexLayout>),*> VertexSources<N> for ($($type,)*) {
            type Types = ($($type::Types,)*);

            #[inline]
            #[allow(clippy::match_single_binding, reason = "`()` has no items")]
            fn get_source(&self, index: usize) -> VertexSource<'_, N> {
                match index {
                    $($index => self.$index.get_source(0),)*
                    _ => unreachable!("`create_list` passes only the tuple's indices"),
                }
            }
        }
    };
}

impl_tuples!(@tuple 0,);
impl_tuples!([] 0 T0 1 T1 2 T2 3 T3 4 T4 5 T5 6 T6 7 T7 8 T8 9 T9 10 T10 11 T11 12 T12 13 T13 14 T14 15 T15);
