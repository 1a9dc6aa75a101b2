//! Compares seeded random call sequences with a model of the expected shader inputs.

use fastrand::Rng;
use vertex_runtime::glow;
use vertex_runtime::{Layout, VertexBuffer, VertexInput, VertexLayout};

use super::feedback::create_reads;
use super::fixture::{Fixture, TestBackend, TypedArray};

/// The data source of one of the shader's two inputs.
#[derive(Clone, Copy, Debug)]
struct Binding {
    buffer: usize,
    first: usize,
    divisor: u32,
}

impl Binding {
    /// Element `n` of buffer `b` holds `100 b + n`.
    fn get_expected_value(self, vertex: usize, instance: usize) -> f64 {
        let step = instance.checked_div(self.divisor as usize).unwrap_or(vertex);
        (100 * self.buffer + self.first + step) as f64
    }

    /// Returns a binding with the same divisor and a random buffer and first element.
    fn randomize_source(self, rng: &mut Rng) -> Self {
        Self { buffer: rng.usize(..3), first: rng.usize(..4), ..self }
    }
}

enum Array<B: TestBackend> {
    /// The `bool` is `true` if the layouts are in the order `b`, `a`.
    Untyped(glow::VertexArray, Box<VertexInput<B::VertexArray>>, bool),
    Typed(TypedArray<(f32, f32), B>),
}

