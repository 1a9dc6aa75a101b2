//! Program and buffer creation. Every function requires `gl` to be current.
#![allow(
    clippy::missing_safety_doc,
    reason = "the module documentation has the safety requirement"
)]

use vertex_runtime::glow::{self, HasContext};

/// Compiles and links a program from the `vertex` and `fragment` sources.
pub unsafe fn create_program(
    gl: &glow::Context,
    vertex: &str,
    fragment: &str,
) -> Result<glow::Program, String> {
    // SAFETY: the caller guarantees that `gl` is current.
    unsafe { link_program(gl, create_unlinked_program(gl, vertex, fragment)?) }
}

/// Creates a program and attaches the compiled `vertex` and `fragment` shaders, without linking.
pub unsafe fn create_unlinked_program(
    gl: &glow::Context,
    vertex: &str,
    fragment: &str,
) -> Result<glow::Program, String> {
    // SAFETY: the caller guarantees that `gl` is current.
    unsafe {
        let program = gl.create_program()?;
        for (stage, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
            let shader = gl.create_shader(stage)?;
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            if !gl.get_shader_compile_status(shader) {
                return Err(format!("{}\n{source}", gl.get_shader_info_log(shader)));
            }
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
        }
        Ok(program)
    }
}

/// Links `program` and returns it, or the info log on failure.
pub unsafe fn link_program(
    gl: &glow::Context,
    program: glow::Program,
) -> Result<glow::Program, String> {
    // SAFETY: the caller guarantees that `gl` is current.
    unsafe {
        gl.link_program(program);
        if gl.get_program_link_status(program) {
            Ok(program)
        } else {
            Err(gl.get_program_info_log(program))
        }
    }
}

/// Creates a buffer that contains `data`. Leaves `GL_ARRAY_BUFFER` unbound.
pub unsafe fn create_buffer<T: bytemuck::NoUninit>(
    gl: &glow::Context,
    data: &[T],
) -> Result<glow::Buffer, String> {
    // SAFETY: the caller guarantees that `gl` is current.
    unsafe {
        let buffer = gl.create_buffer()?;
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(data), glow::STATIC_DRAW);
        gl.bind_buffer(glow::ARRAY_BUFFER, None);
        Ok(buffer)
    }
}
