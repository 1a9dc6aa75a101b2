//! Checks that an invalid setup returns an error that names the field, and does not modify GL
//! state.

use vertex_runtime::backend::Api;
use vertex_runtime::glow;
use vertex_runtime::{Error, Feature, Field, Layout, Limit, Path, VertexField, VertexLayout};

use super::arrays::{Instance, Vertex};
use super::feedback::create_reads;
use super::fixture::{Fixture, TestBackend};

/// Returns the field path, limit, required value and available value of an `Error::OverLimit`.
fn unwrap_over_limit(error: &Error) -> (&str, Limit, usize, usize) {
    match error {
        Error::OverLimit { field, limit, needed, available } => {
            (field.path(), *limit, *needed, *available)
        }
        _ => panic!("{error}"),
    }
}

pub(crate) fn rejects_overlapping_locations<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let error = fixture.expect_setup_error(
        fixture.create_setup(),
        &[Vertex::LAYOUT.per_vertex(), Instance::LAYOUT.per_instance().start_at(1)],
    );
    assert_eq!(
        error.to_string(),
        "field `uv` of buffer 0 and field `model` of buffer 1 are both at location 1; \
         move one with `location` or `start_at`",
    );
}

pub(crate) fn rejects_locations_over_limit<B: TestBackend>(fixture: &Fixture<'_, B>) {
    #[derive(VertexLayout)]
    #[repr(C)]
    struct SeventeenLocations {
        columns: [[f32; 1]; 16],
        last: f32,
    }

    let limit = fixture.get_integer(glow::MAX_VERTEX_ATTRIBS) as usize;
    let start = limit as u32 - 16;
    let error = fixture.expect_setup_error(
        fixture.create_setup(),
        &[SeventeenLocations::LAYOUT.per_vertex().start_at(start)],
    );
    assert_eq!(unwrap_over_limit(&error), ("last", Limit::Locations, limit + 1, limit));
    let error = fixture.expect_setup_error(
        fixture.create_setup(),
        &[Instance::LAYOUT.per_vertex().start_at(u32::MAX)],
    );
    assert_eq!(unwrap_over_limit(&error).1, Limit::Locations);

    let (array, input) =
        fixture.create_array(&[<[[f32; 1]; 16]>::LAYOUT.per_vertex().start_at(start)]).unwrap();
    assert_eq!(fixture.get_enabled_attributes(array).len(), 16);
    fixture.attach_data(&input, 0, &Vec::from_iter((0..32_u8).map(f32::from)));
    let reads = create_reads(&[("x", "float")]);
    let program =
        fixture.get_probe_program(&format!("layout(location = {}) in float x;", limit - 1), &reads);
    assert_eq!(fixture.capture_vertices(array, (program, &reads), 2), [[15.0], [31.0]]);
}

pub(crate) fn rejects_stride_or_relative_offset_over_limit<B: TestBackend>(
    fixture: &Fixture<'_, B>,
) {
    let create_layout = |stride: usize| {
        let fields =
            [Field::new("first", 0, f32::SHAPE), Field::new("last", stride - 4, f32::SHAPE)];
        Layout::new(stride, &fields).unwrap()
    };
    let max_stride = match fixture.version.api {
        Api::WebGl => 255,
        _ if fixture.supports_feature([44, 31, 99], &[]) => {
            fixture.get_integer(glow::MAX_VERTEX_ATTRIB_STRIDE).min(65535) as usize
        }
        _ => 2048,
    };
    let max_offset = match fixture.get_path() {
        Path::Pointer => usize::MAX,
        _ => fixture.get_integer(glow::MAX_VERTEX_ATTRIB_RELATIVE_OFFSET) as usize,
    };

    let float_count = max_stride.min(max_offset.saturating_add(4)) / 4;
    let (array, input) =
        fixture.create_array(&[create_layout(4 * float_count).per_vertex()]).unwrap();
    fixture.attach_data(&input, 0, &Vec::from_iter((0..2 * float_count).map(|index| index as f32)));
    let reads = create_reads(&[("x", "float")]);
    let program = fixture.get_probe_program("layout(location = 1) in float x;", &reads);
    let expected = [float_count - 1, 2 * float_count - 1].map(|index| [index as f64]);
    assert_eq!(fixture.capture_vertices(array, (program, &reads), 2), expected);

    let stride = 4 * float_count + 4;
    let expected = if stride - 4 > max_offset {
        ("last", Limit::RelativeOffset, stride - 4, max_offset)
    } else {
        ("last", Limit::Stride, stride, max_stride)
    };
    assert_eq!(
        unwrap_over_limit(
            &fixture
                .expect_setup_error(fixture.create_setup(), &[create_layout(stride).per_vertex()])
        ),
        expected
    );
}

