//! `check_feedback`: the programs that it accepts fill the struct, and the others are rejected.

use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{Error, Layout, VertexLayout};

use super::feedback::create_reads;
use super::fixture::{Fixture, TestBackend};
use super::interface::declare_vertex;
use crate::objects;

declare_vertex!(
    #[vertex(prefix = "a_")]
    Particle { pos: [f32; 2], velocity: [f32; 2], id: u32 }
);

const DECLARATIONS: &str = "out vec2 out_pos; out vec2 vVelocity; flat out uint id; flat out int new_id; out vec3 next_pos; out float other;";
const STATEMENTS: &str = "out_pos = vec2(1, 2); vVelocity = vec2(3, 4); id = 5u; new_id = 6; next_pos = vec3(7); other = 8.0;";

impl<B: TestBackend> Fixture<'_, B> {
    pub(crate) fn create_feedback_program(
        &self,
        [declarations, statements]: [&str; 2],
        names: &[&str],
        mode: u32,
    ) -> glow::Program {
        let header = self.get_glsl_header();
        let vertex = format!(
            "{header}{declarations}\nvoid main() {{ {statements} gl_Position = vec4(0.0); }}"
        );
        unsafe {
            let program = objects::create_unlinked_program(
                &self.glow,
                &vertex,
                &format!("{header}void main() {{}}"),
            )
            .unwrap();
            self.glow.transform_feedback_varyings(program, names, mode);
            self.link_program(program)
        }
    }

    /// Returns the first `word_count` words that `program` writes for two vertices.
    pub(crate) fn capture_words(&self, program: glow::Program, word_count: usize) -> Vec<u32> {
        let reads = create_reads(&[("unused", "uint"); 32]);
        self.bind_vertex_array(unsafe { self.glow.create_vertex_array().ok() });
        let values = self.capture_draw((program, &reads), glow::POINTS, 1, || unsafe {
            self.glow.draw_arrays(glow::POINTS, 0, 2)
        });
        values.concat().concat()[..word_count].iter().map(|&word| word as u32).collect()
    }

    #[track_caller]
    pub(crate) fn assert_feedback_error(
        &self,
        layout: &Layout<'_>,
        program: glow::Program,
        expected: &str,
    ) {
        let error =
            unsafe { layout.check_feedback(self.gl, B::convert_program(program)).unwrap_err() };
        assert!(matches!(&error, Error::Feedback(text) if text.contains(expected)), "{error}");
    }
}

pub(crate) fn accepts_matching_feedback_outputs<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let program = fixture.create_feedback_program(
        [DECLARATIONS, STATEMENTS],
        &["out_pos", "vVelocity", "id"],
        glow::INTERLEAVED_ATTRIBS,
    );
    assert_eq!(
        unsafe { Particle::LAYOUT.check_feedback(fixture.gl, B::convert_program(program)) },
        Ok(())
    );
    let expected = [Particle { pos: [1.0, 2.0], velocity: [3.0, 4.0], id: 5 }; 2];
    assert_eq!(fixture.capture_words(program, 10), bytemuck::cast_slice::<_, u32>(&expected));

    declare_vertex!(Instance {
        basis: [[f32; 2]; 2],
        #[vertex(normalized)]
        color: [u8; 4]
    });
    let source = [
        "out mat2 out_basis; flat out uint out_color;",
        "out_basis = mat2(1, 2, 3, 4); out_color = 0x04030201u;",
    ];
    let program = fixture.create_feedback_program(
        source,
        &["out_basis", "out_color"],
        glow::INTERLEAVED_ATTRIBS,
    );
    assert_eq!(
        unsafe { Instance::LAYOUT.check_feedback(fixture.gl, B::convert_program(program)) },
        Ok(())
    );
    let expected = [Instance { basis: [[1.0, 2.0], [3.0, 4.0]], color: [1, 2, 3, 4] }; 2];
    assert_eq!(fixture.capture_words(program, 10), bytemuck::cast_slice::<_, u32>(&expected));
}

pub(crate) fn rejects_mismatched_feedback_outputs<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let cases: [(&[_], _); 6] = [
        (
            &["vVelocity", "out_pos", "id"],
            "`vVelocity` is written at offset 0, but field `velocity` is at offset 8",
        ),
        (&["out_pos", "vVelocity", "new_id"], "type `int`, but field `id` stores 1 of type `uint`"),
        (&["next_pos", "vVelocity", "id"], "type `vec3`, but field `pos` stores 1 of type `vec2`"),
        (&["out_pos", "vVelocity"], "offset 16 of field `id`"),
        (&["out_pos", "vVelocity", "id", "other"], "`other` has no matching field"),
        (&[], "captures no output"),
    ];
    let create_program =
        |names, mode| fixture.create_feedback_program([DECLARATIONS, STATEMENTS], names, mode);
    for (names, expected) in cases {
        fixture.assert_feedback_error(
            &Particle::LAYOUT,
            create_program(names, glow::INTERLEAVED_ATTRIBS),
            expected,
        );
    }
    let names = &["out_pos", "vVelocity", "id"];
    fixture.assert_feedback_error(
        &Particle::LAYOUT,
        create_program(names, glow::SEPARATE_ATTRIBS),
        "several buffers",
    );
    declare_vertex!(Padded {
        pos: [f32; 2],
        velocity: [f32; 2],
        id: u32,
        #[vertex(skip)]
        padding: u32
    });
    fixture.assert_feedback_error(
        &Padded::LAYOUT,
        create_program(names, glow::INTERLEAVED_ATTRIBS),
        "stride of 20 bytes, but the struct has 24",
    );
}

pub(crate) fn rejects_contexts_without_feedback<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let program = fixture.get_canvas_program(&["float value"], "0", "value");
    fixture.assert_feedback_error(&Particle::LAYOUT, program, "request OpenGL 3.0");
}
