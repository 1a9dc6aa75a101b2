//! The index types, and the upper bound of a sequence of indices.

use core::fmt::Debug;

use super::tuples::Sealed;

/// The element type of an [`IndexBuffer`](crate::IndexBuffer): `u8`, `u16` or `u32`. The trait is
/// sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an index type",
    note = "use `u8`, `u16` or `u32`"
)]
pub trait IndexType: Copy + Ord + Default + Debug + Into<u32> + Sealed<u32> {
    #[doc(hidden)]
    const GL_TYPE: u32;
    /// The type's maximum.
    #[doc(hidden)]
    const RESTART_INDEX: u32;
    #[doc(hidden)]
    fn wrapping_increment(self) -> Self;
}

macro_rules! impl_index_type {
    ($($type:ty = $gl_type:literal),*) => {$(
        impl Sealed<u32> for $type {}

        impl IndexType for $type {
            const GL_TYPE: u32 = $gl_type;
            const RESTART_INDEX: u32 = <$type>::MAX as u32;

            #[inline]
            fn wrapping_increment(self) -> Self {
                self.wrapping_add(1)
            }
        }
    )*};
}

impl_index_type!(u8 = 0x1401, u16 = 0x1403, u32 = 0x1405);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct IndexBound {
    /// Greater than every index except the restart index.
    pub(crate) vertex_count: u32,
    pub(crate) has_restart_index: bool,
}

impl IndexBound {
    pub(super) fn from_max<I: IndexType>(max: I) -> Self {
        let has_restart_index = max.into() == I::RESTART_INDEX;
        Self { vertex_count: max.into() + u32::from(!has_restart_index), has_restart_index }
    }

    #[inline]
    pub(super) fn from_indices<I: IndexType>(indices: &[I]) -> Self {
        let bound = Self::from_max(find_max(indices, |index| index));
        if bound.has_restart_index || indices.is_empty() {
            // The increment maps the restart index to 0, and every other to its vertex count.
            return Self { vertex_count: find_max(indices, I::wrapping_increment).into(), ..bound };
        }
        bound
    }
}

/// Returns the maximum of the mapped `indices`, or 0.
#[inline]
fn find_max<I: IndexType>(indices: &[I], map: impl Fn(I) -> I) -> I {
    /// Unlike `Iterator::max`, this fold is vectorized.
    #[inline(always)]
    fn fold_max<I: IndexType>(indices: &[I], map: impl Fn(I) -> I) -> I {
        indices.iter().fold(I::default(), |max, &index| max.max(map(index)))
    }

    // The x86-64 baseline has no instruction for the maximum of `u16` or `u32`.
    #[cfg(all(
        target_arch = "x86_64",
        any(feature = "glow", feature = "glow-017", feature = "gl")
    ))]
    {
        extern crate std;

        #[target_feature(enable = "avx2")]
        fn fold_max_avx2<I: IndexType>(indices: &[I], map: impl Fn(I) -> I) -> I {
            fold_max(indices, map)
        }

        if std::is_x86_feature_detected!("avx2") {
            // SAFETY: the CPU supports AVX2.
            return unsafe { fold_max_avx2(indices, map) };
        }
    }
    fold_max(indices, map)
}
