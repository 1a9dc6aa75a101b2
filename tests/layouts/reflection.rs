//! Reflection results that the specification allows and Mesa does not produce.

use shared::recorder::Recorder;
use vertex_runtime::backend::ActiveInput;
use vertex_runtime::glow::FLOAT_VEC4;
use vertex_runtime::{Error, VertexArray, VertexLayout};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    w: [[[f32; 4]; 2]; 3],
}

/// Matches `Vertex` with `vec4` arrays, each a name, a length and a location. Returns the enabled
/// locations and their relative offsets.
fn match_arrays(arrays: &[(&'static str, i32, u32)]) -> Result<Vec<(u32, u32)>, Error> {
    let mut gl = Recorder::new("4.6");
    let create_input = |&(name, size, location)| ActiveInput {
        name,
        gl_type: FLOAT_VEC4,
        size,
        location: Some(location),
    };
    gl.inputs = arrays.iter().map(create_input).collect();
    // SAFETY: the mock backend has no requirements.
    let _ = unsafe { VertexArray::<Vertex, _, _>::from_program(&gl, "program")? };
    let parse_call = |call: &String| {
        let arguments = call.strip_prefix("glVertexArrayAttribFormat(vao, ")?.strip_suffix(");")?;
        let (location, offset) = arguments.split_once(", 4, GL_FLOAT, GL_FALSE, ")?;
        Some((location.parse().ok()?, offset.parse().ok()?))
    };
    Ok(gl.take_calls().iter().filter_map(parse_call).collect())
}

#[test]
fn matches_array_of_arrays_with_inactive_elements() {
    let expected = |count| Ok(Vec::from_iter((0..count).map(|index| (3 + index, 16 * index))));
    assert_eq!(match_arrays(&[("w[0][0]", 1, 3), ("w[1][0]", 2, 5)]), expected(4));
    assert_eq!(match_arrays(&[("w[0][0]", 1, 3), ("w[2][0]", 1, 7)]), expected(5));

    let error = match_arrays(&[("w[1][0]", 2, 5)]).unwrap_err().to_string();
    assert!(error.ends_with("declare it as an array of one dimension"), "{error}");
    assert_eq!(match_arrays(&[("w[0]", 4, 3)]), expected(4));
}
