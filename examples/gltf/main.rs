//! A glTF viewer, whose vertex layouts are known only at run time.
//!
//! `cargo run --example gltf -- MODEL`, optionally with `--output model.png`. Without `MODEL` it
//! renders the embedded sample.

pub(crate) mod model;

use std::collections::hash_map::{Entry, HashMap};
use std::path::PathBuf;
use std::process::ExitCode;

use shared::objects;
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{Field, Mode, OwnedLayout, Scalar, Setup, Shape};

use model::{Model, Stream};

const VERTEX_SHADER: &str = "#version 330 core
uniform mat4 to_view;
uniform mat4 to_clip;
layout(location = 0) in vec3 POSITION;
layout(location = 1) in vec3 NORMAL;
layout(location = 2) in vec4 COLOR_0;
out vec3 position, normal, color;
void main() {
    position = (to_view * vec4(POSITION, 1.0)).xyz;
    normal = transpose(inverse(mat3(to_view))) * NORMAL;
    color = COLOR_0.rgb;
    gl_Position = to_clip * vec4(position, 1.0);
}";

const FRAGMENT_SHADER: &str = "#version 330 core
in vec3 position, normal, color;
out vec4 pixel;
void main() {
    // Without a normal, use the face normal. Lines and points have none, which gives NaN.
    vec3 face = cross(normalize(dFdx(position)), normalize(dFdy(position)));
    float facing = abs(normalize(normal == vec3(0.0) ? face : normal).z);
    pixel = vec4(color * (0.25 + 0.75 * (isnan(facing) ? 1.0 : facing)), 1.0);
}";

/// Creates the layout of the attribute `name` from the accessor data in `stream`.
fn create_layout(name: &str, stream: &Stream) -> shared::Result<OwnedLayout> {
    let scalar = Scalar::from_gl_type(stream.component_type).ok_or("unknown component type")?;
    let mode = if stream.is_normalized { Mode::Normalized } else { Mode::Cast };
    let shape = Shape::vector(scalar, stream.components).with_mode(mode);
    Ok(OwnedLayout::new(stream.stride, &[Field::new(name, 0, shape)])?)
}

/// # Safety
///
/// `gl` must be current during this call and during every call of the returned closure.
pub(crate) unsafe fn create_scene(
    gl: &glow::Context,
    model: &Model,
) -> shared::Result<shared::DrawCallback> {
    // SAFETY: the context is current, and `Model` has checked that each draw stays within its data.
    unsafe {
        let program = objects::create_program(gl, VERTEX_SHADER, FRAGMENT_SHADER)?;
        let buffers = model.buffers.iter().map(|bytes| objects::create_buffer(gl, bytes));
        let buffers: Vec<_> = buffers.collect::<Result<_, _>>()?;
        let setup = Setup::new(gl).locations_from(program).constant_inputs(&["NORMAL", "COLOR_0"]);

        // Primitives with equal layouts share a vertex array, and attach their buffers before each
        // draw.
        let mut arrays = HashMap::new();
        let mut draws = Vec::new();
        for primitive in &model.primitives {
            let layouts =
                primitive.attributes.iter().map(|(name, stream)| create_layout(name, stream));
            let input = match arrays.entry(layouts.collect::<shared::Result<Vec<_>>>()?) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    let layouts: Vec<_> = entry.key().iter().map(OwnedLayout::per_vertex).collect();
                    let (_, input) = setup.create(layouts)?;
                    *entry.insert(input)
                }
            };
            draws.push((input, primitive.clone()));
        }
        println!("{} primitive(s) in {} vertex array(s)", draws.len(), arrays.len());

        let (view, to_clip) = model.compute_camera_matrices();
        Ok(Box::new(move |gl| {
            let set_matrix = |name, matrix: glam::Mat4| {
                let location = gl.get_uniform_location(program, name);
                gl.uniform_matrix_4_f32_slice(location.as_ref(), false, matrix.as_ref());
            };
            gl.enable(glow::DEPTH_TEST);
            gl.use_program(Some(program));
            set_matrix("to_clip", to_clip);
            for (input, primitive) in &draws {
                set_matrix("to_view", view * primitive.transform);
                // The constant values of `NORMAL` and `COLOR_0` for meshes without these
                // attributes.
                gl.vertex_attrib_3_f32(1, 0.0, 0.0, 0.0);
                gl.vertex_attrib_4_f32(2, 0.8, 0.8, 0.8, 1.0);
                input.bind(gl);
                for (index, (_, stream)) in primitive.attributes.iter().enumerate() {
                    let buffer = buffers[stream.buffer];
                    input.attach_bound(gl, index, buffer, stream.offset)?;
                }
                match &primitive.indices {
                    Some(Stream { buffer, offset, count, component_type, .. }) => {
                        gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(buffers[*buffer]));
                        gl.draw_elements(
                            primitive.mode,
                            *count as i32,
                            *component_type,
                            *offset as i32,
                        );
                    }
                    None => gl.draw_arrays(primitive.mode, 0, primitive.vertex_count as i32),
                }
            }
            Ok(())
        }))
    }
}

fn main() -> ExitCode {
    let path =
        clap::arg!([MODEL] "A .gltf or .glb file").value_parser(clap::value_parser!(PathBuf));
    let arguments = shared::create_command("gltf").arg(path).get_matches();
    match Model::load(arguments.get_one::<PathBuf>("MODEL").map(PathBuf::as_path)) {
        Ok(model) => {
            // SAFETY: `run_example_with` makes the context current.
            shared::run_example_with("gltf", &arguments, &|gl| unsafe { create_scene(gl, &model) })
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
