//! Vertex array setup, and the GL state that each call preserves.

use vertex_runtime::VertexLayout;
use vertex_runtime::glow::{self, HasContext};

use super::feedback::create_reads;
use super::fixture::{Driver, Fixture, TestBackend};

#[derive(VertexLayout)]
#[repr(C)]
pub(crate) struct Vertex {
    pos: [f32; 3],
    uv: [f32; 2],
}

#[derive(VertexLayout)]
#[repr(C)]
pub(crate) struct Instance {
    model: [[f32; 4]; 4],
}

/// Returns the float at location 0 for the first two vertices of `array`.
fn capture_location_0(driver: &Driver, array: glow::VertexArray) -> Vec<f64> {
    let reads = create_reads(&[("x", "float")]);
    driver
        .capture_vertices(
            array,
            (driver.get_probe_program("layout(location = 0) in float x;", &reads), &reads),
            2,
        )
        .concat()
}

pub(crate) fn assigns_consecutive_locations_across_buffers<B: TestBackend>(
    fixture: &Fixture<'_, B>,
) {
    #[derive(VertexLayout)]
    #[repr(C)]
    struct Explicit {
        relative: f32,
        #[vertex(location = 10)]
        absolute: f32,
        after_absolute: f32,
    }

    let (vertex, instance) = (Vertex::LAYOUT.per_vertex(), Instance::LAYOUT.per_instance());
    let get_enabled =
        |layouts: &[_]| fixture.get_enabled_attributes(fixture.create_array(layouts).unwrap().0);
    assert_eq!(get_enabled(&[vertex, instance]), [(0, 0), (1, 0), (2, 1), (3, 1), (4, 1), (5, 1)]);
    assert_eq!(
        get_enabled(&[vertex.start_at(7), f32::LAYOUT.per_instance().divisor(9)]),
        [(7, 0), (8, 0), (9, 9)]
    );
    assert_eq!(
        get_enabled(&[vertex, Explicit::LAYOUT.per_instance(), f32::LAYOUT.per_vertex()]),
        [(0, 0), (1, 0), (2, 1), (10, 1), (11, 1), (12, 0)],
    );
    assert_eq!(get_enabled(&[]), []);
}

pub(crate) fn apply_resets_previous_layouts<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let last = fixture.get_integer(glow::MAX_VERTEX_ATTRIBS) as u32 - 1;
    let previous_layouts =
        [f32::LAYOUT.per_instance().start_at(last), Instance::LAYOUT.per_instance().start_at(0)];
    // The previous layouts may have been applied on any path.
    for &path in fixture.paths {
        let (array, _) =
            unsafe { fixture.create_setup().path(path).create(previous_layouts).unwrap() };
        let input =
            unsafe { fixture.create_setup().apply(array, [Vertex::LAYOUT.per_vertex()]).unwrap() };
        fixture.attach_data(&input, 0, &[[1_f32; 5], [2.0; 5]]);

        assert_eq!(
            fixture.get_enabled_attributes(B::convert_array_to_glow(array)),
            [(0, 0), (1, 0)]
        );
        assert!(
            (0..=last)
                .all(|index| (fixture.query_attribute)(index, glow::VERTEX_ATTRIB_ARRAY_DIVISOR)
                    == 0)
        );
        assert_eq!(capture_location_0(fixture, B::convert_array_to_glow(array)), [1.0, 2.0]);
    }
}

