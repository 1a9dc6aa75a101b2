//! The exact sequence of GL calls on each path.
#![allow(clippy::undocumented_unsafe_blocks, reason = "the recorder makes no GL calls")]

use shared::recorder::Recorder;
use vertex_runtime::backend::{ActiveInput, Backend};
use vertex_runtime::{BufferLayout, Error, Path, Setup, VertexArray, VertexBuffer, VertexLayout};

#[derive(Clone, Copy, VertexLayout)]
#[repr(C)]
struct Vertex {
    pos: [f32; 3],
    uv: [f32; 2],
}

#[derive(VertexLayout)]
#[repr(C)]
struct Instance {
    scale: f64,
    id: u32,
}

const LAYOUTS: [BufferLayout; 2] = [Vertex::LAYOUT.per_vertex(), Instance::LAYOUT.per_instance()];

/// Makes `gl` report a `vec2` input for each of `names`, at consecutive locations from 0.
pub(crate) fn add_vec2_inputs(mut gl: Recorder, names: &[&'static str]) -> Recorder {
    let create_input = |(location, &name)| ActiveInput {
        name,
        gl_type: 0x8B50,
        size: 1,
        location: Some(location),
    };
    gl.inputs = (0..).zip(names).map(create_input).collect();
    gl
}

fn create_view<T: VertexLayout>(name: &'static str) -> VertexBuffer<T, &'static str> {
    unsafe { VertexBuffer::from_raw_parts(name, 0, 3) }
}

#[track_caller]
pub(crate) fn assert_calls(gl: &Recorder, expected: &str) {
    assert_eq!(gl.take_calls(), expected.trim().lines().map(str::trim).collect::<Vec<_>>());
}

#[test]
fn readme_lists_recorded_calls() {
    let gl = Recorder::new("4.5");
    let gl = add_vec2_inputs(gl, &["pos", "uv"]);
    let _ = unsafe { VertexArray::new(&gl, "program", create_view::<Vertex>("buffer")).unwrap() };
    let calls = gl.take_calls();
    let documented_calls: Vec<_> =
        calls.iter().filter(|call| call.contains("Format") || call.contains("Buffer")).collect();
    let expected = [
        "glVertexArrayAttribFormat(vao, 0, 3, GL_FLOAT, GL_FALSE, 0);",
        "glVertexArrayAttribFormat(vao, 1, 2, GL_FLOAT, GL_FALSE, 12);",
        "glVertexArrayVertexBuffer(vao, 0, buffer, 0, 20);",
    ];
    assert_eq!(documented_calls, expected);
    assert!(include_str!("../../README.md").contains(&expected.join("\n")));
}

#[test]
fn create_on_direct_path_does_not_bind_or_query() {
    let gl = Recorder::new("4.5");
    let _ = unsafe {
        Setup::new(&gl).with_buffers(&[("vertices", 0), ("instances", 32)]).create(LAYOUTS).unwrap()
    };
    assert_calls(
        &gl,
        "
        glCreateVertexArrays(1, &vao);
        glEnableVertexArrayAttrib(vao, 0);
        glVertexArrayAttribFormat(vao, 0, 3, GL_FLOAT, GL_FALSE, 0);
        glEnableVertexArrayAttrib(vao, 1);
        glVertexArrayAttribFormat(vao, 1, 2, GL_FLOAT, GL_FALSE, 12);
        glVertexArrayAttribBinding(vao, 1, 0);
        glEnableVertexArrayAttrib(vao, 2);
        glVertexArrayAttribLFormat(vao, 2, 1, GL_DOUBLE, 0);
        glVertexArrayAttribBinding(vao, 2, 1);
        glEnableVertexArrayAttrib(vao, 3);
        glVertexArrayAttribIFormat(vao, 3, 1, GL_UNSIGNED_INT, 8);
        glVertexArrayAttribBinding(vao, 3, 1);
        glVertexArrayBindingDivisor(vao, 1, 1);
        glVertexArrayVertexBuffer(vao, 0, vertices, 0, 20);
        glVertexArrayVertexBuffer(vao, 1, instances, 32, 16);",
    );
}

#[test]
fn create_on_separate_path_binds_once() {
    let gl = Recorder::new("4.3");
    let _ = unsafe {
        Setup::new(&gl)
            .with_buffers(&[("instances", 0)])
            .with_indices("indices")
            .create([LAYOUTS[1]])
            .unwrap()
    };
    assert_calls(
        &gl,
        "
        glGenVertexArrays(1, &vao);
        glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &old_vao);
        glBindVertexArray(vao);
        glEnableVertexAttribArray(0);
        glVertexAttribLFormat(0, 1, GL_DOUBLE, 0);
        glEnableVertexAttribArray(1);
        glVertexAttribIFormat(1, 1, GL_UNSIGNED_INT, 8);
        glVertexAttribBinding(1, 0);
        glVertexBindingDivisor(0, 1);
        glBindVertexBuffer(0, instances, 0, 16);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
        glBindVertexArray(old_vao);",
    );
}

#[test]
fn create_on_pointer_path_binds_once() {
    let gl = Recorder::new("4.1");
    let _ = unsafe {
        Setup::new(&gl).with_buffers(&[("vertices", 0), ("instances", 32)]).create(LAYOUTS).unwrap()
    };
    assert_calls(
        &gl,
        "
        glGenVertexArrays(1, &vao);
        glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &old_vao);
        glGetIntegerv(GL_ARRAY_BUFFER_BINDING, &old_buffer);
        glBindVertexArray(vao);
        glEnableVertexAttribArray(0);
        glEnableVertexAttribArray(1);
        glEnableVertexAttribArray(2);
        glVertexAttribDivisor(2, 1);
        glEnableVertexAttribArray(3);
        glVertexAttribDivisor(3, 1);
        glBindBuffer(GL_ARRAY_BUFFER, vertices);
        glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 20, 0);
        glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, 20, 12);
        glBindBuffer(GL_ARRAY_BUFFER, instances);
        glVertexAttribLPointer(2, 1, GL_DOUBLE, 16, 32);
        glVertexAttribIPointer(3, 1, GL_UNSIGNED_INT, 16, 40);
        glBindBuffer(GL_ARRAY_BUFFER, old_buffer);
        glBindVertexArray(old_vao);",
    );

    let _ = unsafe { Setup::new(&gl).create([LAYOUTS[0]]).unwrap() };
    assert!(gl.take_calls().iter().all(|call| !call.contains("ARRAY_BUFFER")));
}

