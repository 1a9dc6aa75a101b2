//! The baselines' GL calls, for each GL crate. Each inlines to the bare call.

use std::hint::black_box;
use std::num::NonZeroU32;
use std::ptr;

use vertex_runtime::backend::DrawBackend;
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{Gl, gl};

use crate::vertex_types::Format;

/// Declares the trait, with each method's body for glow and then for `gl`.
macro_rules! define_bindings {
    ($($(#[$doc:meta])* fn $name:ident($this:ident $(, $argument:ident: $type:ty)*) $(-> $result:ty)? = $glow:expr, $gl:expr;)*) => {
        pub trait Bindings: DrawBackend {
            const NAME: &str;
            fn convert_buffer(buffer: glow::Buffer) -> Self::Buffer;
            fn convert_program(program: glow::Program) -> Self::Program;
            fn convert_array_to_glow(array: Self::VertexArray) -> glow::VertexArray;
            $($(#[$doc])* unsafe fn $name(&self $(, $argument: $type)*) $(-> $result)?;)*
        }

        impl Bindings for glow::Context {
            const NAME: &str = "glow";
            fn convert_buffer(buffer: glow::Buffer) -> glow::Buffer { buffer }
            fn convert_program(program: glow::Program) -> glow::Program { program }
            fn convert_array_to_glow(array: glow::VertexArray) -> glow::VertexArray { array }
            $(#[inline(always)]
            unsafe fn $name(&self $(, $argument: $type)*) $(-> $result)? {
                let $this = self;
                unsafe { $glow }
            })*
        }

        impl Bindings for Gl {
            const NAME: &str = "gl";
            fn convert_buffer(buffer: glow::Buffer) -> u32 { buffer.0.get() }
            fn convert_program(program: glow::Program) -> u32 { program.0.get() }
            fn convert_array_to_glow(array: u32) -> glow::VertexArray {
                glow::NativeVertexArray(NonZeroU32::new(array).unwrap())
            }
            $(#[inline(always)]
            unsafe fn $name(&self $(, $argument: $type)*) $(-> $result)? { unsafe { $gl } })*
        }
    };
}

#[inline(always)]
fn read_output<T: Default>(call: impl FnOnce(&mut T)) -> T {
    let mut value = T::default();
    call(&mut value);
    value
}

/// A nonzero component would read the wrong data. glow has no such query.
#[inline(always)]
unsafe fn query_component(program: u32, index: u32) {
    black_box(read_output(|value| unsafe {
        gl::GetProgramResourceiv(
            program,
            gl::PROGRAM_INPUT,
            index,
            1,
            &gl::LOCATION_COMPONENT,
            1,
            ptr::null_mut(),
            value,
        );
    }));
}

define_bindings! {
    fn create_array(glow, is_direct: bool) -> Self::VertexArray =
        if is_direct { glow.create_named_vertex_array() } else { glow.create_vertex_array() }.unwrap(),
        read_output(|name| if is_direct { gl::CreateVertexArrays(1, name) } else { gl::GenVertexArrays(1, name) });
    fn get_bound_array(glow) -> Option<Self::VertexArray> =
        glow.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING),
        Some(read_output(|name| gl::GetIntegerv(gl::VERTEX_ARRAY_BINDING, name)) as u32);
    fn get_bound_buffer(glow) -> Option<Self::Buffer> =
        glow.get_parameter_buffer(glow::ARRAY_BUFFER_BINDING),
        Some(read_output(|name| gl::GetIntegerv(gl::ARRAY_BUFFER_BINDING, name)) as u32);
    fn bind_array(glow, array: Option<Self::VertexArray>) =
        glow.bind_vertex_array(array),
        gl::BindVertexArray(array.unwrap_or(0));
    fn bind_target(glow, target: u32, buffer: Option<Self::Buffer>) =
        glow.bind_buffer(target, buffer),
        gl::BindBuffer(target, buffer.unwrap_or(0));
    fn upload_bytes(glow, bytes: &[u8]) =
        glow.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STREAM_DRAW),
        gl::BufferData(gl::ARRAY_BUFFER, bytes.len() as isize, bytes.as_ptr().cast(), gl::STREAM_DRAW);
    fn write_bytes(glow, offset: usize, bytes: &[u8]) =
        glow.buffer_sub_data_u8_slice(glow::ARRAY_BUFFER, offset as i32, bytes),
        gl::BufferSubData(gl::ARRAY_BUFFER, offset as isize, bytes.len() as isize, bytes.as_ptr().cast());
    fn bind_program(glow, program: Self::Program) =
        glow.use_program(Some(program)),
        gl::UseProgram(program);
    fn draw_range(glow, first: i32, count: i32) =
        glow.draw_arrays(glow::TRIANGLES, first, count),
        gl::DrawArrays(gl::TRIANGLES, first, count);
    fn draw_indices(glow, count: i32) =
        glow.draw_elements(glow::TRIANGLES, count, glow::UNSIGNED_SHORT, 0),
        gl::DrawElements(gl::TRIANGLES, count, gl::UNSIGNED_SHORT, ptr::null());
    fn draw_base_vertex(glow, count: i32, offset: i32, base_vertex: i32) =
        glow.draw_elements_base_vertex(glow::TRIANGLES, count, glow::UNSIGNED_SHORT, offset, base_vertex),
        gl::DrawElementsBaseVertex(gl::TRIANGLES, count, gl::UNSIGNED_SHORT, ptr::without_provenance(offset as usize), base_vertex);
    fn draw_base_instance(glow, count: i32, offset: i32, base_vertex: i32, instance_count: i32, base_instance: u32) =
        glow.draw_elements_instanced_base_vertex_base_instance(glow::TRIANGLES, count, glow::UNSIGNED_SHORT, offset, instance_count, base_vertex, base_instance),
        gl::DrawElementsInstancedBaseVertexBaseInstance(
            gl::TRIANGLES, count, gl::UNSIGNED_SHORT, ptr::without_provenance(offset as usize), instance_count, base_vertex, base_instance);
    fn enable_attribute(glow, index: u32) =
        glow.enable_vertex_attrib_array(index),
        gl::EnableVertexAttribArray(index);
    fn set_attribute_divisor(glow, index: u32, divisor: u32) =
        glow.vertex_attrib_divisor(index, divisor),
        gl::VertexAttribDivisor(index, divisor);
    /// Applies to the bound array if `array` is `None`.
    fn set_binding_divisor(glow, array: Option<Self::VertexArray>, binding: u32, divisor: u32) =
        match array {
            Some(_) => unreachable!("glow does not have the function"),
            None => glow.vertex_binding_divisor(binding, divisor),
        },
        match array {
            Some(array) => gl::VertexArrayBindingDivisor(array, binding, divisor),
            None => gl::VertexBindingDivisor(binding, divisor),
        };
    fn set_pointer(glow, index: u32, format: Format, stride: i32) =
        glow.vertex_attrib_pointer_f32(index, format.0, format.1, format.2, stride, format.3 as i32),
        gl::VertexAttribPointer(index, format.0, format.1, format.2.into(), stride, ptr::without_provenance(format.3 as usize));
    fn attach_separate(glow, binding: u32, buffer: Self::Buffer, stride: i32) =
        glow.bind_vertex_buffer(binding, Some(buffer), 0, stride),
        gl::BindVertexBuffer(binding, buffer, 0, stride);
    fn attach_direct(glow, array: Self::VertexArray, binding: u32, buffer: Self::Buffer, stride: i32) =
        glow.vertex_array_vertex_buffer(array, binding, Some(buffer), 0, stride),
        gl::VertexArrayVertexBuffer(array, binding, buffer, 0, stride);
    fn specify_separate(glow, index: u32, format: Format, binding: Option<u32>) =
        {
            glow.enable_vertex_attrib_array(index);
            glow.vertex_attrib_format_f32(index, format.0, format.1, format.2, format.3);
            binding.inspect(|&binding| glow.vertex_attrib_binding(index, binding));
        },
        {
            gl::EnableVertexAttribArray(index);
            gl::VertexAttribFormat(index, format.0, format.1, format.2.into(), format.3);
            binding.inspect(|&binding| gl::VertexAttribBinding(index, binding));
        };
    fn specify_direct(glow, array: Self::VertexArray, index: u32, format: Format, binding: Option<u32>) =
        {
            glow.enable_vertex_array_attrib(array, index);
            glow.vertex_array_attrib_format_f32(array, index, format.0, format.1, format.2, format.3);
            binding.inspect(|&binding| glow.vertex_array_attrib_binding_f32(array, index, binding));
        },
        {
            gl::EnableVertexArrayAttrib(array, index);
            gl::VertexArrayAttribFormat(array, index, format.0, format.1, format.2.into(), format.3);
            binding.inspect(|&binding| gl::VertexArrayAttribBinding(array, index, binding));
        };
    /// Makes the queries that any check requires, and compares nothing.
    fn query_inputs(glow, program: Self::Program) =
        {
            black_box(glow.get_program_link_status(program));
            for index in 0..glow.get_active_attributes(program) {
                let input = glow.get_active_attribute(program, index).unwrap();
                black_box(glow.get_attrib_location(program, &input.name));
                query_component(program.0.get(), index);
            }
        },
        {
            let get = |parameter| read_output(|value| gl::GetProgramiv(program, parameter, value));
            black_box(get(gl::LINK_STATUS));
            let mut name = vec![0; get(gl::ACTIVE_ATTRIBUTE_MAX_LENGTH) as usize];
            for index in 0..get(gl::ACTIVE_ATTRIBUTES) as u32 {
                let (mut size, mut gl_type) = (0, 0);
                gl::GetActiveAttrib(program, index, name.len() as i32, ptr::null_mut(), &mut size, &mut gl_type, name.as_mut_ptr());
                black_box(gl::GetAttribLocation(program, name.as_ptr()));
                query_component(program, index);
            }
        };
}