pub(crate) fn restores_bindings<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let layouts = [Vertex::LAYOUT.per_vertex(), Instance::LAYOUT.per_instance()];
    let (other, _) = fixture.create_array(&[u32::LAYOUT.per_vertex()]).unwrap();
    let (other_buffer, data) =
        (fixture.upload_buffer(&[0_u8]), B::convert_buffer(fixture.upload_buffer(&[0_u8; 64])));
    let gl = &fixture.glow;
    fixture.bind_vertex_array(Some(other));
    let initial_state = fixture.snapshot_state();

    for (initial_array, initial_buffer) in [(Some(other), Some(other_buffer)), (None, None)] {
        let assert_bindings_restored = |call: &dyn Fn() -> Option<glow::VertexArray>| unsafe {
            fixture.bind_vertex_array(initial_array);
            gl.bind_buffer(glow::ARRAY_BUFFER, initial_buffer);
            let modified_array = call();
            let get_bound_array = || gl.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING);
            if B::READS_BINDINGS {
                assert_eq!(
                    (get_bound_array(), gl.get_parameter_buffer(glow::ARRAY_BUFFER_BINDING)),
                    (initial_array, initial_buffer)
                );
            } else if modified_array.is_some() {
                assert_eq!(get_bound_array(), modified_array);
            } else {
                // glow cannot return a null binding on the web, but the default array has no attribute.
                assert_eq!((fixture.query_attribute)(0, glow::VERTEX_ATTRIB_ARRAY_ENABLED), 0);
            }
            fixture.bind_vertex_array(Some(other));
            assert_eq!(fixture.snapshot_state(), initial_state);
        };
        let (array, input) = fixture.create_array(&layouts).unwrap();
        let indices = B::convert_buffer(unsafe { gl.create_buffer().unwrap() });
        let buffers = [(data, 0), (data, 0)];
        let setup_with_buffers =
            fixture.create_setup().with_buffers(&buffers).with_indices(indices);
        assert_bindings_restored(&|| fixture.create_array(&layouts).map(|_| None).unwrap());
        assert_bindings_restored(&|| {
            fixture.create_array_with(setup_with_buffers, &layouts).map(|_| None).unwrap()
        });
        assert_bindings_restored(&|| Some(fixture.apply_layouts(&layouts).unwrap().0));
        assert_bindings_restored(&|| unsafe {
            setup_with_buffers.apply(B::convert_array(array), layouts).map(|_| Some(array)).unwrap()
        });
        assert_bindings_restored(&|| unsafe {
            input.attach_at(fixture.gl, 1, data, 4).map(|()| Some(array)).unwrap()
        });
        assert_bindings_restored(&|| {
            unsafe { input.attach_indices(fixture.gl, indices) };
            Some(array)
        });
    }
}

pub(crate) fn attach_replaces_buffer<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let [first, second] = [[1_f32, 2.0, 3.0], [4.0, 5.0, 6.0]]
        .map(|data| B::convert_buffer(fixture.upload_buffer(&data)));
    let (array, input) = fixture.apply_layouts(&[f32::LAYOUT.per_vertex()]).unwrap();
    unsafe { input.attach(fixture.gl, first).unwrap() };
    assert_eq!(capture_location_0(fixture, array), [1.0, 2.0]);

    fixture.bind_vertex_array(Some(array));
    unsafe { input.attach_bound(fixture.gl, 0, second, 4).unwrap() };
    assert_eq!(capture_location_0(fixture, array), [5.0, 6.0]);

    fixture.bind_vertex_array(Some(array));
    unsafe { input.attach(fixture.gl, second).unwrap() };
    assert_eq!(
        unsafe { fixture.glow.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING) },
        Some(array)
    );
    assert_eq!(capture_location_0(fixture, array), [4.0, 5.0]);
}

pub(crate) fn index_buffer_persists_after_apply<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let layouts = [Vertex::LAYOUT.per_vertex()];
    let get_index_buffer = |array| {
        fixture.bind_vertex_array(Some(array));
        let indices =
            unsafe { fixture.glow.get_parameter_buffer(glow::ELEMENT_ARRAY_BUFFER_BINDING) };
        fixture.bind_vertex_array(None);
        indices
    };
    let [first, second] = [(); 2].map(|()| unsafe { fixture.glow.create_buffer().unwrap() });

    // Neither name has been bound yet.
    let (array, input) = fixture
        .create_array_with(fixture.create_setup().with_indices(B::convert_buffer(first)), &layouts)
        .unwrap();
    assert_eq!(get_index_buffer(array), Some(first));
    for indices in [second, first] {
        unsafe { input.attach_indices(fixture.gl, B::convert_buffer(indices)) };
        assert_eq!(get_index_buffer(array), Some(indices));
    }

    let _ = unsafe {
        fixture
            .create_setup()
            .apply(B::convert_array(array), [Instance::LAYOUT.per_instance()])
            .unwrap()
    };
    assert_eq!(get_index_buffer(array), Some(first));
}
