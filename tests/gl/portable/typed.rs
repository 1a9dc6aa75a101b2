//! Tests of `VertexArray` and `VertexBuffer`: lengths, options, remote types and bindings.

use bytemuck::{Pod, Zeroable};
use vertex_runtime::MismatchKind::{LeftOut, Misplaced};
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{Error, VertexBuffer, VertexLayout};

use super::feedback::create_reads;
use super::fixture::{Fixture, TestBackend};
use super::interface::declare_vertex;
use super::shaders::{collect_mismatches, create_input_program};

pub(crate) fn rejects_unequal_buffer_lengths<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let (three_elements, one_element) =
        (fixture.upload_typed(&[1_f32, 2.0, 3.0]), fixture.upload_typed(&[9_f32]));
    let reads = create_reads(&[("pos", "float"), ("normal", "float")]);
    let pair_program = fixture.get_probe_program("in float pos; in float normal;", &reads);
    let length_error = Error::UnequalLengths { buffers: [1, 2], lengths: [3, 1] };
    let unused = one_element.named("unused");
    assert_eq!(
        fixture
            .create_typed_array(
                pair_program,
                (unused, three_elements.named("pos"), one_element.named("normal"))
            )
            .unwrap_err(),
        length_error
    );

    let instanced = fixture
        .create_typed_array(
            pair_program,
            (three_elements.named("pos"), one_element.named("normal").per_instance()),
        )
        .unwrap();
    assert_eq!(
        fixture.capture_typed_array(&instanced, (pair_program, &reads), (3, 1)),
        [[1.0, 9.0], [2.0, 9.0], [3.0, 9.0]]
    );

    let mut array = fixture
        .create_typed_array(
            pair_program,
            (unused, three_elements.named("pos"), three_elements.named("normal")),
        )
        .unwrap();
    unsafe {
        array.bind(fixture.gl);
        let before = fixture.snapshot_state();
        assert_eq!(
            array.attach(fixture.gl, (one_element, three_elements, one_element)),
            Err(length_error.clone())
        );
        assert_eq!(
            array.attach_bound(fixture.gl, (one_element, three_elements, one_element)),
            Err(length_error.clone())
        );
        assert_eq!(
            array.duplicate(fixture.gl, (one_element, three_elements, one_element)).unwrap_err(),
            length_error
        );
        let misaligned = VertexBuffer::from_raw_parts(three_elements.name(), 2, 1);
        let expected = Error::MisalignedOffset { index: 2, offset: 2, alignment: 4 };
        assert_eq!(array.attach(fixture.gl, (one_element, one_element, misaligned)), Err(expected));
        assert_eq!(fixture.snapshot_state(), before);
        array
            .attach_bound(
                fixture.gl,
                (three_elements, three_elements.slice(2..).unwrap(), one_element),
            )
            .unwrap();
        assert_ne!(fixture.snapshot_state(), before);
    }
    assert_eq!(fixture.capture_typed_array(&array, (pair_program, &reads), (1, 1)), [[3.0, 9.0]]);
}

pub(crate) fn accepts_array_without_per_vertex_buffer<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let (sizes, reads) = (fixture.upload_typed(&[1_f32, 2.0]), create_reads(&[("value", "float")]));
    let program = fixture.get_probe_program("in float value;", &reads);
    let first = fixture.create_typed_array(program, sizes.per_instance()).unwrap();
    let second = unsafe { first.duplicate(fixture.gl, sizes).unwrap() };
    for array in [first, second] {
        assert_eq!(
            fixture.capture_typed_array(&array, (program, &reads), (2, 2)),
            [[1.0], [1.0], [2.0], [2.0]]
        );
    }
}

