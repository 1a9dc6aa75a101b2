//! The exact GL calls of draw passes, and the driver workarounds for platforms that cannot run here.
#![allow(clippy::undocumented_unsafe_blocks, reason = "the recorder makes no GL calls")]

use shared::recorder::Recorder;
use vertex_runtime::glow::TRIANGLES;
use vertex_runtime::{
    Error, Feature, IndexBuffer, Path, Setup, VertexArray, VertexBuffer, VertexLayout,
};

use crate::calls::{add_vec2_inputs, assert_calls};

type Positions = VertexBuffer<[f32; 2], &'static str>;

fn create_recorder(version: &str) -> Recorder {
    add_vec2_inputs(Recorder::new(version), &["value"])
}

fn create_mesh(buffer: &'static str, index: usize) -> (Positions, IndexBuffer<u16, &'static str>) {
    unsafe {
        (
            VertexBuffer::from_raw_parts(buffer, 24 * index, 3),
            IndexBuffer::from_raw_parts("indices", 6 * index, 3, 2),
        )
    }
}

/// Draws three meshes from one buffer and one from another, and leaves only those calls in the log.
fn record_meshes(gl: &Recorder) {
    unsafe {
        let mut array = VertexArray::from_program(gl, "program").unwrap();
        let mut pass = array.begin_pass(gl, "program").unwrap();
        gl.take_calls();
        let meshes = [("a", 0), ("a", 1), ("a", 2), ("b", 0)]
            .map(|(buffer, index)| create_mesh(buffer, index));
        pass.multi_draw_elements(TRIANGLES, meshes).unwrap();
    }
}

#[test]
fn merges_draws_that_share_buffers() {
    let gl = create_recorder("4.5");
    record_meshes(&gl);
    assert_calls(
        &gl,
        "
        glVertexArrayVertexBuffer(vao, 0, a, 0, 8);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
        glMultiDrawElementsBaseVertex(4, [3, 3, 3], GL_UNSIGNED_SHORT, [0, 6, 12], [0, 3, 6]);
        glVertexArrayVertexBuffer(vao, 0, b, 0, 8);
        glDrawElements(4, 3, GL_UNSIGNED_SHORT, 0);
        glBindVertexArray(0);",
    );
}

#[test]
fn rebinds_at_offsets_without_base_vertex() {
    let gl = create_recorder("OpenGL ES 3.1");
    record_meshes(&gl);
    assert_calls(
        &gl,
        "
        glBindVertexBuffer(0, a, 0, 8);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
        glDrawElements(4, 3, GL_UNSIGNED_SHORT, 0);
        glBindVertexBuffer(0, a, 24, 8);
        glDrawElements(4, 3, GL_UNSIGNED_SHORT, 6);
        glBindVertexBuffer(0, a, 48, 8);
        glDrawElements(4, 3, GL_UNSIGNED_SHORT, 12);
        glBindVertexBuffer(0, b, 0, 8);
        glDrawElements(4, 3, GL_UNSIGNED_SHORT, 0);
        glBindVertexArray(0);",
    );
}

#[test]
fn writes_make_no_query() {
    let (gl, (vertices, indices)) = (create_recorder("3.3"), create_mesh("vertices", 1));
    let _ = unsafe {
        (
            vertices.write_vertices(&gl, &[[0_f32; 2]]).unwrap(),
            indices.write_indices(&gl, &[2]).unwrap(),
        )
    };
    assert_calls(
        &gl,
        "
        glBindBuffer(GL_COPY_WRITE_BUFFER, vertices);
        glBufferSubData(GL_COPY_WRITE_BUFFER, 24, [0, 0, 0, 0, 0, 0, 0, 0]);
        glBindBuffer(GL_COPY_WRITE_BUFFER, indices);
        glBufferSubData(GL_COPY_WRITE_BUFFER, 6, [2, 0]);",
    );
}

#[test]
fn u32_indices_require_extension_on_es_2() {
    for extensions in [vec![], vec!["GL_OES_element_index_uint"]] {
        let mut gl = create_recorder("OpenGL ES 2.0");
        gl.extensions = extensions;
        let result = unsafe {
            let (vertices, indices) =
                (create_mesh("a", 0).0, IndexBuffer::from_raw_parts("indices", 0, 3, 2_u32));
            VertexArray::new(&gl, "program", vertices)
                .unwrap()
                .begin_pass(&gl, "program")
                .unwrap()
                .draw_elements(TRIANGLES, vertices, indices)
        };
        let is_unsupported =
            matches!(result, Err(Error::Unsupported { feature: Feature::Uint32Indices, .. }));
        assert_eq!(
            (is_unsupported, result.is_ok()),
            (gl.extensions.is_empty(), !gl.extensions.is_empty())
        );
    }
}

