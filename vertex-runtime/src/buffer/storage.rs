//! Emits the GL calls that allocate and write a buffer's storage.
//!
//! # Safety
//!
//! Every `unsafe fn` here requires that the context is current and that the buffer belongs to it.

use super::BufferRange;
use crate::backend::{Backend, Call, DrawBackend, DrawCall, ResourceBackend, enums, has_support};
use crate::context::{Api, NEVER};
use crate::error::{BufferError, Error};
use crate::state::{commands, query_max_vertex_attribs};

/// WebGL fixes this at a buffer's first binding.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BufferKind {
    Vertex,
    Index,
}

/// Replaces the storage of `buffer` with `size` bytes. `buffer_data` calls `glBufferData` on the
/// target that it is given.
pub(super) unsafe fn replace_storage<B: ResourceBackend>(
    gl: &B,
    kind: BufferKind,
    buffer: B::Buffer,
    (size, usage): (usize, u32),
    buffer_data: impl FnOnce(u32),
) -> Result<(), Error> {
    let version = gl.context_version();
    // `STREAM_`, `STATIC_` and `DYNAMIC_DRAW`, then the `_READ` and `_COPY` of each.
    match usage {
        0x88E0 | 0x88E4 | 0x88E8 => {}
        0x88E1 | 0x88E2 | 0x88E5 | 0x88E6 | 0x88E9 | 0x88EA if version.is_at_least([0, 30, 20]) => {
        }
        _ => return Err(Error::NoSuchUsage(usage)),
    }
    if size > B::MAX_BUFFER_SIZE {
        return Err(BufferError::TooLarge { size, max: B::MAX_BUFFER_SIZE }.into());
    }
    let may_be_immutable =
        has_support(gl, [44, NEVER, NEVER], &["GL_ARB_buffer_storage", "GL_EXT_buffer_storage"]);
    // SAFETY: the module's requirements, and the context supports `usage` and each parameter.
    unsafe {
        with_buffer_bound(gl, kind, buffer, |target| {
            let query = |parameter| gl.query_buffer_parameter(target, parameter);
            // If WebGL rejects the binding, no buffer is bound, and no usage is reported.
            if version.api == Api::WebGl && query(enums::BUFFER_USAGE) == Some(0) {
                query_max_vertex_attribs(gl)?;
                return Err(BufferError::WrongKind.into());
            }
            if may_be_immutable && query(enums::BUFFER_IMMUTABLE_STORAGE) > Some(0) {
                return Err(BufferError::ImmutableStorage.into());
            }
            buffer_data(target);
            if query(enums::BUFFER_SIZE).is_some_and(|actual| actual != size as i64) {
                query_max_vertex_attribs(gl)?;
                return Err(BufferError::AllocationFailed { size }.into());
            }
            Ok(())
        })
    }
}

/// Replaces the storage of `buffer` with `len` elements of `stride` bytes, from `data` if there is any.
pub(super) unsafe fn allocate_elements<B: DrawBackend>(
    gl: &B,
    kind: BufferKind,
    buffer: B::Buffer,
    (len, stride): (usize, usize),
    data: Option<&[u8]>,
    usage: u32,
) -> Result<BufferRange<B::Buffer>, Error> {
    let size = len.saturating_mul(stride);
    // SAFETY: the module's requirements, and `replace_storage` has validated `size` and `usage`.
    unsafe {
        replace_storage(gl, kind, buffer, (size, usage), |target| {
            gl.call_draw(DrawCall::BufferData(target, size, data, usage))
        })?;
    }
    Ok(BufferRange { name: buffer, offset: 0, len })
}

/// Writes `bytes`, which contain `len` elements, to the start of `range`, and returns their range.
/// From OpenGL 3.1, ES 3.0 and WebGL 2 on it makes no query, which could stall the driver.
#[inline]
pub(super) unsafe fn write_elements<B: DrawBackend>(
    gl: &B,
    kind: BufferKind,
    range: BufferRange<B::Buffer>,
    bytes: &[u8],
    len: usize,
) -> Result<BufferRange<B::Buffer>, Error> {
    let (version, end) = (gl.context_version(), range.offset.saturating_add(bytes.len()));
    if len > range.len {
        return Err(BufferError::WriteOutOfRange { len, view_len: range.len }.into());
    } else if end > B::MAX_BUFFER_SIZE {
        return Err(BufferError::TooLarge { size: end, max: B::MAX_BUFFER_SIZE }.into());
    }
    // SAFETY: the module's requirements, and the bytes are within `range`.
    unsafe {
        let write = |target| gl.call_draw(DrawCall::BufferSubData(target, range.offset, bytes));
        if version.is_at_least([31, 30, 20]) {
            gl.call(Call::BindBuffer(enums::COPY_WRITE_BUFFER, Some(range.name)));
            write(enums::COPY_WRITE_BUFFER);
            // WebGL 2 rejects transform feedback into a buffer that is bound to another target.
            if version.api == Api::WebGl {
                gl.call(Call::BindBuffer(enums::COPY_WRITE_BUFFER, None));
            }
        } else {
            with_buffer_bound(gl, kind, range.name, write);
        }
    }
    Ok(BufferRange { len, ..range })
}

/// Binds `buffer` without changing any VAO, and passes its target to `operation`.
unsafe fn with_buffer_bound<B: Backend, T>(
    gl: &B,
    kind: BufferKind,
    buffer: B::Buffer,
    operation: impl FnOnce(u32) -> T,
) -> T {
    let is_webgl = gl.context_version().api == Api::WebGl;
    // SAFETY: the module's requirements.
    unsafe {
        let bind_and_run = |target| {
            // A rejected binding would otherwise leave the previous buffer to be overwritten.
            if is_webgl {
                gl.call(Call::BindBuffer(target, None));
            }
            gl.call(Call::BindBuffer(target, Some(buffer)));
            operation(target)
        };
        if !is_webgl || kind == BufferKind::Vertex {
            return commands::with_vertex_array_bound(gl, None, true, || {
                bind_and_run(enums::ARRAY_BUFFER)
            });
        }
        // The index binding is VAO state, so the default vertex array is used.
        let had_pass_bound = commands::interrupt_pass(gl);
        let has_vaos = has_support(gl, [30, 30, 20], &["OES_vertex_array_object"]);
        let previous =
            (has_vaos && B::READS_BINDINGS && !had_pass_bound).then(|| gl.bound_vertex_array());
        if has_vaos {
            gl.call(Call::BindVertexArray(None));
        }
        let result = bind_and_run(enums::ELEMENT_ARRAY_BUFFER);
        commands::bind_indices(gl, None);
        if let Some(previous) = previous {
            gl.call(Call::BindVertexArray(previous));
        }
        result
    }
}
