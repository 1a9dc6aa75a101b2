//! The bytes of vertex data, which must all be initialized.

use bytemuck::NoUninit;

use crate::layout::{Layout, MirrorOf, Origin, VertexLayout};

/// Implemented if `Self::LAYOUT` describes `Data`. `Form` keeps the two impls from overlapping.
#[diagnostic::on_unimplemented(
    message = "a buffer of `{Self}` cannot store `{Data}`",
    note = "pass a slice of `{Self}`, which must derive bytemuck's `Pod`, or of its `remote` type"
)]
pub trait LayoutOf<Data, Form> {
    /// # Safety
    ///
    /// If `Data` is a remote type, its fields with `as` have no padding.
    unsafe fn cast_to_bytes(data: &[Data]) -> &[u8];
}

impl<T: VertexLayout + NoUninit> LayoutOf<T, ()> for T {
    #[inline]
    unsafe fn cast_to_bytes(data: &[T]) -> &[u8] {
        const {
            if matches!(T::LAYOUT.origin, Origin::Remote) || T::LAYOUT.stride != size_of::<T>() {
                message! { "the struct with field `" (T::LAYOUT.attributes()[0].name.field)
                "` describes a remote type; pass data of that type to \
                `VertexBuffer::<Mirror, _>::upload_remote`" }
                .panic();
            }
        }
        bytemuck::cast_slice(data)
    }
}

impl<T: VertexLayout + MirrorOf<Data>, Data> LayoutOf<Data, (Data,)> for T {
    #[inline]
    unsafe fn cast_to_bytes(data: &[Data]) -> &[u8] {
        const {
            assert!(
                T::LAYOUT.stride == size_of::<Data>(),
                "only the derive may implement `MirrorOf`"
            );
            if !T::NO_UNINIT_PROOF.0
                && let Some(offset) = find_gap(&T::LAYOUT)
            {
                message! { "the remote type with field `" (T::LAYOUT.attributes()[0].name.field)
                "` may have padding at offset " offset "; declare the field at that offset \
                without `skip`, or fill the buffer yourself and use \
                `VertexBuffer::from_raw_parts`" }
                .panic();
            }
        }
        // SAFETY: `Data` implements `NoUninit`, or each of its bytes is a part of a component.
        unsafe { core::slice::from_raw_parts(data.as_ptr().cast(), size_of_val(data)) }
    }
}

/// Returns the offset of the first byte that no attribute reads.
const fn find_gap(layout: &Layout<'_>) -> Option<usize> {
    let (mut end, mut remaining) = (0, layout.attributes());
    while let [attribute, rest @ ..] = remaining {
        remaining = rest;
        if attribute.offset() == end {
            (end, remaining) = (end + attribute.format().get_size(), layout.attributes());
        }
    }
    if end < layout.stride { Some(end) } else { None }
}
