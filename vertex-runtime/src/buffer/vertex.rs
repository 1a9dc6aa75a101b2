use core::fmt;
use core::marker::PhantomData;
use core::ops::RangeBounds;

use super::BufferRange;
use super::storage::{self, BufferKind};
use super::tuples::VertexSource;
use crate::backend::DrawBackend;
use crate::error::Error;
use crate::layout::VertexLayout;
#[cfg(feature = "bytemuck")]
use {
    super::bytes::LayoutOf, crate::backend::ResourceBackend, crate::layout::MirrorOf,
    bytemuck::NoUninit,
};

/// A view of elements of type `T` in a GL buffer. It owns nothing, and is `Copy`.
///
/// `N` is the backend's name for a buffer: `glow::Buffer` by default, or `u32` with `gl`. You create
/// and delete the buffer.
///
/// ```no_run
/// # use vertex_runtime::backend::ResourceBackend;
/// # use vertex_runtime::{Error, VertexBuffer};
/// # const STATIC_DRAW: u32 = 0x88E4;
/// # unsafe fn upload<B: ResourceBackend>(gl: B, buffer: B::Buffer) -> Result<(), Error> {
/// let corners = [[0.0_f32, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
/// let all = unsafe { VertexBuffer::upload(&gl, buffer, &corners, STATIC_DRAW)? };
/// assert_eq!(all.slice(1..).map(|rest| (rest.offset(), rest.len())), Some((8, 3)));
/// assert!(all.slice(..5).is_none());
/// # Ok(()) }
/// ```
#[doc(alias("VBO", "vertex buffer object"))]
#[must_use]
pub struct VertexBuffer<
    T,
    #[cfg(feature = "glow")] N = glow::Buffer,
    #[cfg(not(feature = "glow"))] N,
> {
    pub(super) range: BufferRange<N>,
    element: PhantomData<fn() -> T>,
}

impl<T: VertexLayout, N: Copy> VertexBuffer<T, N> {
    /// Replaces the storage of `buffer` with `data`. `usage` is `GL_STATIC_DRAW` or the like. A
    /// vertex array that has the buffer attached reads the new data. It makes up to three queries,
    /// so for data that changes every frame, see [`write_vertices`](Self::write_vertices).
    ///
    /// `T` requires bytemuck's `Pod` or `NoUninit`, which exclude padding: declare the padding as a
    /// skipped field, or see [`from_raw_parts`](Self::from_raw_parts).
    ///
    /// # Errors
    ///
    /// As [`allocate_storage`](Self::allocate_storage).
    ///
    /// # Safety
    ///
    /// See [the crate's contract](crate#safety). Earlier views of `buffer` become invalid.
    #[cfg(feature = "bytemuck")]
    #[doc(alias = "glBufferData")]
    pub unsafe fn upload<B: ResourceBackend<Buffer = N>>(
        gl: &B,
        buffer: N,
        data: &[T],
        usage: u32,
    ) -> Result<Self, Error>
    where
        T: NoUninit,
    {
        // SAFETY: guaranteed by the caller.
        unsafe {
            Self::upload_bytes(gl, buffer, <T as LayoutOf<T, ()>>::cast_to_bytes(data), usage)
        }
    }

    /// As [`upload`](Self::upload), if `T` has [`remote`](macro@crate::VertexLayout#remote) and
    /// `data` has the remote type: `VertexBuffer::<Mirror, _>::upload_remote(..)`.
    ///
    /// The remote type must have no padding: it implements `NoUninit`, or the fields of `T` cover
    /// every byte. Otherwise the call is a compile error.
    ///
    /// # Errors
    ///
    /// As [`upload`](Self::upload).
    ///
    /// # Safety
    ///
    /// As [`upload`](Self::upload). A field with `as` has no padding.
    #[cfg(feature = "bytemuck")]
    pub unsafe fn upload_remote<B: ResourceBackend<Buffer = N>, Remote>(
        gl: &B,
        buffer: N,
        data: &[Remote],
        usage: u32,
    ) -> Result<Self, Error>
    where
        T: MirrorOf<Remote>,
    {
        // SAFETY: guaranteed by the caller.
        unsafe {
            Self::upload_bytes(
                gl,
                buffer,
                <T as LayoutOf<Remote, (Remote,)>>::cast_to_bytes(data),
                usage,
            )
        }
    }

    #[cfg(feature = "bytemuck")]
    unsafe fn upload_bytes<B: ResourceBackend<Buffer = N>>(
        gl: &B,
        buffer: N,
        bytes: &[u8],
        usage: u32,
    ) -> Result<Self, Error> {
        // SAFETY: guaranteed by the caller. The buffer then contains `bytes`, which `T` describes.
        unsafe {
            storage::replace_storage(gl, BufferKind::Vertex, buffer, (bytes.len(), usage), |_| {
                gl.array_buffer_data(bytes, usage)
            })?;
            Ok(Self::from_raw_parts(buffer, 0, bytes.len() / const { T::LAYOUT.stride }))
        }
    }

    /// Replaces the storage of `buffer` with capacity for `len` elements, whose values are undefined
    /// until they are written. `usage` is `GL_DYNAMIC_DRAW` or the like.
    ///
    /// # Errors
    ///
    /// The context does not support `usage`, or [`Error::Buffer`]: the storage is immutable or too
    /// large, the allocation fails, or, on WebGL, the buffer has been used for the other kind of data.
    ///
    /// # Safety
    ///
    /// See [the crate's contract](crate#safety). Earlier views of `buffer` become invalid.
    pub unsafe fn allocate_storage<B: DrawBackend<Buffer = N>>(
        gl: &B,
        buffer: N,
        len: usize,
        usage: u32,
    ) -> Result<Self, Error> {
        let size = (len, const { T::LAYOUT.stride });
        // SAFETY: guaranteed by the caller.
        let range = unsafe {
            storage::allocate_elements(gl, BufferKind::Vertex, buffer, size, None, usage)?
        };
        Ok(Self { range, element: PhantomData })
    }

