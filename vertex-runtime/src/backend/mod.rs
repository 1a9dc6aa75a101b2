//! The interface to GL bindings. Implement it to use bindings other than glow and `gl`.

mod call;
mod draw;
#[cfg_attr(not(feature = "alloc"), expect(dead_code))]
pub(crate) mod enums;
#[cfg(feature = "alloc")]
mod feedback;
#[cfg(feature = "gl")]
pub(crate) mod gl;
pub(crate) mod glow;
#[cfg(feature = "alloc")]
mod library;
#[cfg(feature = "alloc")]
pub(crate) mod native;
#[cfg(feature = "alloc")]
pub(crate) mod native_reflection;
#[macro_use]
pub(crate) mod pass_state;
mod pointers;

pub use call::Call;
pub use draw::{DrawBackend, DrawCall};
#[cfg(feature = "alloc")]
pub use feedback::FeedbackBackend;
pub use pass_state::PassState;

use crate::context::Feature;
pub use crate::context::{Api, Version};

/// A set of GL bindings. Implemented for glow's `Context`, for `Gl`, and for references, `Box`,
/// `Rc` and `Arc` of any backend.
///
/// # Implementing
///
/// Each method is a GL call or a stored value, and checks nothing.
/// This crate makes a call only if [`context_version`](Self::context_version) and
/// [`has_extension`](Self::has_extension) report that the context supports it, so the others may be left
/// as `unreachable!()`. `examples/shared/recorder.rs` in the repository is a complete backend.
///
/// # Safety
///
/// The `unsafe` methods share one contract: the context is current on this thread, and every
/// object name that is passed belongs to it and has not been deleted.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a backend of vertex-runtime",
    note = "pass a reference to a `vertex_runtime::glow::Context` (glow 0.18); for glow 0.17 \
        enable the feature `glow-017`, for any other glow use `vertex_runtime::glow_backend!`, and for the `gl` crate enable `gl` and pass a `vertex_runtime::Gl`"
)]
#[allow(clippy::missing_safety_doc, reason = "the trait documents it")]
pub trait Backend {
    /// The name of a vertex array object.
    type VertexArray: Copy + PartialEq;
    /// The name of a buffer.
    type Buffer: Copy;
    /// The name of a program.
    type Program: Copy;

    /// The largest offset into a buffer that the bindings can pass to GL.
    const MAX_OFFSET: usize = isize::MAX as usize;
    /// Whether the bindings have `glVertexArrayBindingDivisor`. Without it, the vertex array is
    /// bound temporarily to set a divisor.
    const HAS_DIRECT_DIVISOR: bool = true;
    /// Whether [`bound_vertex_array`](Self::bound_vertex_array) and
    /// [`bound_array_buffer`](Self::bound_array_buffer) work. Without them, a call that
    /// must change one of these bindings unbinds it afterwards.
    const READS_BINDINGS: bool = true;

    /// The context's version. It is called often, so cache it.
    fn context_version(&self) -> Version;

    /// Whether the context has an extension, and the bindings can call its functions. Names are
    /// as the context lists them: `GL_ARB_direct_state_access`, or `ANGLE_instanced_arrays`.
    fn has_extension(&self, name: &str) -> bool;

    /// The features whose functions are not loaded, if the bindings can detect that. Another path
    /// is then selected, or the call is rejected.
    #[inline]
    fn unloaded_features(&self) -> &[Feature] {
        &[]
    }

    /// The text after the version number in `GL_VERSION`, which selects driver workarounds.
    fn get_driver_info(&self) -> &str {
        ""
    }

    /// An integer that is distinct for each existing program. Without one, every draw pass checks
    /// its program.
    fn get_program_key(&self, _program: Self::Program) -> Option<u64> {
        None
    }

    /// The pass state of this context. If one of the features `glow`, `glow-017` and `gl` is enabled,
    /// the default is a thread-local value. Otherwise store one per context, and return it.
    #[inline]
    fn get_pass_state(&self) -> Option<&PassState> {
        pass_state::get_shared_pass_state(0)
    }