pub(crate) fn random_call_sequences_match_model<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let reads = create_reads(&[("a", "float"), ("b", "float")]);
    let program = fixture.get_probe_program(
        "layout(location = 1) in float a; layout(location = 0) in float b;",
        &reads,
    );
    let buffers = [0, 1, 2].map(|buffer| {
        fixture.upload_typed(&[0, 1, 2, 3, 4, 5, 6].map(|n| (100 * buffer + n) as f32))
    });
    let get_view = |binding: Binding| -> VertexBuffer<f32, B::Buffer> {
        buffers[binding.buffer].slice(binding.first..binding.first + 3).unwrap()
    };
    let get_name_and_offset =
        |binding: Binding| (get_view(binding).name(), get_view(binding).offset());
    let named = ["a", "b"].map(|name| Layout::of::<f32>(name).unwrap());
    // Emulated VAOs set the attributes of this vertex array.
    let (host, host_input) = fixture.create_array(&[f32::LAYOUT.per_vertex().start_at(5)]).unwrap();
    fixture.attach_data(&host_input, 0, &[0_f32; 3]);

    for seed in 0..3 {
        let rng = &mut Rng::with_seed(seed);
        let mut arrays: Vec<(Array<B>, [Binding; 2])> = Vec::new();
        for step in 0..40 {
            let setup = fixture.create_setup().path(*rng.choice(fixture.paths).unwrap());
            let new_bindings = [(); 2].map(|()| {
                Binding { buffer: 0, first: 0, divisor: rng.u32(..3) }.randomize_source(rng)
            });
            let is_reversed = rng.bool();
            let get_input_order = |is_reversed| if is_reversed { [1, 0] } else { [0, 1] };
            let layouts = get_input_order(is_reversed)
                .map(|input: usize| named[input].per_vertex().divisor(new_bindings[input].divisor));
            let program_setup = setup.locations_from(B::convert_program(program));
            let (array_index, call) =
                (rng.usize(..arrays.len().max(1)), if arrays.is_empty() { 0 } else { rng.u8(..8) });
            fixture.bind_vertex_array(Some(host));

            let added = unsafe {
                match (call, arrays.get_mut(array_index)) {
                    (0, _) => {
                        let sources = get_input_order(is_reversed)
                            .map(|input| get_name_and_offset(new_bindings[input]));
                        let (name, input) = fixture
                            .create_array_with(program_setup.with_buffers(&sources), &layouts)
                            .unwrap();
                        Some((Array::Untyped(name, input.into(), is_reversed), new_bindings))
                    }
                    (1, _) => {
                        let setup =
                            if rng.bool() { setup.without_vertex_array_object() } else { setup };
                        let [a, b] = [0, 1].map(|input| {
                            get_view(new_bindings[input]).divisor(new_bindings[input].divisor)
                        });
                        let array = setup.vertex_array(
                            B::convert_program(program),
                            (a.named("a"), b.named("b")),
                        );
                        Some((Array::Typed(array.unwrap()), new_bindings))
                    }
                    // `setup` has a random path, which may differ from the array's previous path.
                    (2 | 3, Some((Array::Untyped(name, input, was_reversed), bindings))) => {
                        (**input, *was_reversed, *bindings) = (
                            program_setup.apply(B::convert_array(*name), layouts).unwrap(),
                            is_reversed,
                            new_bindings,
                        );
                        for (index, (buffer, offset)) in get_input_order(is_reversed)
                            .map(|input| get_name_and_offset(bindings[input]))
                            .into_iter()
                            .enumerate()
                        {
                            input.attach_at(fixture.gl, index, buffer, offset).unwrap();
                        }
                        None
                    }
                    (4, Some((array, bindings))) => {
                        let bindings = bindings.map(|binding| binding.randomize_source(rng));
                        let copy = match array {
                            Array::Untyped(_, input, is_reversed) => {
                                let sources = get_input_order(*is_reversed)
                                    .map(|input| get_name_and_offset(bindings[input]));
                                let (name, input) = input.duplicate(fixture.gl, &sources).unwrap();
                                Array::Untyped(
                                    B::convert_array_to_glow(name),
                                    input.into(),
                                    *is_reversed,
                                )
                            }
                            Array::Typed(array) => Array::Typed(
                                array
                                    .duplicate(fixture.gl, <(_, _)>::from(bindings.map(get_view)))
                                    .unwrap(),
                            ),
                        };
                        Some((copy, bindings))
                    }
                    (_, Some((Array::Untyped(_, input, is_reversed), bindings))) => {
                        let index = rng.usize(..2);
                        let binding = &mut bindings[get_input_order(*is_reversed)[index]];
                        *binding = binding.randomize_source(rng);
                        let (buffer, offset) = get_name_and_offset(*binding);
                        if rng.bool() {
                            input.bind(fixture.gl);
                            input.attach_bound(fixture.gl, index, buffer, offset).unwrap();
                            input.unbind(fixture.gl);
                        } else {
                            input.attach_at(fixture.gl, index, buffer, offset).unwrap();
                        }
                        None
                    }
                    (_, Some((Array::Typed(array), bindings))) => {
                        *bindings = bindings.map(|binding| binding.randomize_source(rng));
                        if rng.bool() {
                            array.bind(fixture.gl);
                            array
                                .attach_bound(fixture.gl, <(_, _)>::from(bindings.map(get_view)))
                                .unwrap();
                            array.unbind(fixture.gl);
                        } else {
                            array
                                .attach(fixture.gl, <(_, _)>::from(bindings.map(get_view)))
                                .unwrap();
                        }
                        None
                    }
                    (_, None) => unreachable!("the first call creates an array"),
                }
            };
            arrays.extend(added);

            // A call must modify only its own array.
            for index in [array_index, arrays.len() - 1, rng.usize(..arrays.len())] {
                let (array, bindings) = &arrays[index];
                fixture.bind_vertex_array(Some(host));
                let actual = match array {
                    Array::Untyped(name, ..) => fixture
                        .capture_array(*name, (program, &reads), (3, 3))
                        .iter()
                        .map(|invocation| invocation.concat())
                        .collect(),
                    Array::Typed(array) => {
                        fixture.capture_typed_array(array, (program, &reads), (3, 3))
                    }
                };
                let expected = (0..9).map(|invocation| {
                    bindings
                        .map(|binding| binding.get_expected_value(invocation % 3, invocation / 3))
                        .to_vec()
                });
                assert_eq!(
                    actual,
                    expected.collect::<Vec<_>>(),
                    "seed {seed}, step {step}, call {call}"
                );
            }
            assert_eq!(fixture.get_enabled_attributes(host), [(5, 0)]);
            assert_eq!(
                [0, 1].map(|index| (fixture.query_attribute)(
                    index,
                    glow::VERTEX_ATTRIB_ARRAY_DIVISOR
                )),
                [0, 0]
            );
        }
    }
}
