//! The state around a pass: its program, other passes, the host's state, and what it leaves attached.

use vertex_runtime::glow::{self, HasContext, POINTS};
use vertex_runtime::{Error, IndexBuffer, VertexBuffer};

use super::draws::create_points;
use super::fixture::{Fixture, TestBackend, TypedArray};
use super::interface::declare_vertex;

pub(crate) fn array_keeps_buffers_of_last_draw<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let (mut array, program) = fixture.create_point_array();
    let vertices = fixture.upload_typed(&create_points(10..18)).slice(3..6).unwrap();
    unsafe {
        let indices = fixture.upload_indices(&[0_u8, 2]);
        array
            .begin_pass(fixture.gl, program)
            .unwrap()
            .draw_elements(POINTS, vertices, indices)
            .unwrap();
        assert_eq!(fixture.take_values(), [13, 15]);
        array.bind(fixture.gl);
        fixture.glow.draw_elements(POINTS, 2, glow::UNSIGNED_BYTE, 0);
        assert_eq!(fixture.take_values(), [13, 15]);
        array.unbind(fixture.gl);
    }
}

pub(crate) fn reloaded_program_requires_set_program<B: TestBackend>(fixture: &Fixture<'_, B>) {
    declare_vertex!(Vertex { pos: f32, fade: f32, size: f32 });
    fixture.bind_canvas();
    let old = fixture.get_canvas_program(&["float pos", "float size"], "0", "pos, size, 0, 0");
    let new = fixture.get_canvas_program(
        &["float pos", "float fade", "float size"],
        "0",
        "pos, fade, size, 0",
    );
    let invalid = fixture.get_canvas_program(&["float missing"], "0", "missing");
    let vertices = fixture.upload_typed(&[Vertex { pos: 1.0, fade: 2.0, size: 3.0 }]);
    let (mut array, gl) = (fixture.create_typed_array(old, vertices).unwrap(), fixture.gl);
    let draw = |array: &mut TypedArray<Vertex, B>, program| unsafe {
        array.begin_pass(gl, B::convert_program(program))?.draw_arrays(POINTS, vertices)?;
        Ok::<_, Error>(fixture.take_pixels()[&(0, 0)])
    };
    let error = draw(&mut array, new).unwrap_err().to_string();
    assert!(error.contains("`fade`") && error.contains("set_program"), "{error}");
    assert!(unsafe { array.set_program(gl, B::convert_program(invalid)) }.is_err());
    assert_eq!(draw(&mut array, old), Ok([1, 3, 0, 0]));
    unsafe { array.set_program(gl, B::convert_program(new)).unwrap() };
    assert_eq!(draw(&mut array, new), Ok([1, 2, 3, 0]));
    assert!(draw(&mut array, old).is_err());
}

pub(crate) fn set_program_attaches_remaining_buffers<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let ((_, old), gl) = (fixture.create_point_array(), fixture.gl);
    let swapped =
        fixture.get_canvas_program(&["float value", "float column"], "column, 0", "value");
    let vertices = fixture.upload_typed(&create_points([3, 4]));
    let emulating_setup = fixture.create_setup().without_vertex_array_object();
    for (setup, is_bound) in
        [(fixture.create_setup(), false), (emulating_setup, false), (emulating_setup, true)]
    {
        fixture.bind_host_array();
        unsafe {
            let name = fixture.upload_buffer(&[0_f32]);
            let unread = VertexBuffer::<f32, _>::from_raw_parts(B::convert_buffer(name), 0, 1);
            let mut array = setup.vertex_array(old, (vertices, unread.named("unread"))).unwrap();
            if is_bound {
                array.bind(gl);
            }
            fixture.glow.delete_buffer(name);
            array.set_program(gl, B::convert_program(swapped)).unwrap();
            if !is_bound {
                array.bind(gl);
            }
            fixture.glow.use_program(Some(swapped));
            fixture.glow.draw_arrays(POINTS, 0, 2);
            array.unbind(gl);
        }
        assert_eq!(fixture.take_values(), [3, 4]);
    }
}