#[test]
fn attach_bound_does_not_query() {
    let expected = [
        (Path::Direct, "glVertexArrayVertexBuffer(vao, 0, next, 40, 20);"),
        (Path::Separate, "glBindVertexBuffer(0, next, 40, 20);"),
        (
            Path::Pointer,
            "
            glBindBuffer(GL_ARRAY_BUFFER, next);
            glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 20, 40);
            glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, 20, 52);",
        ),
    ];
    for (path, calls) in expected {
        let gl = Recorder::new("4.5");
        let (_, input) = unsafe { Setup::new(&gl).path(path).create(LAYOUTS).unwrap() };
        gl.take_calls();
        unsafe { input.attach_bound(&gl, 0, "next", 40).unwrap() };
        assert_calls(&gl, calls);
    }
}

#[test]
fn direct_path_attaches_without_binding() {
    let gl = Recorder::new("4.5");
    let (_, input) =
        unsafe { Setup::new(&gl).with_indices("indices").create([LAYOUTS[0]]).unwrap() };
    assert!(gl.take_calls().iter().all(|call| !call.starts_with("glBind")));
    unsafe { input.attach(&gl, "next").unwrap() };
    assert_calls(&gl, "glVertexArrayVertexBuffer(vao, 0, next, 0, 20);");
    unsafe { input.attach_indices(&gl, "indices") };
    assert_calls(&gl, "glIsBuffer(indices);\nglVertexArrayElementBuffer(vao, indices);");
}