pub(crate) fn check_uses_resolved_locations<B: TestBackend>(fixture: &Fixture<'_, B>) {
    declare_vertex!(Vertex { pos: [f32; 2], uv: [f32; 2], basis: [[f32; 2]; 3] });
    let buffer =
        fixture.upload_typed(&[Vertex { pos: [1.0, 2.0], uv: [3.0, 4.0], basis: [[0.0; 2]; 3] }]);
    let depth = B::convert_program(create_input_program(fixture, &["3 vec2 pos", "4 mat2 basis"]));
    let array = unsafe {
        fixture.create_setup().constant_inputs(&["fog"]).vertex_array(depth, buffer).unwrap()
    };
    let check_inputs = |inputs: &[&str]| unsafe {
        array.check(fixture.gl, B::convert_program(create_input_program(fixture, inputs)))
    };
    assert_eq!(check_inputs(&["3 vec2 aPos", "0 float fog"]), Ok(()));
    assert_eq!(collect_mismatches(check_inputs(&["4 vec2 pos"])), [("pos".into(), 4, Misplaced)]);
    assert_eq!(
        collect_mismatches(check_inputs(&["4 mat3x2 basis"])),
        [("basis".into(), 6, LeftOut)]
    );
    let error = check_inputs(&["3 vec2 pos", "1 vec2 uv"]).unwrap_err();
    assert!(
        error.to_string().contains("field `uv` of buffer 0, which the vertex array omits"),
        "{error}"
    );

    let create_shared_array = |inputs: &[&str]| unsafe {
        fixture
            .create_setup()
            .shared_vertex_array(B::convert_program(create_input_program(fixture, inputs)), buffer)
    };
    assert!(create_shared_array(&["3 vec2 pos"]).is_err());
    let (shared, reads) =
        (create_shared_array(&["0 vec2 pos"]).unwrap(), create_reads(&[("uv", "vec2")]));
    let textured = fixture.get_probe_program("layout(location = 1) in vec2 uv;", &reads);
    assert_eq!(unsafe { shared.check(fixture.gl, B::convert_program(textured)) }, Ok(()));
    assert_eq!(fixture.capture_typed_array(&shared, (textured, &reads), (1, 1)), [[3.0, 4.0]]);
}