pub(crate) fn rejects_invalid_buffer_offsets<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let layouts = [Vertex::LAYOUT.per_vertex()];
    let buffer = B::convert_buffer(fixture.upload_buffer(&[0_u8; 64]));
    let too_large = B::MAX_OFFSET + 1;
    let cases = [
        (2, Error::MisalignedOffset { index: 0, offset: 2, alignment: 4 }),
        (too_large, Error::OffsetTooLarge { index: 0, offset: too_large, max: too_large - 21 }),
        // This offset is within the limit, but adding the offset of `uv` exceeds it.
        (
            too_large - 12,
            Error::OffsetTooLarge { index: 0, offset: too_large - 12, max: too_large - 21 },
        ),
    ];
    for (offset, expected) in cases {
        assert_eq!(
            fixture.expect_setup_error(
                fixture.create_setup().with_buffers(&[(buffer, offset)]),
                &layouts
            ),
            expected
        );
        let (array, input) = fixture.create_array(&layouts).unwrap();
        fixture.bind_vertex_array(Some(array));
        let before = fixture.snapshot_state();
        assert_eq!(
            unsafe { input.attach_at(fixture.gl, 0, buffer, offset) },
            Err(expected.clone())
        );
        assert_eq!(unsafe { input.attach_bound(fixture.gl, 0, buffer, offset) }, Err(expected));
        assert_eq!(
            unsafe { input.attach_at(fixture.gl, 1, buffer, 0) },
            Err(Error::NoSuchBuffer { index: 1, count: 1 })
        );
        assert_eq!(fixture.snapshot_state(), before);
    }
    assert_eq!(
        fixture.expect_setup_error(fixture.create_setup().with_buffers(&[]), &layouts),
        Error::BufferCount { buffers: 0, layouts: 1 }
    );
}

pub(crate) fn rejects_unsupported_paths<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let (preferred_path, layouts) = (fixture.paths[0], [Vertex::LAYOUT.per_vertex()]);
    for (path, is_supported) in [
        (Path::Direct, preferred_path == Path::Direct),
        (Path::Separate, preferred_path != Path::Pointer),
    ] {
        let setup = fixture.create_setup().path(path);
        if is_supported {
            assert_eq!(unsafe { setup.create(layouts).unwrap().1.path() }, path);
        } else {
            let error = fixture.expect_setup_error(setup, &layouts);
            let is_path_feature =
                |feature| matches!(feature, Feature::DirectStateAccess | Feature::SeparateFormat);
            assert!(
                matches!(error, Error::Unsupported { field: None, feature, .. } if is_path_feature(feature))
            );
        }
    }

    // All desktop contexts in this test are core profiles.
    fixture.bind_vertex_array(None);
    let expected = fixture.is_desktop().then_some(Error::NoVertexArrayBound);
    assert_eq!(unsafe { fixture.create_setup().apply_current(layouts).err() }, expected);
    let (array, _) = fixture.create_array(&[Instance::LAYOUT.per_instance()]).unwrap();
    fixture.bind_vertex_array(Some(array));
    let _ = unsafe { fixture.create_setup().apply_current(layouts).unwrap() };
    assert_eq!(fixture.get_enabled_attributes(array), [(0, 0), (1, 0)]);
}
