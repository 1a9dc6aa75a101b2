//! Program reflection through native functions, which glow and `gl` share.

use alloc::string::String;
use alloc::vec;
use core::ffi::{CStr, c_char};
use core::mem::MaybeUninit;
use core::ptr::null_mut;

use super::native::{NativeGl, read_output};
use super::{ActiveInput, Backend, enums, has_support};
use crate::context::NEVER;

/// An identifier has at most 1024 characters, so a name that GL truncates to this matches no field.
type NameBuffer = MaybeUninit<[c_char; 4096]>;

/// `glGetActiveAttrib` or `glGetTransformFeedbackVarying`.
type VariableQuery =
    unsafe fn(NativeGl, u32, u32, i32, *mut i32, *mut i32, *mut u32, *mut c_char) -> Option<()>;

fn supports_resource_queries(gl: &impl Backend) -> bool {
    has_support(gl, [43, 31, NEVER], &["GL_ARB_program_interface_query"])
}

/// Returns `true` if shaders can have the layout qualifiers `component` and `xfb_offset`.
pub(crate) fn supports_enhanced_layouts(gl: &impl Backend) -> bool {
    has_support(gl, [44, NEVER, NEVER], &["GL_ARB_enhanced_layouts"])
}

/// Every method has the contract of [`Backend`]'s methods.
#[allow(clippy::missing_safety_doc)]
impl NativeGl {
    /// `glGetProgramResourceiv`, for one property. Returns `None` if it is unavailable.
    pub unsafe fn get_resource_property(
        self,
        gl: &impl Backend,
        program: u32,
        (interface, index): (u32, u32),
        property: u32,
    ) -> Option<i32> {
        let mut value = 0;
        supports_resource_queries(gl).then_some(())?;
        // SAFETY: guaranteed by the caller, and `value` has capacity for the one result.
        unsafe {
            self.get_program_resource(
                program,
                interface,
                index,
                1,
                &property,
                1,
                null_mut(),
                &mut value,
            )?
        };
        Some(value)
    }

    /// Implements [`Backend::active_inputs`].
    pub unsafe fn visit_inputs(
        self,
        gl: &impl Backend,
        program: u32,
        visit: &mut dyn FnMut(ActiveInput<'_>),
    ) {
        // SAFETY: guaranteed by the caller.
        unsafe {
            let mut buffer = NameBuffer::uninit();
            let supports_component_qualifier = supports_enhanced_layouts(gl);
            for index in 0..self.get_program_integer(program, enums::ACTIVE_ATTRIBUTES) as u32 {
                let (c_name, gl_type, size) = self
                    .read_variable(Self::get_active_attrib, (program, index), &mut buffer)
                    .unwrap_or_default();
                let name = c_name.to_str().unwrap_or_default();
                let mut input = ActiveInput { name, gl_type, size, location: None };
                if !name.starts_with("gl_") {
                    let get_property = |property| {
                        self.get_resource_property(
                            gl,
                            program,
                            (enums::PROGRAM_INPUT, index),
                            property,
                        )
                    };
                    input.location = self
                        .get_attrib_location(program, c_name.as_ptr())
                        .and_then(|location| location.try_into().ok());
                    // SPIR-V inputs cannot be found by name, so its built-ins cannot be identified.
                    if input.location.is_none()
                        && let Some(location) = get_property(enums::LOCATION)
                    {
                        visit(ActiveInput { name: "gl_", ..input });
                        let Ok(location) = location.try_into() else { continue };
                        input.location = Some(location);
                    }
                    // An attribute starts at component 0, so no field can match such an input.
                    if supports_component_qualifier
                        && get_property(enums::LOCATION_COMPONENT) > Some(0)
                    {
                        input.location = None;
                    }
                }
                visit(input);
            }
        }
    }

    /// Implements [`FeedbackBackend::get_feedback_output`](super::FeedbackBackend::get_feedback_output).
    pub unsafe fn get_feedback_output(
        self,
        program: u32,
        index: u32,
    ) -> Option<(String, u32, i32)> {
        // SAFETY: guaranteed by the caller.
        unsafe {
            let mut buffer = NameBuffer::uninit();
            let (name, gl_type, size) =
                self.read_variable(Self::get_feedback_varying, (program, index), &mut buffer)?;
            Some((name.to_string_lossy().into(), gl_type, size))
        }
    }

    /// Returns the name, the type and the array length that `query` reports for a variable.
    #[inline]
    unsafe fn read_variable(
        self,
        query: VariableQuery,
        (program, index): (u32, u32),
        buffer: &mut NameBuffer,
    ) -> Option<(&CStr, u32, i32)> {
        let (capacity, mut size, mut gl_type) = (size_of::<NameBuffer>() as i32, 0, 0);
        let name = buffer.as_mut_ptr().cast::<c_char>();
        // SAFETY: guaranteed by the caller. GL writes nothing, or a C string of at most `capacity`
        // bytes, including its NUL.
        unsafe {
            name.write(0);
            query(self, program, index, capacity, null_mut(), &mut size, &mut gl_type, name)?;
            Some((CStr::from_ptr(name), gl_type, size))
        }
    }

    /// Implements [`Backend::lacks_vertex_stage`].
    pub unsafe fn lacks_vertex_stage(self, gl: &impl Backend, program: u32) -> bool {
        // SAFETY: guaranteed by the caller, and `shaders` has capacity for `shader_count` names.
        unsafe {
            // The inputs of the first stage include built-ins, and can be queried after the shaders
            // are detached.
            let count_inputs = |count| {
                self.get_program_interface(
                    program,
                    enums::PROGRAM_INPUT,
                    enums::ACTIVE_RESOURCES,
                    count,
                )
            };
            if supports_resource_queries(gl) && read_output(count_inputs) > 0 {
                return self.get_resource_property(
                    gl,
                    program,
                    (enums::PROGRAM_INPUT, 0),
                    enums::REFERENCED_BY_VERTEX_SHADER,
                ) == Some(0);
            }
            let shader_count = self.get_program_integer(program, enums::ATTACHED_SHADERS);
            let mut shaders = vec![0; shader_count.unsigned_abs() as usize];
            self.get_attached_shaders(program, shader_count, null_mut(), shaders.as_mut_ptr());
            let get_stage = |&shader| {
                read_output(|stage| self.get_shader(shader, enums::SHADER_TYPE, stage)) as u32
            };
            shader_count > 0
                && shaders.iter().map(get_stage).all(|stage| stage != enums::VERTEX_SHADER)
        }
    }
}
