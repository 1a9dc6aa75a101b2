//! Seeded random sequences of uploads, writes and draws in two live passes, compared with a model.

use std::ops::Range;

use fastrand::Rng;
use vertex_runtime::glow::{self, POINTS};
use vertex_runtime::{DrawPass, IndexBuffer, IndexType, VertexBuffer};

use super::canvas::{CANVAS_SIZE, Pixels};
use super::draws::{INSTANCED_INPUTS, Instance, Point};
use super::fixture::{Fixture, TestBackend};

const BUFFER_LEN: usize = 12;

/// A GL buffer and the CPU's copy of it.
struct Storage<T, N> {
    view: VertexBuffer<T, N>,
    data: Vec<T>,
}

/// The properties of an array and its program that determine the expected pixels.
#[derive(Clone, Copy)]
struct ArrayModel {
    divisor: u32,
    reads_ids: bool,
}

/// One draw: an index into the storages and an element range, for vertices and for instances.
struct Draw {
    vertices: (usize, Range<usize>),
    instances: (usize, Range<usize>),
    indices: Vec<u8>,
}

struct Model<'a, B: TestBackend> {
    fixture: &'a Fixture<'a, B>,
    rng: Rng,
    vertices: [Storage<Point, B::Buffer>; 2],
    instances: [Storage<Instance, B::Buffer>; 2],
    index_buffers: [B::Buffer; 2],
}

/// Generates elements that each have a coordinate and a nonzero value.
fn generate_elements<T: bytemuck::Pod>(rng: &mut Rng, len: usize) -> Vec<T> {
    let generate_element =
        |_| bytemuck::cast([rng.usize(..CANVAS_SIZE) as f32, rng.u8(1..).into()]);
    (0..len).map(generate_element).collect()
}

fn generate_range(rng: &mut Rng, len: usize) -> Range<usize> {
    let start = rng.usize(..=BUFFER_LEN - len);
    start..start + len
}

impl<T: bytemuck::Pod + vertex_runtime::VertexLayout, N: Copy> Storage<T, N> {
    fn new<B: TestBackend<Buffer = N>>(fixture: &Fixture<'_, B>, rng: &mut Rng) -> Self {
        let data = generate_elements(rng, BUFFER_LEN);
        Self { view: fixture.upload_typed(&data), data }
    }

    fn modify_elements<B: TestBackend<Buffer = N>>(&mut self, gl: &B, rng: &mut Rng) {
        if rng.bool() {
            self.data = generate_elements(rng, BUFFER_LEN);
            self.view = unsafe {
                VertexBuffer::upload(gl, self.view.name(), &self.data, glow::DYNAMIC_DRAW).unwrap()
            };
        } else {
            let len = rng.usize(..6);
            let (range, data) = (generate_range(rng, len), generate_elements::<T>(rng, len));
            let _ = unsafe {
                self.view.slice(range.start..).unwrap().write_vertices(gl, &data).unwrap()
            };
            self.data[range].copy_from_slice(&data);
        }
    }
}

impl<B: TestBackend> Model<'_, B> {
    fn generate_draw(&mut self, array: ArrayModel) -> Draw {
        let rng = &mut self.rng;
        let vertex_count = rng.usize(..5);
        let instance_len = if array.divisor == 0 {
            vertex_count
        } else {
            rng.choice([0, 1, 1, 1, 1, 2, 3]).unwrap()
        };
        // Most draws share their buffers, so that they can be batched.
        let mut select_range = |len| (usize::from(rng.u8(..6) == 0), generate_range(rng, len));
        let (vertices, mut instances) = (select_range(vertex_count), select_range(instance_len));
        if rng.bool() {
            instances.1 = if array.divisor == 0 { vertices.1.clone() } else { 0..instance_len };
        }
        let index_limit = vertex_count as u8 + u8::from(vertex_count == 0 || rng.u8(..12) == 0);
        Draw {
            vertices,
            instances,
            indices: (0..rng.usize(..5)).map(|_| rng.u8(..index_limit)).collect(),
        }
    }

    /// Adds the pixels of `draw` to `pixels`. Returns `false` if an index is out of range.
    fn rasterize_draw(
        &self,
        array: ArrayModel,
        draw: &Draw,
        is_indexed: bool,
        pixels: &mut Pixels,
    ) -> bool {
        let vertices = &self.vertices[draw.vertices.0].data[draw.vertices.1.clone()];
        let instances = &self.instances[draw.instances.0].data[draw.instances.1.clone()];
        let indices =
            if is_indexed { draw.indices.clone() } else { (0..vertices.len() as u8).collect() };
        if indices.iter().any(|&index| usize::from(index) >= vertices.len()) {
            return false;
        }
        let divisor = array.divisor as usize;
        for instance_id in 0..if divisor == 0 { 1 } else { instances.len() * divisor } {
            for &vertex_id in &indices {
                let Point { column, value } = vertices[usize::from(vertex_id)];
                let Instance { row, addend } =
                    instances[instance_id.checked_div(divisor).unwrap_or(vertex_id.into())];
                let ids = if array.reads_ids { [vertex_id, instance_id as u8] } else { [0; 2] };
                pixels.insert(
                    (row as usize, column as usize),
                    [value as u8, addend as u8, ids[0], ids[1]],
                );
            }
        }
        true
    }

    fn run_draws<I: IndexType + From<u8>>(
        &mut self,
        pass: &mut DrawPass<'_, (Point, Instance), B>,
        array: ArrayModel,
    ) {
        let (gl, is_indexed, is_multi_draw) = (self.fixture.gl, self.rng.bool(), self.rng.bool());
        let draws: Vec<_> = (0..self.rng.usize(1..8)).map(|_| self.generate_draw(array)).collect();
        let mut expected = Pixels::new();
        let is_valid =
            draws.iter().all(|draw| self.rasterize_draw(array, draw, is_indexed, &mut expected));

        let mut buffers = draws.iter().map(|draw| {
            let vertices = self.vertices[draw.vertices.0].view.slice(draw.vertices.1.clone());
            (
                vertices.unwrap(),
                self.instances[draw.instances.0].view.slice(draw.instances.1.clone()).unwrap(),
            )
        });
        let result = unsafe {
            if is_indexed {
                let pools = self.index_buffers.map(|name| {
                    IndexBuffer::<I, _>::allocate_storage(gl, name, 40, glow::DYNAMIC_DRAW).unwrap()
                });
                let write_indices = |(index, draw): (usize, &Draw)| {
                    let data: Vec<_> = draw.indices.iter().copied().map(I::from).collect();
                    pools[usize::from(self.rng.u8(..6) == 0)]
                        .slice(5 * index..)
                        .unwrap()
                        .write_indices(gl, &data)
                        .unwrap()
                };
                let mut arguments = buffers.zip(draws.iter().enumerate().map(write_indices));
                if is_multi_draw {
                    pass.multi_draw_elements(POINTS, Vec::from_iter(arguments))
                } else {
                    arguments.try_for_each(|(buffers, indices)| {
                        pass.draw_elements(POINTS, buffers, indices)
                    })
                }
            } else if is_multi_draw {
                pass.multi_draw_arrays(POINTS, buffers)
            } else {
                buffers.try_for_each(|buffers| pass.draw_arrays(POINTS, buffers))
            }
        };
        assert_eq!(
            (result.is_ok(), self.fixture.take_pixels()),
            (is_valid, expected),
            "{result:?}, indexed: {is_indexed}, multi-draw: {is_multi_draw}"
        );
    }
}