    /// Whether [`DrawBackend::call_draw`] can execute the multi-draws while `program` is in use.
    unsafe fn supports_multi_draw(&self, _program: Self::Program) -> bool {
        false
    }

    /// Executes a call that returns nothing. Mark it `#[inline(always)]`, and the `match` is optimized out.
    unsafe fn call(&self, call: Call<Self::VertexArray, Self::Buffer>);

    /// `glGenVertexArrays`, for one name.
    unsafe fn gen_vertex_array(&self) -> Option<Self::VertexArray>;

    /// `glCreateVertexArrays`, for one name.
    unsafe fn create_direct_vertex_array(&self) -> Option<Self::VertexArray>;

    /// `glGetIntegerv`, for one value.
    unsafe fn get_integer(&self, parameter: u32) -> i32;

    /// `GL_VERTEX_ARRAY_BINDING`.
    unsafe fn bound_vertex_array(&self) -> Option<Self::VertexArray>;

    /// `GL_ARRAY_BUFFER_BINDING`.
    unsafe fn bound_array_buffer(&self) -> Option<Self::Buffer>;

    /// `glIsBuffer`.
    unsafe fn buffer_exists(&self, buffer: Self::Buffer) -> bool;

    /// `GL_LINK_STATUS`.
    unsafe fn is_linked(&self, program: Self::Program) -> bool;

    /// Passes each active attribute of a linked program to `visit`, including the built-ins.
    unsafe fn active_inputs(&self, program: Self::Program, visit: &mut dyn FnMut(ActiveInput<'_>));

    /// Whether a linked program that has no active attributes is known to have no vertex shader.
    unsafe fn lacks_vertex_stage(&self, _program: Self::Program) -> bool {
        false
    }

    /// `glBindAttribLocation`. `name` contains no NUL.
    unsafe fn bind_input_location(&self, program: Self::Program, location: u32, name: &str);
}

/// The calls that `VertexBuffer::upload` and `VertexArray::delete` require.
///
/// # Safety
///
/// The methods have the contract of [`Backend`]'s.
#[allow(clippy::missing_safety_doc, reason = "the trait documents it")]
pub trait ResourceBackend: Backend {
    /// The largest buffer size that the bindings can pass to GL.
    const MAX_BUFFER_SIZE: usize = Self::MAX_OFFSET;

    /// `glGetBufferParameteriv`. Without it, immutable storage and a failed allocation are not detected.
    unsafe fn query_buffer_parameter(&self, _target: u32, _parameter: u32) -> Option<i64> {
        None
    }

    /// `glBufferData`, on `GL_ARRAY_BUFFER`.
    unsafe fn array_buffer_data(&self, bytes: &[u8], usage: u32);

    /// `glDeleteVertexArrays`, for one name.
    unsafe fn destroy_vertex_array(&self, vertex_array: Self::VertexArray);
}

/// What `glGetActiveAttrib` and `glGetAttribLocation` report for one input of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActiveInput<'a> {
    /// The name as GL reports it, which for an array may end in `[0]`. It may be empty in SPIR-V.
    pub name: &'a str,
    /// The type, such as `GL_FLOAT_VEC3`.
    pub gl_type: u32,
    /// The number of array elements, or 1.
    pub size: i32,
    /// `None` for a built-in, whose name starts with `gl_`. For any other input, `None` means that
    /// the bindings cannot find it, which is an error.
    pub location: Option<u32>,
}

/// Returns `true` if the context has one of `extensions`, or at least its API's entry of `minimums`.
#[cfg(feature = "alloc")]
#[inline]
pub(crate) fn has_support(gl: &impl Backend, minimums: [u16; 3], extensions: &[&str]) -> bool {
    gl.context_version().is_at_least(minimums)
        || extensions.iter().any(|name| gl.has_extension(name))
}
