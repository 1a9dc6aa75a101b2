//! Uploads, writes, the scan for the largest index, and streaming.

use std::hint::black_box;

use vertex_runtime::glow::{ARRAY_BUFFER, STREAM_DRAW, TRIANGLES};
use vertex_runtime::{IndexBuffer, IndexType, VertexBuffer};

use crate::bindings::Bindings;
use crate::case::Case;
use crate::draws::measure_pass;
use crate::ratio::{Harness, compare_times, measure_time};
use crate::scene::Scene;
use crate::vertex_types::Four;

/// Measures enough repetitions of `work` on `size` bytes to exceed the timer's resolution.
fn measure_repeated(size: usize, mut work: impl FnMut()) -> std::time::Duration {
    measure_time(|| (0..((1 << 20) / size).max(1)).for_each(|_| work()))
}

pub fn compare_writes<B: Bindings>(harness: &mut Harness, case: &Case<'_, B>) {
    let (gl, buffer) = (case.gl, case.create_buffer());
    for size in [1 << 10, 64 << 10, 16 << 20] {
        let (data, get_name) =
            (vec![[1_f32; 4]; size / 16], |group| format!("{group}/{}/{}KiB", B::NAME, size >> 10));
        unsafe {
            compare_times(
                harness,
                &get_name("upload"),
                || {
                    measure_repeated(size, || {
                        _ = black_box(
                            VertexBuffer::upload(gl, buffer, black_box(&data), STREAM_DRAW)
                                .unwrap(),
                        )
                    })
                },
                || {
                    measure_repeated(size, || {
                        gl.bind_target(ARRAY_BUFFER, Some(buffer));
                        gl.upload_bytes(bytemuck::cast_slice(black_box(&data)));
                    })
                },
            );
            let view = VertexBuffer::upload(gl, buffer, &data, STREAM_DRAW).unwrap();
            compare_times(
                harness,
                &get_name("write_vertices"),
                || {
                    measure_repeated(size, || {
                        _ = black_box(&view).write_vertices(gl, black_box(&data)).unwrap()
                    })
                },
                || {
                    measure_repeated(size, || {
                        gl.bind_target(ARRAY_BUFFER, Some(*black_box(&buffer)));
                        gl.write_bytes(0, bytemuck::cast_slice(black_box(&data)));
                    })
                },
            );
        }
    }
}

/// Compares the scan alone with the whole `IndexBuffer::upload`, which includes it.
pub fn compare_index_scan<I: IndexType + From<u8>, B: Bindings>(
    harness: &mut Harness,
    case: &Case<'_, B>,
) {
    let (gl, buffer) = (case.gl, case.create_buffer());
    for len in [3000, 30_000, 3_000_000] {
        let data: Vec<_> = (0..len).map(|index| I::from((index % 251) as u8)).collect();
        unsafe {
            let view = IndexBuffer::upload(gl, buffer, &data, STREAM_DRAW).unwrap();
            compare_times(
                harness,
                &format!("index_scan/{}/{len}", std::any::type_name::<I>()),
                || {
                    measure_repeated(len, || {
                        _ = black_box(view.with_exact_bound(black_box(&data)).unwrap())
                    })
                },
                || {
                    measure_repeated(len, || {
                        _ = black_box(
                            IndexBuffer::upload(gl, buffer, black_box(&data), STREAM_DRAW).unwrap(),
                        )
                    })
                },
            );
        }
    }
}

/// Draws hundreds of small indexed batches per frame, as a UI does.
pub fn compare_streaming<B: Bindings>(harness: &mut Harness, case: &Case<'_, B>) {
    let (gl, scene, [vertex_buffer, index_buffer]) =
        (case.gl, Scene::new(300, 40), [(); 2].map(|()| case.create_buffer()));
    let batches: Vec<_> = scene
        .ranges
        .iter()
        .cloned()
        .map(|(vertices, indices)| (&scene.vertices[vertices], &scene.indices[indices]))
        .collect();
    let [(mut first_array, first_program), (mut second_array, second_program)] =
        [(); 2].map(|()| case.create_array::<Four>(scene.upload_shared(case)[0].0.name()));
    unsafe {
        compare_times(
            harness,
            &format!("stream_writes_over_uploads/{}", case.label),
            measure_pass!(case, first_array, first_program, |pass| {
                let vertex_pool = VertexBuffer::<Four, _>::allocate_storage(
                    gl,
                    vertex_buffer,
                    scene.vertices.len(),
                    STREAM_DRAW,
                )
                .unwrap();
                let index_pool = IndexBuffer::allocate_storage(
                    gl,
                    index_buffer,
                    scene.indices.len(),
                    STREAM_DRAW,
                )
                .unwrap();
                for (&(vertices, indices), (vertex_range, index_range)) in
                    batches.iter().zip(&scene.ranges)
                {
                    let vertices = vertex_pool
                        .slice(vertex_range.start..)
                        .unwrap()
                        .write_vertices(gl, vertices)
                        .unwrap();
                    let indices = index_pool
                        .slice(index_range.start..)
                        .unwrap()
                        .write_indices(gl, indices)
                        .unwrap();
                    pass.draw_elements(TRIANGLES, vertices, indices).unwrap();
                }
            }),
            measure_pass!(case, second_array, second_program, |pass| for &(vertices, indices) in
                &batches
            {
                let vertices =
                    VertexBuffer::upload(gl, vertex_buffer, vertices, STREAM_DRAW).unwrap();
                let indices = IndexBuffer::upload(gl, index_buffer, indices, STREAM_DRAW).unwrap();
                pass.draw_elements(TRIANGLES, vertices, indices).unwrap();
            }),
        );
    }
}
