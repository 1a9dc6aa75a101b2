//! Tests specific to native backends: smart pointers to contexts, the `Gl` handle, and allocations.

use std::rc::Rc;
use std::sync::Arc;

use glutin::context::PossiblyCurrentGlContext;
use vertex_runtime::backend::{Api, Backend};
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{Error, Gl, VertexInput, VertexLayout, glow_017};

use crate::contexts::{
    DESKTOP, ES, MODERN, for_each_context, for_each_fixture, get_profiles, print_uncaptured,
};
use crate::portable::arrays::{Instance, Vertex};
use crate::portable::draws::{self, INSTANCED_INPUTS, create_points};
use crate::portable::fixture::{Fixture, TestBackend};
use crate::portable::shaders::create_input_program;

#[test]
fn smart_pointer_to_context_implements_backend() {
    for_each_context(&[DESKTOP], |context| unsafe {
        let driver = &context.driver;
        let (array, buffer) =
            (driver.glow.create_vertex_array().unwrap(), driver.upload_buffer(&[0_u8; 64]));
        let input: VertexInput<glow::VertexArray> =
            Vertex::LAYOUT.apply(&Rc::new(&driver.glow), array).unwrap();
        input.attach(&Arc::new(Box::new(&driver.glow)), buffer).unwrap();
        assert_eq!(driver.get_enabled_attributes(array), [(0, 0), (1, 0)]);
        assert_eq!(
            (driver.query_attribute)(1, glow::VERTEX_ATTRIB_ARRAY_BUFFER_BINDING),
            buffer.0.get() as i32
        );
    });
}

#[test]
fn max_offset_is_i32_max() {
    assert_eq!(
        [glow::Context::MAX_OFFSET, Rc::<glow_017::Context>::MAX_OFFSET, Gl::MAX_OFFSET],
        [(2 << 30) - 1; 3]
    );
}

/// The `gl` functions are loaded only in child processes, so they are unloaded here.
#[test]
fn gl_new_fails_if_functions_are_not_loaded() {
    assert_eq!(unsafe { Gl::new() }.unwrap_err(), Error::NoContext);
}

#[test]
fn setup_and_attach_do_not_allocate() {
    fn assert_no_allocations<B: TestBackend>(fixture: &Fixture<'_, B>) {
        let layouts = [Vertex::LAYOUT.per_vertex(), Instance::LAYOUT.per_instance()];
        let buffer = B::convert_buffer(fixture.upload_buffer(&[0_u8; 64]));
        let allocations = allocation_counter::measure(|| unsafe {
            let buffers = [(buffer, 0); 2];
            let (array, _) = fixture
                .create_setup()
                .with_buffers(&buffers)
                .with_indices(buffer)
                .create(layouts)
                .unwrap();
            let input = fixture.create_setup().apply(array, layouts).unwrap();
            input.attach_at(fixture.gl, 0, buffer, 0).unwrap();
            input.attach_indices(fixture.gl, buffer);
            fixture.bind_vertex_array(Some(B::convert_array_to_glow(array)));
            input.attach_bound(fixture.gl, 1, buffer, 16).unwrap();
            let _ = fixture.create_setup().apply_current(layouts).unwrap();
            fixture.create_array(&[layouts[0], layouts[1].start_at(0)]).unwrap_err();
        });
        assert_eq!(allocations.count_total, 0);

        let (positions, scales) =
            (fixture.upload_typed(&[[0_f32; 3]; 3]), fixture.upload_typed(&[0_f32; 9]));
        let program = create_input_program(fixture, &["vec3 pos", "float scale"]);
        let mut array = fixture
            .create_typed_array(
                program,
                (positions.named("pos"), scales.named("scale").per_instance()),
            )
            .unwrap();
        let allocations = allocation_counter::measure(|| unsafe {
            let buffers = (fixture.upload_typed(&[[1_f32; 3]; 3]), scales.slice(1..).unwrap());
            array.attach(fixture.gl, buffers).unwrap();
            array.attach_indices(fixture.gl, buffer);
            array.bind(fixture.gl);
            array.attach_bound(fixture.gl, buffers).unwrap();
            array.unbind(fixture.gl);
            array.duplicate(fixture.gl, buffers).unwrap().delete(fixture.gl);
        });
        assert_eq!(allocations.count_total, 0);
    }
    for_each_fixture!(MODERN, assert_no_allocations);
}