#[test]
fn intel_on_windows_defaults_to_pointer_path() {
    let select_path = |version| unsafe {
        Setup::new(&Recorder::new(version)).create(f32::LAYOUT.per_vertex()).unwrap().1.path()
    };
    assert_eq!(
        ["4.6.0 - Build 31.0.101.2111", "4.6.0 NVIDIA 550.54"].map(select_path),
        [Path::Pointer, Path::Direct]
    );
}

#[test]
fn angle_es_2_emulates_vertex_arrays() {
    let names = ["OpenGL ES 2.0.0 (ANGLE 2.1.1)", "OpenGL ES 2.0 Mesa 22.3"].map(|version| {
        let mut gl = create_recorder(version);
        gl.extensions.push("GL_OES_vertex_array_object");
        unsafe { VertexArray::new(&gl, "program", create_mesh("a", 0).0).unwrap().name() }
    });
    assert_eq!(names, [None, Some("vao")]);
}

#[test]
fn one_instance_uses_instanced_draw_on_es() {
    let gl = add_vec2_inputs(Recorder::new("OpenGL ES 3.0"), &["pos", "offset"]);
    let vertices = create_mesh("a", 0).0;
    let buffers =
        (vertices.named("pos"), vertices.slice(..1).unwrap().named("offset").per_instance());
    unsafe {
        VertexArray::new(&gl, "program", buffers)
            .unwrap()
            .begin_pass(&gl, "program")
            .unwrap()
            .draw_arrays(TRIANGLES, buffers)
            .unwrap()
    };
    assert!(gl.take_calls().contains(&"glDrawArraysInstanced(4, 0, 3, 1);".into()));
}

#[test]
fn apply_resets_extension_divisors_on_es_2() {
    let has_reset = [vec![], vec!["GL_EXT_instanced_arrays"]].map(|extensions| {
        let mut gl = create_recorder("OpenGL ES 2.0");
        gl.extensions = extensions;
        let _ = unsafe { Setup::new(&gl).apply_current(f32::LAYOUT.per_vertex()).unwrap() };
        gl.take_calls().contains(&"glVertexAttribDivisor(0, 0);".into())
    });
    assert_eq!(has_reset, [false, true]);
}

#[test]
fn rejects_options_that_a_method_would_ignore() {
    let (gl, layout) = (create_recorder("3.3"), f32::LAYOUT.per_vertex());
    let errors = unsafe {
        [
            Setup::new(&gl).without_vertex_array_object().create(layout).err(),
            Setup::new(&gl)
                .with_buffers(&[("b", 0)])
                .vertex_array("program", create_mesh("a", 0).0)
                .err(),
        ]
    };
    let expected = [("without_vertex_array_object", "create"), ("with_buffers", "vertex_array")];
    assert_eq!(
        errors,
        expected.map(|(option, method)| Some(Error::UnusedOption { option, method }))
    );
    assert_calls(&gl, "");
}

/// Drivers report a mask of 0 for a compatibility context that was created without a version.
#[test]
fn enables_location_zero_unless_profile_is_core() {
    for (profile_mask, is_expected) in [(0, true), (1, false), (2, true)] {
        let mut gl = Recorder::new("4.5");
        gl.profile_mask = profile_mask;
        let _ = unsafe { Setup::new(&gl).create(f32::LAYOUT.per_vertex().start_at(1)).unwrap() };
        let is_enabled = gl.take_calls().contains(&"glEnableVertexArrayAttrib(vao, 0);".into());
        assert_eq!(is_enabled, is_expected, "{profile_mask}");
    }
}

#[test]
fn unsupported_path_reports_its_own_feature() {
    for version in ["2.1", "3.3", "4.3", "OpenGL ES 2.0", "OpenGL ES 3.0"] {
        let gl = Recorder::new(version);
        let result = unsafe { Setup::new(&gl).path(Path::Direct).create(f32::LAYOUT.per_vertex()) };
        assert!(
            matches!(result, Err(Error::Unsupported { feature: Feature::DirectStateAccess, .. })),
            "{version}"
        );
    }
}
