//! Compares the inputs that `include_shader!` parses from generated shaders with the linker's
//! active inputs.

#[path = "../../vertex-derive/src/shader/parser/mod.rs"]
mod parser;

use std::collections::BTreeSet;
use std::fmt::Write;

use fastrand::Rng;
use shared::objects;
use vertex_runtime::glow::{self, HasContext};

use crate::contexts::{DESKTOP, ES_3_0, for_each_context};

/// An input's name, GL type and array length.
type Input = (String, u32, u32);

const TYPES: [(&str, u32); 7] = [
    ("float", glow::FLOAT),
    ("vec2", glow::FLOAT_VEC2),
    ("vec4", glow::FLOAT_VEC4),
    ("ivec3", glow::INT_VEC3),
    ("uint", glow::UNSIGNED_INT),
    ("mat2", glow::FLOAT_MAT2),
    ("mat2x3", glow::FLOAT_MAT2x3),
];

const PRELUDE: &str = "\
#define I in
#define DECLARE(type, name) I type name
#define TWO 2
const int ONE = 1;
// in vec3 commented; 注释, «примечание», it's \"quoted\"
/* in vec3 also_commented;
#define I out */
uniform Block { vec4 member; } block;
float twice(in float x, const in float y) { return x + y; }
float declared(in vec2 z);
#if 0
in vec3 never;
#error \"not reached\"
#endif
";

/// Conditional directives. The driver's preprocessor is the reference for their values.
const CONDITIONS: [&str; 8] = [
    "#if 1",
    "#ifdef GL_ES",
    "#ifndef GL_ES",
    "#if __VERSION__ >= 330",
    "#if defined(GIVEN) && GIVEN == 3",
    "#if (TWO) * 2 > 5 || !defined MISSING",
    "#ifdef MISSING",
    "  #  if (GIVEN - 3)",
];

/// Generates a shader without a `#version` line in which every declared input is active.
fn generate_shader(rng: &mut Rng, has_arrays: bool) -> String {
    let (mut text, mut main) = (PRELUDE.to_owned(), String::new());
    for index in 0..rng.usize(1..=3) {
        let ((glsl_type, _), name) = (rng.choice(TYPES).unwrap(), format!("input{index}"));
        let (declaration, uses) = match rng.u8(..if has_arrays { 8 } else { 6 }) {
            0 => (format!("in {glsl_type} {name};"), vec![name]),
            1 => (format!("I highp {glsl_type}\n\t{name} ; // note"), vec![name]),
            2 => (format!("DECLARE({glsl_type}, {name});"), vec![name]),
            3 => (
                format!("layout(location = {}) in /* , */ {glsl_type} {name};", 4 * index),
                vec![name],
            ),
            4 => (format!("in {glsl_type} {name}, {name}b;"), vec![name.clone(), name + "b"]),
            5 => (
                format!("out {glsl_type} {name};")
                    .replace("out i", "flat out i")
                    .replace("out u", "flat out u"),
                vec![],
            ),
            6 => (
                format!("in {glsl_type} {name}[TWO * (ONE + 1) - 2];"),
                vec![format!("{name}[0]"), format!("{name}[1]")],
            ),
            _ => (
                format!("in {glsl_type}[2] {name};"),
                vec![format!("{name}[0]"), format!("{name}[1]")],
            ),
        };
        let condition = rng.choice(CONDITIONS).unwrap();
        writeln!(text, "{condition}\n{declaration}\n#else\nin vec2 other{index};\n#endif").unwrap();
        let uses: String = uses.iter().map(|value| format!("sum += float({value});")).collect();
        writeln!(main, "{condition}\n{uses}\n#else\nsum += other{index}.x;\n#endif").unwrap();
    }
    write!(text, "void main() {{ float sum = twice(1.0, 2.0);\n{main}gl_Position = vec4(sum); }}")
        .unwrap();
    if rng.bool() { text.replace('\n', "\r\n") } else { text }
}

#[test]
fn parsed_inputs_equal_active_inputs() {
    for_each_context(&[DESKTOP, ES_3_0], |context| {
        let (gl, is_desktop) = (&context.driver.glow, context.driver.is_desktop());
        let version = if is_desktop { "330 core" } else { "300 es" };
        for seed in 0..60 {
            let text = generate_shader(&mut Rng::with_seed(seed), is_desktop);
            let full_source = format!("#version {version}\n#define GIVEN 3\n{text}");
            let linked: BTreeSet<Input> = unsafe {
                let program = objects::create_program(
                    gl,
                    &full_source,
                    &format!("#version {version}\nvoid main() {{}}"),
                )
                .unwrap();
                let inputs = (0..gl.get_active_attributes(program))
                    .filter_map(|index| gl.get_active_attribute(program, index));
                inputs
                    .map(|input| (input.name.replace("[0]", ""), input.atype, input.size as u32))
                    .collect()
            };

            let parse_inputs = |text: &str,
                                defines: &[String],
                                version: Option<&str>|
             -> Vec<BTreeSet<Input>> {
                let permutations = parser::parse_shader(text, defines, version)
                    .unwrap_or_else(|error| panic!("{:?}: {}\n{text}", error.line, error.message));
                let convert_declaration = |input: parser::Declaration| {
                    assert!(text.lines().nth(input.line - 1).unwrap().contains(&input.name));
                    let gl_type =
                        TYPES.iter().find(|(name, _)| *name == input.glsl_type).unwrap().1;
                    (input.name, gl_type, input.array_len)
                };
                permutations
                    .into_iter()
                    .map(|(_, inputs)| {
                        inputs
                            .into_iter()
                            .filter(|input| !input.name.starts_with("gl_"))
                            .map(convert_declaration)
                            .collect()
                    })
                    .collect()
            };
            let extra_defines = ["GIVEN=3".to_owned()];
            assert_eq!(
                parse_inputs(&full_source, &[], None),
                std::slice::from_ref(&linked),
                "{full_source}"
            );
            assert_eq!(
                parse_inputs(&text, &extra_defines, Some(version)),
                std::slice::from_ref(&linked),
                "{full_source}"
            );
            assert!(parse_inputs(&text, &extra_defines, None).contains(&linked), "{full_source}");
        }
    });
}