#[test]
fn draws_and_writes_do_not_allocate() {
    fn assert_no_allocations<B: TestBackend>(fixture: &Fixture<'_, B>) {
        let ((mut array, program), data) = (fixture.create_point_array(), create_points(1..9));
        let (vertices, indices) = (fixture.upload_typed(&data), fixture.upload_indices(&[0_u16]));
        let meshes = (0..2000).map(|index| vertices.slice(index % 8..).unwrap());
        // With debug assertions, `begin_pass` checks the program, which allocates.
        let mut pass = unsafe { array.begin_pass(fixture.gl, program).unwrap() };
        let allocations = allocation_counter::measure(|| unsafe {
            let vertices = vertices.write_vertices(fixture.gl, &data).unwrap();
            let indices = indices.write_indices(fixture.gl, &[0]).unwrap();
            pass.draw_arrays(glow::POINTS, vertices).unwrap();
            pass.draw_elements(glow::POINTS, vertices, indices).unwrap();
            pass.multi_draw_arrays(glow::POINTS, meshes.clone()).unwrap();
            pass.multi_draw_elements(glow::POINTS, meshes.map(|mesh| (mesh, indices))).unwrap();
            drop(pass);
        });
        assert_eq!((allocations.count_total, fixture.take_values().len()), (0, 8));
    }
    for_each_fixture!(&get_profiles("all"), assert_no_allocations);
}

/// Checking a program allocates, so the allocations show whether a pass has checked it.
#[test]
fn begin_pass_checks_known_programs_only_with_debug_assertions() {
    fn run_test<B: TestBackend>(fixture: &Fixture<'_, B>) {
        let (mut array, own_program) = fixture.create_point_array();
        let doubling = fixture.get_canvas_program(
            &["float column", "float value"],
            "column, 0",
            "2.0 * value",
        );
        let (doubling, vertices) =
            (B::convert_program(doubling), fixture.upload_typed(&create_points([3, 4])));
        for (program, is_known, expected) in [
            (own_program, true, [3, 4]),
            (doubling, false, [6, 8]),
            (own_program, true, [3, 4]),
            (doubling, true, [6, 8]),
        ] {
            let allocations = allocation_counter::measure(|| unsafe {
                array
                    .begin_pass(fixture.gl, program)
                    .unwrap()
                    .draw_arrays(glow::POINTS, vertices)
                    .unwrap();
            });
            assert_eq!(allocations.count_total == 0, is_known && !cfg!(debug_assertions));
            assert_eq!(fixture.take_values(), expected);
        }
    }
    for_each_fixture!(&get_profiles("all"), run_test);
}

#[test]
fn draw_parameters_are_zero_in_every_draw() {
    fn run_test<B: TestBackend>(fixture: &Fixture<'_, B>) {
        if !fixture.supports_feature([99; 3], &["GL_ARB_shader_draw_parameters"]) {
            return print_uncaptured("NOT RUN: `gl_DrawID`, which the driver does not support");
        }
        fixture.bind_canvas();
        for built_in in ["gl_DrawIDARB", "gl_BaseVertexARB", "gl_BaseInstanceARB", "gl_VertexID"] {
            let program = fixture.get_canvas_program(
                INSTANCED_INPUTS,
                "column, row",
                &format!("value + addend + float({built_in})"),
            );
            let (vertices, indices) = (
                fixture.upload_typed(&create_points([10, 20, 30])),
                fixture.upload_indices(&[0_u16]),
            );
            let instances = fixture.upload_typed(&[draws::Instance { row: 0.0, addend: 1.0 }; 2]);
            let mut array = fixture.create_typed_array(program, (vertices, instances)).unwrap();
            let draws = [0, 1, 2].map(|index| {
                (
                    (
                        vertices.slice(index..=index).unwrap(),
                        instances.slice(index / 2..=index / 2).unwrap(),
                    ),
                    indices,
                )
            });
            unsafe {
                array
                    .begin_pass(fixture.gl, B::convert_program(program))
                    .unwrap()
                    .multi_draw_elements(glow::POINTS, draws)
                    .unwrap()
            };
            assert_eq!(fixture.take_values(), [11, 21, 31], "{built_in}");
        }
    }
    let desktop_profiles = MODERN.iter().filter(|profile| profile.api == Api::Gl);
    for_each_fixture!(&Vec::from_iter(desktop_profiles.copied()), run_test);
}

#[test]
fn lost_context_returns_no_context_error() {
    // Without a current context, as after a reset, queries write nothing and return 0.
    for_each_context(&[DESKTOP, ES], |context| unsafe {
        let program = create_input_program(&context.driver, &["float value"]);
        context.current.0.make_not_current_in_place().unwrap();
        let errors = [
            f32::LAYOUT.check(&context.driver.glow, program),
            f32::LAYOUT.check(&context.gl, program.0.get()),
        ];
        assert_eq!(errors, [const { Err(Error::NoContext) }; 2]);
    });
}