pub(crate) fn replacing_a_pass_keeps_the_new_bindings<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let ((mut first, program), gl) = (fixture.create_point_array(), fixture.gl);
    let doubling =
        fixture.get_canvas_program(&["float value", "float column"], "column, 0", "2.0 * value");
    let vertices = fixture.upload_typed(&create_points(1..4)).slice(1..).unwrap();
    let mut second = fixture.create_typed_array(doubling, vertices).unwrap();
    unsafe {
        let mut pass = first.begin_pass(gl, program).unwrap();
        pass.draw_arrays(POINTS, vertices).unwrap();
        assert_eq!(fixture.take_values(), [2, 3]);
        pass = second.begin_pass(gl, B::convert_program(doubling)).unwrap();
        pass.draw_arrays(POINTS, vertices).unwrap();
        assert_eq!(fixture.take_values(), [4, 6]);
    }
}

pub(crate) fn emulated_array_ignores_host_state<B: TestBackend>(fixture: &Fixture<'_, B>) {
    fixture.bind_canvas();
    fixture.bind_host_array();
    let program = fixture.get_canvas_program(
        &["float column", "float value", "float constant"],
        "column, 0",
        "value + constant",
    );
    let (vertices, glow) = (fixture.upload_typed(&create_points([3, 4])), &fixture.glow);
    let leave_host_state = || unsafe {
        glow.bind_buffer(glow::ARRAY_BUFFER, Some(fixture.upload_buffer(&[50_f32; 2])));
        glow.vertex_attrib_pointer_f32(2, 1, glow::FLOAT, false, 0, 0);
        glow.enable_vertex_attrib_array(2);
        if fixture.supports_instancing() {
            glow.vertex_attrib_divisor(1, 1);
        }
        glow.vertex_attrib_1_f32(2, 10.0);
    };
    unsafe {
        let setup =
            fixture.create_setup().without_vertex_array_object().constant_inputs(&["constant"]);
        let mut array = setup.vertex_array(B::convert_program(program), vertices).unwrap();
        leave_host_state();
        array
            .begin_pass(fixture.gl, B::convert_program(program))
            .unwrap()
            .draw_arrays(POINTS, vertices)
            .unwrap();
        assert_eq!(fixture.take_values(), [13, 14]);

        leave_host_state();
        array.bind(fixture.gl);
        glow.draw_arrays(POINTS, 0, 2);
        array.unbind(fixture.gl);
        assert_eq!(fixture.take_values(), [13, 14]);
    }
}

pub(crate) fn enables_location_zero_where_required<B: TestBackend>(fixture: &Fixture<'_, B>) {
    fixture.bind_canvas();
    let program = fixture.get_canvas_program(
        &["float unused", "float column", "float value"],
        "column, 0",
        "value",
    );
    let vertices = fixture.upload_typed(&create_points([3, 4]));
    let mut array = fixture.create_typed_array(program, vertices).unwrap();
    let is_compatibility = fixture.is_desktop() && fixture.version.major == 2;
    unsafe {
        let mut pass = array.begin_pass(fixture.gl, B::convert_program(program)).unwrap();
        pass.draw_arrays(POINTS, vertices).unwrap();
        assert_eq!(
            (fixture.query_attribute)(0, glow::VERTEX_ATTRIB_ARRAY_ENABLED) != 0,
            is_compatibility
        );
        assert_eq!(fixture.take_values(), [3, 4]);

        let program = fixture.get_canvas_program(
            &["float constant", "float column", "float value"],
            "column, 0",
            "value + constant",
        );
        let result = fixture
            .create_setup()
            .constant_inputs(&["constant"])
            .vertex_array(B::convert_program(program), vertices);
        assert_eq!(
            result.is_err_and(|error| error.to_string().contains("location 0")),
            is_compatibility
        );
    }
}

pub(crate) fn emulated_array_detaches_deleted_indices<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let ((_, program), gl, vertices) =
        (fixture.create_point_array(), fixture.gl, fixture.upload_typed(&create_points([3, 4])));
    fixture.bind_host_array();
    unsafe {
        let name = fixture.glow.create_buffer().unwrap();
        let indices =
            IndexBuffer::upload(gl, B::convert_buffer(name), &[1_u8], glow::STATIC_DRAW).unwrap();
        let mut array = fixture
            .create_setup()
            .without_vertex_array_object()
            .vertex_array(program, vertices)
            .unwrap();
        array.begin_pass(gl, program).unwrap().draw_elements(POINTS, vertices, indices).unwrap();
        assert_eq!(fixture.take_values(), [4]);

        fixture.glow.delete_buffer(name);
        array.attach(gl, vertices).unwrap();
        array.bind(gl);
        fixture.glow.draw_arrays(POINTS, 0, 2);
        array.unbind(gl);
        assert_eq!((fixture.take_values(), fixture.glow.is_buffer(name)), (vec![3, 4], false));
    }
}
