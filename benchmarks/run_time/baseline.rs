//! Hand-written vertex specification: the fewest calls, with constant arguments.

use vertex_runtime::{Path, glow};

use crate::bindings::Bindings;
use crate::vertex_types::{VertexCase, get_format};

/// Indexed by a const parameter, so that the baseline selects no path at run time.
pub const PATHS: [Path; 3] = [Path::Direct, Path::Separate, Path::Pointer];

/// Attaches `buffer` to every binding of `array`, which is bound.
#[inline(always)]
pub unsafe fn attach_buffer<V: VertexCase, B: Bindings, const PATH: usize>(
    gl: &B,
    array: B::VertexArray,
    buffer: B::Buffer,
) {
    for binding in 0..V::BUFFER_COUNT {
        unsafe {
            match PATHS[PATH] {
                Path::Direct => gl.attach_direct(array, binding, buffer, V::STRIDE),
                Path::Separate => gl.attach_separate(binding, buffer, V::STRIDE),
                _ => {
                    gl.bind_target(glow::ARRAY_BUFFER, Some(buffer));
                    for field in 0..V::FIELD_COUNT {
                        gl.set_pointer(
                            binding * V::FIELD_COUNT + field,
                            get_format(field),
                            V::STRIDE,
                        );
                    }
                }
            }
        }
    }
}

/// Creates and specifies a vertex array, and restores the bindings. A second buffer is per instance.
#[inline(always)]
pub unsafe fn create_array<V: VertexCase, B: Bindings, const PATH: usize>(
    gl: &B,
    buffer: B::Buffer,
) -> B::VertexArray {
    let path = PATHS[PATH];
    unsafe {
        let array = gl.create_array(path == Path::Direct);
        let needs_binding = path != Path::Direct || V::BUFFER_COUNT > 1 && !B::HAS_DIRECT_DIVISOR;
        let previous_array = needs_binding.then(|| gl.get_bound_array());
        let previous_buffer = (path == Path::Pointer).then(|| gl.get_bound_buffer());
        if needs_binding {
            gl.bind_array(Some(array));
        }
        for index in 0..V::BUFFER_COUNT * V::FIELD_COUNT {
            let binding = Some(index / V::FIELD_COUNT).filter(|&binding| binding != index);
            match path {
                Path::Direct => {
                    gl.specify_direct(array, index, get_format(index % V::FIELD_COUNT), binding)
                }
                Path::Separate => {
                    gl.specify_separate(index, get_format(index % V::FIELD_COUNT), binding)
                }
                _ => {
                    gl.enable_attribute(index);
                    if index >= V::FIELD_COUNT {
                        gl.set_attribute_divisor(index, 1);
                    }
                }
            }
        }
        if V::BUFFER_COUNT > 1 && path != Path::Pointer {
            gl.set_binding_divisor((!needs_binding).then_some(array), 1, 1);
        }
        attach_buffer::<V, B, PATH>(gl, array, buffer);
        previous_buffer.inspect(|&buffer| gl.bind_target(glow::ARRAY_BUFFER, buffer));
        previous_array.inspect(|&array| gl.bind_array(array));
        array
    }
}