pub(crate) fn uploads_remote_types_and_unnamed_arrays<B: TestBackend>(fixture: &Fixture<'_, B>) {
    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    struct Remote {
        id: [u32; 2],
        pos: [f32; 2],
    }
    #[derive(VertexLayout)]
    #[vertex(remote = Remote)]
    struct RemoteDef {
        pos: [f32; 2],
    }
    #[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
    #[repr(C)]
    struct Rgba(#[vertex(normalized)] [u8; 4]);

    let data = [1.0, 2.0, 3.0].map(|x| Remote { id: [0; 2], pos: [x, -x] });
    let name = B::convert_buffer(unsafe { fixture.glow.create_buffer().unwrap() });
    let upload = |usage| unsafe {
        VertexBuffer::<RemoteDef, _>::upload_remote(fixture.gl, name, &data, usage)
    };
    assert_eq!(upload(glow::ARRAY_BUFFER).unwrap_err(), Error::NoSuchUsage(glow::ARRAY_BUFFER));
    let (remote_buffer, colors) = (
        upload(glow::STATIC_COPY).unwrap().slice(1..).unwrap(),
        fixture.upload_typed(&[Rgba([0; 4]), Rgba([255; 4])]),
    );
    let reads = create_reads(&[("pos", "vec2"), ("color.a", "float")]);
    let program = fixture.get_probe_program("in vec4 color; in vec2 pos;", &reads);
    let array =
        fixture.create_typed_array(program, (remote_buffer, colors.named("color"))).unwrap();
    assert_eq!(
        fixture.capture_typed_array(&array, (program, &reads), (2, 1)),
        [[2.0, -2.0, 0.0], [3.0, -3.0, 1.0]]
    );

    let unnamed = fixture.upload_typed(&[[0_f32; 2]]);
    let error = fixture.create_typed_array(program, (unnamed, unnamed)).unwrap_err().to_string();
    assert!(error.contains("`named` or `Layout::of`"), "{error}");
    let error = fixture
        .create_typed_array(program, (remote_buffer, colors.named("colo")))
        .unwrap_err()
        .to_string();
    assert!(error.contains("`.named(\"color\")`"), "{error}");
    assert!(matches!(
        fixture.create_typed_array(program, unnamed.named("a b")),
        Err(Error::Layout(_))
    ));
}

pub(crate) fn repeated_struct_requires_prefix<B: TestBackend>(fixture: &Fixture<'_, B>) {
    declare_vertex!(Pose { pos: f32, size: f32 });
    declare_vertex!(Next {
        #[vertex(flatten, prefix = "next_")]
        pose: Pose
    });
    let reads = create_reads(&[("pos", "float"), ("nextPos", "float")]);
    let program = fixture.get_probe_program("in float nextPos; in float pos;", &reads);
    let [now, next] = [1.0, 2.0].map(|pos| Pose { pos, size: 0.0 });
    let error = fixture
        .create_typed_array(program, (fixture.upload_typed(&[now]), fixture.upload_typed(&[next])))
        .unwrap_err();
    assert!(error.to_string().contains("with `flatten` and a `prefix`"), "{error}");
    let array = fixture
        .create_typed_array(
            program,
            (fixture.upload_typed(&[now]), fixture.upload_typed(&[Next { pose: next }])),
        )
        .unwrap();
    assert_eq!(fixture.capture_typed_array(&array, (program, &reads), (1, 1)), [[1.0, 2.0]]);
}

pub(crate) fn index_buffer_is_per_array_state<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let (program, buffer) = (
        B::convert_program(create_input_program(fixture, &["float value"])),
        fixture.upload_typed(&[0_f32]),
    );
    let get_bound_index_buffer =
        || unsafe { fixture.glow.get_parameter_buffer(glow::ELEMENT_ARRAY_BUFFER_BINDING) };
    unsafe {
        let [first, second] = [(); 2].map(|()| fixture.glow.create_buffer().unwrap());
        let mut array = fixture
            .create_setup()
            .with_indices(B::convert_buffer(first))
            .vertex_array(program, buffer)
            .unwrap();
        array.bind(fixture.gl);
        assert_eq!(get_bound_index_buffer(), Some(first));
        array.unbind(fixture.gl);
        array.attach_indices(fixture.gl, B::convert_buffer(second));
        array.bind(fixture.gl);
        assert_eq!(get_bound_index_buffer(), Some(second));

        let copy = array.duplicate(fixture.gl, buffer).unwrap();
        copy.bind(fixture.gl);
        assert_eq!(fixture.get_integer(glow::ELEMENT_ARRAY_BUFFER_BINDING), 0);
        assert_ne!(copy.name(), array.name());
        copy.delete(fixture.gl);
        assert_eq!(fixture.get_integer(glow::VERTEX_ARRAY_BINDING), 0);
    }
}

pub(crate) fn typed_calls_restore_bindings<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let program = create_input_program(fixture, &["float a", "float b"]);
    let (other, _) = fixture.create_array(&[u32::LAYOUT.per_vertex()]).unwrap();
    let other_buffer = fixture.upload_buffer(&[0_u8]);
    unsafe {
        fixture.bind_vertex_array(Some(other));
        fixture.glow.bind_buffer(glow::ARRAY_BUFFER, Some(other_buffer));
        let initial_state = fixture.snapshot_state();
        let buffer = fixture.upload_typed(&[0_f32; 2]);
        let mut array = fixture
            .create_typed_array(program, (buffer.named("a"), buffer.named("b").per_instance()))
            .unwrap();
        array.attach(fixture.gl, (buffer, buffer)).unwrap();
        array.attach_indices(fixture.gl, B::convert_buffer(fixture.glow.create_buffer().unwrap()));
        array.duplicate(fixture.gl, (buffer, buffer)).unwrap().delete(fixture.gl);
        if B::READS_BINDINGS {
            assert_eq!(
                fixture.glow.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING),
                Some(other)
            );
            assert_eq!(
                fixture.glow.get_parameter_buffer(glow::ARRAY_BUFFER_BINDING),
                Some(other_buffer)
            );
        }
        fixture.bind_vertex_array(Some(other));
        assert_eq!(fixture.snapshot_state(), initial_state);
    }
}