#[test]
fn does_not_rebind_bound_vertex_array() {
    let gl = Recorder::new("4.3");
    let input = unsafe { Vertex::LAYOUT.apply(&gl, "old_vao").unwrap() };
    gl.take_calls();
    unsafe { input.attach(&gl, "next").unwrap() };
    assert_calls(
        &gl,
        "glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &old_vao);\nglBindVertexBuffer(0, next, 0, 20);",
    );
}

#[test]
fn apply_resets_all_locations_up_to_context_limit() {
    let mut gl = Recorder::new("3.3");
    gl.limit = 29;
    let _ = unsafe { Setup::new(&gl).apply("vao", [LAYOUTS[0].start_at(20)]).unwrap() };
    let calls = gl.take_calls();
    let count_calls = |prefix: &str| calls.iter().filter(|call| call.starts_with(prefix)).count();
    assert_eq!(
        [
            count_calls("glGetIntegerv(0x8869"),
            count_calls("glDisable"),
            count_calls("glVertexAttribDivisor")
        ],
        [1, 27, 29]
    );
    assert!(calls.contains(&"glDisableVertexAttribArray(28);".into()));
}

#[test]
fn smart_pointer_forwards_to_backend() {
    let mut gl = Recorder::new("3.3");
    gl.extensions.push("GL_ARB_vertex_attrib_binding");
    let shared = std::rc::Rc::new(gl);
    assert!(
        shared.has_extension("GL_ARB_vertex_attrib_binding") && !shared.has_extension("GL_other")
    );
    assert_eq!(unsafe { Vertex::LAYOUT.apply(&shared, "vao") }.unwrap().path(), Path::Separate);
    let setup = format!("{:?}", Setup::new(&shared).path(Path::Pointer));
    assert!(setup.contains("minor: 3") && setup.contains("Pointer"), "{setup}");
}

#[test]
fn duplicate_repeats_create_calls_without_reflection() {
    for version in ["4.5", "4.3", "3.3"] {
        let mut gl = add_vec2_inputs(Recorder::new(version), &["pos", "uv"]);
        let array =
            unsafe { VertexArray::new(&gl, "program", create_view::<Vertex>("first")).unwrap() };
        gl.inputs.clear();
        gl.take_calls();
        let (_, input) =
            unsafe { Setup::new(&gl).with_buffers(&[("next", 0)]).create(LAYOUTS[0]).unwrap() };
        let created = gl.take_calls();
        let _ = unsafe { array.duplicate(&gl, create_view("next")).unwrap() };
        assert_eq!(gl.take_calls(), created);
        let _ = unsafe { input.duplicate(&gl, &[("next", 0)]).unwrap() };
        assert_eq!(gl.take_calls(), created);
        assert!(unsafe {
            input.duplicate(&gl, &[]).is_err() && input.duplicate(&gl, &[("next", 2)]).is_err()
        });
        assert_calls(&gl, "");
    }
}

#[test]
fn emulated_vao_issues_minimal_calls_on_bind_and_unbind() {
    let mut gl = add_vec2_inputs(Recorder::new("2.1"), &["uv", "offset"]);
    gl.extensions.push("GL_ARB_instanced_arrays");
    let offsets = create_view::<[f32; 2]>("offsets");
    let buffers = (create_view::<Vertex>("first"), offsets.named("offset").per_instance());
    unsafe {
        let mut array = VertexArray::new(&gl, "program", buffers).unwrap();
        array.attach(&gl, (create_view("vertices"), offsets.slice(1..).unwrap())).unwrap();
        array.attach_indices(&gl, "indices");
        assert_calls(&gl, "");
        array.bind(&gl);
        array.unbind(&gl);
        array.delete(&gl);
    }
    assert_calls(
        &gl,
        "
        glEnableVertexAttribArray(0);
        glVertexAttribDivisor(0, 0);
        glEnableVertexAttribArray(1);
        glVertexAttribDivisor(1, 1);
        glBindBuffer(GL_ARRAY_BUFFER, vertices);
        glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 20, 12);
        glBindBuffer(GL_ARRAY_BUFFER, offsets);
        glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, 8, 8);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
        glDisableVertexAttribArray(0);
        glDisableVertexAttribArray(1);
        glVertexAttribDivisor(1, 0);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);",
    );

    let input = unsafe { Setup::new(&gl).apply_current(LAYOUTS[0]).unwrap() };
    assert!(unsafe { input.duplicate(&gl, &[("next", 0)]) }.is_err());
    let forced = unsafe { Setup::new(&gl).path(Path::Separate).vertex_array("program", buffers) };
    assert!(forced.is_err());
}