pub(crate) fn random_draw_sequences_match_model<B: TestBackend>(fixture: &Fixture<'_, B>) {
    fixture.bind_canvas();
    for seed in 0..16 {
        println!("seed {seed}");
        let (mut rng, gl) = (Rng::with_seed(seed), fixture.gl);
        let (vertices, instances) = (
            [(); 2].map(|()| Storage::new(fixture, &mut rng)),
            [(); 2].map(|()| Storage::new(fixture, &mut rng)),
        );
        let (initial_vertices, initial_instances) = (vertices[0].view, instances[0].view);
        let host = fixture.bind_host_array();
        let [mut first_array, mut second_array, mut interrupting_array] =
            [0, 1, 2].map(|rotation| {
                let divisor = if fixture.supports_instancing() {
                    rng.choice([0, 0, 1, 1, 2]).unwrap()
                } else {
                    0
                };
                let model = ArrayModel {
                    divisor,
                    reads_ids: fixture.supports_vertex_id() && rng.u8(..3) == 0,
                };
                let mut inputs = INSTANCED_INPUTS.to_vec();
                inputs.rotate_left(rotation);
                let color = if model.reads_ids {
                    "value, addend, gl_VertexID, gl_InstanceID"
                } else {
                    "value, addend, 0, 0"
                };
                let program =
                    B::convert_program(fixture.get_canvas_program(&inputs, "column, row", color));
                let setup = if rng.u8(..3) == 0 {
                    fixture.create_setup().without_vertex_array_object()
                } else {
                    fixture.create_setup()
                };
                let buffers = (initial_vertices, initial_instances.divisor(divisor));
                (unsafe { setup.vertex_array(program, buffers).unwrap() }, program, model)
            });
        let index_buffers = [(); 2].map(|()| fixture.create_buffer());
        let mut model = Model { fixture, rng, vertices, instances, index_buffers };
        // An emulated array requires the host's VAO, which a pass of another array unbinds.
        let bind_host = || host.inspect(|_| fixture.bind_vertex_array(host));

        for _ in 0..3 {
            bind_host();
            let mut passes =
                Vec::from([&mut first_array, &mut second_array].map(|(array, program, model)| {
                    (unsafe { array.begin_pass(gl, *program).unwrap() }, *model)
                }));
            for _ in 0..12 {
                let (index, pass_count) = (model.rng.usize(..2), passes.len());
                let (pass, array) = &mut passes[index % pass_count];
                match model.rng.u8(..12) {
                    0 | 1 => model.run_draws::<u8>(pass, *array),
                    2 | 3 if fixture.supports_u32_indices() => model.run_draws::<u32>(pass, *array),
                    2..=6 => model.run_draws::<u16>(pass, *array),
                    7 => model.vertices[index].modify_elements(gl, &mut model.rng),
                    8 => model.instances[index].modify_elements(gl, &mut model.rng),
                    9 => unsafe {
                        let buffers = (model.vertices[index].view, model.instances[index].view);
                        interrupting_array.0.attach(gl, buffers).unwrap();
                        interrupting_array.0.attach_indices(gl, model.index_buffers[index]);
                        interrupting_array.0.duplicate(gl, buffers).unwrap().delete(gl);
                    },
                    10 if interrupting_array.0.name().is_some() || host.is_none() => unsafe {
                        interrupting_array.0.bind(gl);
                        if index == 0 {
                            interrupting_array.0.unbind(gl);
                        }
                    },
                    11 if pass_count == 2 => drop(passes.remove(index)),
                    _ => {}
                }
            }
        }
        unsafe { interrupting_array.0.delete(gl) };
    }
}
