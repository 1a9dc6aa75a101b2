//! A pointer to a backend is a backend.

use super::{
    ActiveInput, Backend, Call, DrawBackend, DrawCall, Feature, PassState, ResourceBackend, Version,
};

/// The brackets contain `unsafe`, or nothing.
macro_rules! forward_methods {
    ($([$($safety:tt)?] fn $method:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline(always)]
        $($safety)? fn $method(&self, $($argument: $type),*) $(-> $result)? {
            // SAFETY: guaranteed by the caller.
            $($safety)? { T::$method(self, $($argument),*) }
        }
    )*};
}

macro_rules! impl_pointer_backend {
    ($pointer:ty) => {
        #[diagnostic::do_not_recommend]
        impl<T: Backend> Backend for $pointer {
            type VertexArray = T::VertexArray;
            type Buffer = T::Buffer;
            type Program = T::Program;

            const MAX_OFFSET: usize = T::MAX_OFFSET;
            const HAS_DIRECT_DIVISOR: bool = T::HAS_DIRECT_DIVISOR;
            const READS_BINDINGS: bool = T::READS_BINDINGS;

            forward_methods! {
                [] fn context_version() -> Version;
                [] fn has_extension(name: &str) -> bool;
                [] fn unloaded_features() -> &[Feature];
                [] fn get_driver_info() -> &str;
                [] fn get_program_key(program: T::Program) -> Option<u64>;
                [] fn get_pass_state() -> Option<&PassState>;
                [unsafe] fn supports_multi_draw(program: T::Program) -> bool;
                [unsafe] fn call(call: Call<T::VertexArray, T::Buffer>);
                [unsafe] fn gen_vertex_array() -> Option<T::VertexArray>;
                [unsafe] fn create_direct_vertex_array() -> Option<T::VertexArray>;
                [unsafe] fn get_integer(parameter: u32) -> i32;
                [unsafe] fn bound_vertex_array() -> Option<T::VertexArray>;
                [unsafe] fn bound_array_buffer() -> Option<T::Buffer>;
                [unsafe] fn buffer_exists(buffer: T::Buffer) -> bool;
                [unsafe] fn is_linked(program: T::Program) -> bool;
                [unsafe] fn active_inputs(program: T::Program, visit: &mut dyn FnMut(ActiveInput<'_>));
                [unsafe] fn lacks_vertex_stage(program: T::Program) -> bool;
                [unsafe] fn bind_input_location(program: T::Program, location: u32, name: &str);
            }
        }

        #[diagnostic::do_not_recommend]
        impl<T: ResourceBackend> ResourceBackend for $pointer {
            const MAX_BUFFER_SIZE: usize = T::MAX_BUFFER_SIZE;

            forward_methods! {
                [unsafe] fn query_buffer_parameter(target: u32, parameter: u32) -> Option<i64>;
                [unsafe] fn array_buffer_data(bytes: &[u8], usage: u32);
                [unsafe] fn destroy_vertex_array(vertex_array: T::VertexArray);
            }
        }

        #[diagnostic::do_not_recommend]
        impl<T: DrawBackend> DrawBackend for $pointer {
            forward_methods! {
                [unsafe] fn call_draw(call: DrawCall<'_, T::Program>);
            }
        }

        #[cfg(feature = "alloc")]
        #[diagnostic::do_not_recommend]
        impl<T: super::FeedbackBackend> super::FeedbackBackend for $pointer {
            forward_methods! {
                [unsafe] fn get_program_integer(program: T::Program, parameter: u32) -> Option<i32>;
                [unsafe] fn get_feedback_output(program: T::Program, index: u32) -> Option<(alloc::string::String, u32, i32)>;
                [unsafe] fn get_resource_property(program: T::Program, interface: u32, index: u32, property: u32) -> Option<i32>;
            }
        }
    };
}

impl_pointer_backend!(&T);
impl_pointer_backend!(&mut T);
#[cfg(feature = "alloc")]
impl_pointer_backend!(alloc::boxed::Box<T>);
#[cfg(feature = "alloc")]
impl_pointer_backend!(alloc::rc::Rc<T>);
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
impl_pointer_backend!(alloc::sync::Arc<T>);