#[test]
fn typed_array_rejects_invalid_offsets() {
    #[derive(VertexLayout)]
    #[repr(C)]
    struct Mixed {
        unused: f64,
        pos: [f32; 2],
        uv: [f32; 2],
    }

    let gl = add_vec2_inputs(Recorder::new("4.5"), &["pos", "uv"]);
    let create_view_at =
        |offset| unsafe { VertexBuffer::<Mixed, _>::from_raw_parts("buffer", offset, 1) };
    let mut array = unsafe { VertexArray::new(&gl, "program", create_view_at(0)).unwrap() };
    assert_eq!(format!("{array:?}"), "VertexArray(Direct(\"vao\"), ..)");
    // The maximum offset is `isize::MAX` minus the stride. Only active attributes constrain the
    // alignment.
    let max = isize::MAX as usize - 24;
    let (last, over_max) = (max - 3, max + 1);
    let cases = [
        (4, Ok(())),
        (last, Ok(())),
        (2, Err(Error::MisalignedOffset { index: 0, offset: 2, alignment: 4 })),
        (9, Err(Error::MisalignedOffset { index: 0, offset: 9, alignment: 4 })),
        (over_max, Err(Error::OffsetTooLarge { index: 0, offset: over_max, max })),
        (max + 25, Err(Error::OffsetTooLarge { index: 0, offset: max + 25, max })),
    ];
    for (offset, expected) in cases {
        gl.take_calls();
        unsafe {
            assert_eq!(
                VertexArray::new(&gl, "program", create_view_at(offset)).map(drop),
                expected
            );
            assert_eq!(array.duplicate(&gl, create_view_at(offset)).map(drop), expected);
            assert_eq!(array.attach(&gl, create_view_at(offset)), expected);
            assert_eq!(array.attach_bound(&gl, create_view_at(offset)), expected);
        }
        assert_eq!(gl.take_calls().is_empty(), expected.is_err());
    }
}

#[test]
fn pointer_path_does_not_bind_unused_buffer() {
    let gl = add_vec2_inputs(Recorder::new("4.1"), &["uv"]);
    let buffers = [("vertices", 0), ("unused", 0)];
    unsafe {
        let _ = VertexArray::new(
            &gl,
            "program",
            (create_view::<Vertex>("vertices"), create_view::<f32>("unused")),
        );
        let _ = Setup::new(&gl).locations_from("program").with_buffers(&buffers).create(LAYOUTS);
    }
    let calls = gl.take_calls();
    let count_calls = |buffer| calls.iter().filter(|call| call.contains(buffer)).count();
    assert_eq!([count_calls("vertices"), count_calls("unused")], [2, 0]);
}

#[test]
fn upload_restores_array_buffer_binding() {
    let gl = Recorder::new("OpenGL ES 2.0");
    let upload = |usage| unsafe { VertexBuffer::upload(&gl, "buffer", &[[0_f32; 3]; 2], usage) };
    // ES 2 has no `GL_STATIC_READ`.
    assert!(upload(0x88E5).is_err());
    assert_eq!(
        upload(0x88E4).map(|view| (view.name(), view.offset(), view.len())),
        Ok(("buffer", 0, 2))
    );
    assert_calls(
        &gl,
        "
        glGetIntegerv(GL_ARRAY_BUFFER_BINDING, &old_buffer);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, 24, data, 0x88E4);
        glBindBuffer(GL_ARRAY_BUFFER, old_buffer);",
    );
}
