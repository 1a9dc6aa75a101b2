//! Draw passes, against the best hand-written calls for the same buffers.

use std::hint::black_box;

use vertex_runtime::VertexBuffer;
use vertex_runtime::glow::{self, TRIANGLES};

use crate::baseline;
use crate::bindings::Bindings;
use crate::case::Case;
use crate::ratio::{Harness, compare_times};
use crate::scene::Scene;
use crate::vertex_types::{Four, Instance, Instanced};

/// Measures a frame that binds `program`, `array` and `indices`, and runs `draw`.
fn measure_baseline<B: Bindings>(
    case: &Case<'_, B>,
    (program, array, indices): (B::Program, B::VertexArray, B::Buffer),
    draw: impl FnOnce(),
) -> std::time::Duration {
    case.measure_frame(|| unsafe {
        case.gl.bind_program(program);
        case.gl.bind_array(Some(array));
        case.gl.bind_target(glow::ELEMENT_ARRAY_BUFFER, Some(indices));
        draw();
        case.gl.bind_array(None);
    })
}

/// Measures a frame in which `$pass` runs `$draw`.
macro_rules! measure_pass {
    ($case:expr, $array:expr, $program:expr, |$pass:ident| $draw:expr) => {
        || {
            $case.measure_frame(|| {
                let mut $pass = $array.begin_pass($case.gl, $program).unwrap();
                $draw
            })
        }
    };
}
pub(crate) use measure_pass;

pub fn compare_single_draws<B: Bindings, const PATH: usize>(
    harness: &mut Harness,
    case: &Case<'_, B>,
    scene: &Scene,
) {
    let (gl, get_name) = (case.gl, |group| format!("{group}/{}/{}", case.label, scene.label));
    let (meshes, arguments) = black_box((scene.upload_shared(case), scene.get_draw_arguments()));
    let (vertex_buffer, index_buffer) = (meshes[0].0.name(), meshes[0].1.name());
    unsafe {
        let (mut array, program) = case.create_array::<Four>(vertex_buffer);
        let objects @ (_, name, _) =
            (program, baseline::create_array::<Four, B, PATH>(gl, vertex_buffer), index_buffer);
        compare_times(
            harness,
            &get_name("draw_elements_shared"),
            measure_pass!(case, array, program, |pass| for &(vertices, indices) in &meshes {
                pass.draw_elements(TRIANGLES, vertices, indices).unwrap();
            }),
            || {
                measure_baseline(case, objects, || {
                    arguments
                        .iter()
                        .for_each(|&[count, offset, base]| gl.draw_base_vertex(count, offset, base))
                })
            },
        );
        let ranges: Vec<_> = scene
            .ranges
            .iter()
            .map(|(range, _)| (range.start as i32, range.len() as i32))
            .collect();
        compare_times(
            harness,
            &get_name("draw_arrays_shared"),
            measure_pass!(case, array, program, |pass| for &(vertices, _) in &meshes {
                pass.draw_arrays(TRIANGLES, vertices).unwrap();
            }),
            || {
                measure_baseline(case, objects, || {
                    ranges.iter().for_each(|&(first, count)| gl.draw_range(first, count))
                })
            },
        );

        let separate_meshes = black_box(scene.upload_separate(case));
        let names: Vec<_> = separate_meshes
            .iter()
            .map(|(vertices, indices)| (vertices.name(), indices.name(), indices.len() as i32))
            .collect();
        compare_times(
            harness,
            &get_name("draw_elements_separate"),
            measure_pass!(
                case,
                array,
                program,
                |pass| for &(vertices, indices) in &separate_meshes {
                    pass.draw_elements(TRIANGLES, vertices, indices).unwrap();
                }
            ),
            || {
                measure_baseline(case, objects, || {
                    for &(vertices, indices, count) in &names {
                        baseline::attach_buffer::<Four, B, PATH>(gl, name, vertices);
                        gl.bind_target(glow::ELEMENT_ARRAY_BUFFER, Some(indices));
                        gl.draw_indices(count);
                    }
                })
            },
        );

        // The baseline reads its instances from the vertex buffer, and so does the pass.
        let instances =
            VertexBuffer::<Instance, _>::from_raw_parts(vertex_buffer, 0, scene.vertices.len());
        let draws: Vec<_> = black_box(
            meshes
                .iter()
                .enumerate()
                .map(|(index, &(vertices, indices))| {
                    ((vertices, instances.slice(index..index + 2).unwrap()), indices)
                })
                .collect(),
        );
        let (mut array, program) = case.create_array::<Instanced>(vertex_buffer);
        let objects = (
            program,
            baseline::create_array::<Instanced, B, PATH>(gl, vertex_buffer),
            index_buffer,
        );
        compare_times(
            harness,
            &get_name("draw_elements_instanced"),
            measure_pass!(case, array, program, |pass| for &(buffers, indices) in &draws {
                pass.draw_elements(TRIANGLES, buffers, indices).unwrap();
            }),
            || {
                measure_baseline(case, objects, || {
                    (0..).zip(&arguments).for_each(|(index, &[count, offset, base])| {
                        gl.draw_base_instance(count, offset, base, 2, index)
                    })
                })
            },
        );
    }
}

pub fn compare_multi_draws<B: Bindings, const PATH: usize>(
    harness: &mut Harness,
    case: &Case<'_, B>,
    scene: &Scene,
) {
    let (gl, get_name) = (case.gl, |group| format!("{group}/{}/{}", case.label, scene.label));
    let (meshes, arguments) = black_box((scene.upload_shared(case), scene.get_draw_arguments()));
    let [counts, offsets, base_vertices] =
        [0, 1, 2].map(|index| Vec::from_iter(arguments.iter().map(|values| values[index])));
    let offsets: Vec<_> =
        offsets.into_iter().map(|offset| std::ptr::without_provenance(offset as usize)).collect();
    unsafe {
        let (mut array, program) = case.create_array::<Four>(meshes[0].0.name());
        let objects = (
            program,
            baseline::create_array::<Four, B, PATH>(gl, meshes[0].0.name()),
            meshes[0].1.name(),
        );
        let mut draw_pass = measure_pass!(case, array, program, |pass| pass
            .multi_draw_elements(TRIANGLES, meshes.iter().copied())
            .unwrap());
        compare_times(harness, &get_name("multi_draw_over_loop"), &mut draw_pass, || {
            measure_baseline(case, objects, || {
                arguments
                    .iter()
                    .for_each(|&[count, offset, base]| gl.draw_base_vertex(count, offset, base))
            })
        });
        // One call with arrays that are already filled is the driver's share of the time.
        compare_times(harness, &get_name("multi_draw_over_one_call"), &mut draw_pass, || {
            measure_baseline(case, objects, || {
                vertex_runtime::gl::MultiDrawElementsBaseVertex(
                    TRIANGLES,
                    counts.as_ptr(),
                    glow::UNSIGNED_SHORT,
                    offsets.as_ptr(),
                    counts.len() as i32,
                    base_vertices.as_ptr(),
                )
            })
        });
    }
}
