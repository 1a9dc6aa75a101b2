//! `check_feedback` with desktop features: gaps, explicit offsets, arrays and doubles.

use vertex_runtime::VertexLayout;
use vertex_runtime::glow::INTERLEAVED_ATTRIBS;

use crate::contexts::{DESKTOP, for_each_fixture, print_uncaptured};
use crate::portable::fixture::{Fixture, TestBackend};
use crate::portable::interface::declare_vertex;

declare_vertex!(Padded {
    age: f32,
    #[vertex(skip)]
    gap: u32,
    size: f32,
    #[vertex(skip)]
    padding: u32
});

const STATEMENTS: &str = "age = 1.0; size = 2.0;";

#[test]
fn check_feedback_follows_gaps_and_explicit_offsets() {
    fn run_test<B: TestBackend>(fixture: &Fixture<'_, B>) {
        if !fixture.supports_feature([44, 99, 99], &[]) {
            return print_uncaptured("NOT RUN: `xfb_offset`, which requires OpenGL 4.4");
        }
        let create_program = |declarations, names| {
            fixture.create_feedback_program([declarations, STATEMENTS], names, INTERLEAVED_ATTRIBS)
        };
        let plain = "out float age; out float size;";
        for program in [
            create_program(plain, &["age", "gl_SkipComponents1", "size", "gl_SkipComponents1"]),
            create_program(
                "layout(xfb_offset = 8, xfb_stride = 16) out float size; layout(xfb_offset = 0) out float age;",
                &[],
            ),
        ] {
            assert_eq!(
                unsafe { Padded::LAYOUT.check_feedback(fixture.gl, B::convert_program(program)) },
                Ok(())
            );
            let values =
                fixture.capture_words(program, 8).into_iter().step_by(2).map(f32::from_bits);
            assert_eq!(Vec::from_iter(values), [1.0, 2.0, 1.0, 2.0]);
        }
        let cases: [(_, &[_], _); 6] = [
            (plain, &["age", "gl_SkipComponents1", "size"], "stride of 12 bytes"),
            (plain, &["age", "gl_SkipComponents2", "size"], "written at offset 12"),
            (plain, &["age", "gl_NextBuffer", "size"], "several buffers"),
            (
                "layout(xfb_offset = 0, xfb_stride = 16) out float age; layout(xfb_offset = 4) out float size;",
                &[],
                "written at offset 4",
            ),
            (
                "layout(xfb_offset = 0, xfb_stride = 16) out float age; out float size;",
                &[],
                "of field `size`",
            ),
            (
                "layout(xfb_offset = 0, xfb_stride = 16) out float age; layout(xfb_buffer = 1, xfb_offset = 8) out float size;",
                &[],
                "several buffers",
            ),
        ];
        for (declarations, names, expected) in cases {
            fixture.assert_feedback_error(
                &Padded::LAYOUT,
                create_program(declarations, names),
                expected,
            );
        }
    }
    for_each_fixture!(&[DESKTOP], run_test);
}

#[test]
fn check_feedback_compares_array_elements() {
    declare_vertex!(Weights { weights: [[f32; 1]; 2] });
    fn run_test<B: TestBackend>(fixture: &Fixture<'_, B>) {
        let source = ["out float out_weights[2];", "out_weights = float[](1.0, 2.0);"];
        let create_program =
            |names| fixture.create_feedback_program(source, names, INTERLEAVED_ATTRIBS);
        for names in [&["out_weights"][..], &["out_weights[0]", "out_weights[1]"]] {
            assert_eq!(
                unsafe {
                    Weights::LAYOUT
                        .check_feedback(fixture.gl, B::convert_program(create_program(names)))
                },
                Ok(())
            );
        }
        fixture.assert_feedback_error(
            &Weights::LAYOUT,
            create_program(&["out_weights[1]", "out_weights[0]"]),
            "written at offset 0",
        );
    }
    for_each_fixture!(&[DESKTOP], run_test);
}

#[test]
fn check_feedback_rejects_misaligned_double() {
    #[derive(VertexLayout)]
    #[repr(C)]
    struct Sample {
        age: f32,
        size: f64,
    }
    fn run_test<B: TestBackend>(fixture: &Fixture<'_, B>) {
        if !fixture.supports_core_doubles() {
            return print_uncaptured("NOT RUN: double outputs, which require OpenGL 4.1");
        }
        let program = fixture.create_feedback_program(
            ["out float age; flat out double size;", STATEMENTS],
            &["age", "size"],
            INTERLEAVED_ATTRIBS,
        );
        fixture.assert_feedback_error(
            &Sample::LAYOUT,
            program,
            "written at offset 4, but field `size` is at offset 8",
        );
    }
    for_each_fixture!(&[DESKTOP], run_test);
}
