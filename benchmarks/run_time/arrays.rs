//! The calls of `VertexArray`, against hand-written ones.

use std::hint::black_box;
use std::time::Duration;

use vertex_runtime::glow::HasContext;

use crate::bindings::Bindings;
use crate::case::Case;
use crate::ratio::{Harness, compare_times, measure_time};
use crate::vertex_types::VertexCase;
use crate::{baseline, objects};

const MESH_COUNT: usize = 2000;

/// The number of vertex arrays that one batch creates.
const BATCH_LEN: usize = 200;

/// Measures `create` for each of `inputs`, and then deletes the results.
fn measure_creation<I: Copy, T>(
    inputs: &[I],
    create: impl Fn(I) -> T,
    delete: impl Fn(T),
) -> Duration {
    // The size is the same for every `T`, since it affects where the driver's allocations are.
    let mut arrays = Vec::with_capacity((1 << 20) / size_of::<T>());
    let time =
        measure_time(|| arrays.extend(inputs[..BATCH_LEN].iter().map(|&input| create(input))));
    black_box(arrays).into_iter().for_each(delete);
    time
}

pub fn compare_arrays<V: VertexCase, B: Bindings, const PATH: usize>(
    harness: &mut Harness,
    case: &Case<'_, B>,
) {
    let (&Case { glow, gl, setup, .. }, data) = (case, vec![0_u8; 3 * V::STRIDE as usize]);
    let get_name = |group| format!("{group}/{}/{}", case.label, V::NAME);
    unsafe {
        let buffers: Vec<_> = (0..MESH_COUNT)
            .map(|_| B::convert_buffer(objects::create_buffer(glow, &data).unwrap()))
            .collect();
        // A renderer stores its views, so their offsets and lengths are not constants.
        let views: Vec<_> =
            black_box(buffers.iter().map(|&buffer| V::create_views(buffer)).collect());
        let (mut array, program) = case.create_array::<V>(buffers[0]);
        let name = array.name().unwrap();
        array.bind(gl);
        compare_times(
            harness,
            &get_name("attach_bound"),
            || {
                measure_time(|| {
                    views.iter().for_each(|&views| array.attach_bound(gl, views).unwrap())
                })
            },
            || {
                measure_time(|| {
                    buffers
                        .iter()
                        .for_each(|&buffer| baseline::attach_buffer::<V, B, PATH>(gl, name, buffer))
                })
            },
        );
        array.unbind(gl);

        let delete_name = |name| glow.delete_vertex_array(B::convert_array_to_glow(name));
        let create_name = |buffer| baseline::create_array::<V, B, PATH>(gl, buffer);
        compare_times(
            harness,
            &get_name("duplicate"),
            || {
                measure_creation(
                    &views,
                    |views| array.duplicate(gl, views).unwrap(),
                    |array| array.delete(gl),
                )
            },
            || measure_creation(&buffers, create_name, delete_name),
        );
        let query_and_create = |buffer| {
            gl.query_inputs(program);
            create_name(buffer)
        };
        compare_times(
            harness,
            &get_name("new"),
            || {
                measure_creation(
                    &views,
                    |views| setup.vertex_array(program, views).unwrap(),
                    |array| array.delete(gl),
                )
            },
            || measure_creation(&buffers, query_and_create, delete_name),
        );

        let arrays: Vec<_> =
            views.iter().map(|&views| array.duplicate(gl, views).unwrap()).collect();
        let names: Vec<_> = arrays.iter().map(|array| array.name().unwrap()).collect();
        compare_times(
            harness,
            &get_name("bind"),
            || measure_time(|| arrays.iter().for_each(|array| array.bind(gl))),
            || measure_time(|| names.iter().for_each(|&name| gl.bind_array(Some(name)))),
        );
        arrays.iter().for_each(|array| array.delete(gl));
    }
}