    /// Writes `data` to the start of this view, and returns a view of what was written. `data` has
    /// the type `T`, or its [`remote`](macro@crate::VertexLayout#remote) type. `Form` is inferred.
    ///
    /// From OpenGL 3.1, ES 3.0 and WebGL 2 on, it makes no query and changes only the
    /// `GL_COPY_WRITE_BUFFER` binding. Before, it binds as [`upload`](Self::upload) does.
    ///
    /// # Errors
    ///
    /// `data` is longer than the view.
    ///
    /// # Safety
    ///
    /// See [the crate's contract](crate#safety). If the view is from
    /// [`from_raw_parts`](Self::from_raw_parts), its storage exists and accepts `glBufferSubData`.
    /// In a remote type, a field with `as` has no padding.
    #[cfg(feature = "bytemuck")]
    #[doc(alias = "glBufferSubData")]
    #[inline]
    pub unsafe fn write_vertices<B: DrawBackend<Buffer = N>, Data, Form>(
        self,
        gl: &B,
        data: &[Data],
    ) -> Result<Self, Error>
    where
        T: LayoutOf<Data, Form>,
    {
        // SAFETY: guaranteed by the caller.
        let range = unsafe {
            storage::write_elements(
                gl,
                BufferKind::Vertex,
                self.range,
                T::cast_to_bytes(data),
                data.len(),
            )?
        };
        Ok(Self { range, ..self })
    }

    /// Creates a view of `len` elements at byte `offset` of a buffer that you fill yourself: one that
    /// is mapped, written by the GPU, shared with other data, or of a struct with padding.
    ///
    /// # Safety
    ///
    /// When a pass draws or writes it, the buffer contains `len` elements of `T`, or of its remote type, from
    /// `offset` on. Your own draw calls are not checked against `len`.
    pub const unsafe fn from_raw_parts(buffer: N, offset: usize, len: usize) -> Self {
        Self { range: BufferRange { name: buffer, offset, len }, element: PhantomData }
    }

    /// Returns a view of `elements`, or `None` if they are out of range.
    #[inline]
    #[must_use]
    pub fn slice(self, elements: impl RangeBounds<usize>) -> Option<Self> {
        Some(Self {
            range: self.range.slice_elements(elements, const { T::LAYOUT.stride })?,
            ..self
        })
    }

    impl_range_accessors!();

    /// See [`ConfiguredBuffer::per_instance`].
    pub const fn per_instance(self) -> ConfiguredBuffer<'static, T, N> {
        self.divisor(1)
    }

    /// See [`ConfiguredBuffer::divisor`].
    pub const fn divisor(self, divisor: u32) -> ConfiguredBuffer<'static, T, N> {
        self.into_configured().divisor(divisor)
    }

    /// See [`ConfiguredBuffer::named`].
    pub const fn named(self, name: &str) -> ConfiguredBuffer<'_, T, N> {
        self.into_configured().named(name)
    }

    pub(super) const fn into_configured(self) -> ConfiguredBuffer<'static, T, N> {
        ConfiguredBuffer {
            source: VertexSource { range: self.range, divisor: None, name: None },
            element: PhantomData,
        }
    }
}

/// A [`VertexBuffer`] with a divisor or a name, for [`VertexArray::new`](crate::VertexArray::new).
///
/// The vertex array stores both, so later calls also accept the plain buffer.
#[must_use]
pub struct ConfiguredBuffer<'a, T, N> {
    pub(super) source: VertexSource<'a, N>,
    element: PhantomData<fn() -> T>,
}

impl<T: VertexLayout, N: Copy> ConfiguredBuffer<'_, T, N> {
    /// Advances once per instance instead of once per vertex.
    pub const fn per_instance(self) -> Self {
        self.divisor(1)
    }

    /// Advances once per `divisor` instances. As in GL, 0 means once per vertex.
    #[doc(alias("glVertexAttribDivisor", "glVertexBindingDivisor"))]
    pub const fn divisor(mut self, divisor: u32) -> Self {
        self.source.divisor = Some(divisor);
        self
    }

    /// Sets the GLSL name of a buffer of one field, such as `[f32; 3]`. A struct of several fields is
    /// a compile error.
    pub const fn named(self, name: &str) -> ConfiguredBuffer<'_, T, N> {
        const { T::LAYOUT.assert_single_field() }
        let VertexSource { range, divisor, .. } = self.source;
        ConfiguredBuffer {
            source: VertexSource { range, divisor, name: Some(name) },
            element: PhantomData,
        }
    }
}

/// Derives would require these traits of `T`, which is only a marker.
macro_rules! impl_view_traits {
    ($($name:ident<$($lifetime:lifetime)?>.$field:ident),*) => {$(
        impl<T, N: Copy> Clone for $name<$($lifetime,)? T, N> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T, N: Copy> Copy for $name<$($lifetime,)? T, N> {}

        impl<T, N: fmt::Debug> fmt::Debug for $name<$($lifetime,)? T, N> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.$field).finish()
            }
        }
    )*};
}

impl_view_traits!(VertexBuffer<>.range, ConfiguredBuffer<'_>.source);

impl<T, N: PartialEq> PartialEq for VertexBuffer<T, N> {
    fn eq(&self, other: &Self) -> bool {
        self.range == other.range
    }
}

impl<T, N: Eq> Eq for VertexBuffer<T, N> {}
