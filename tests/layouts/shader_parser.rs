//! The shader parser of `include_shader!`. The GL tests compare it with a linker.

#[path = "../../vertex-derive/src/shader/parser/mod.rs"]
#[expect(dead_code, unused_imports, reason = "only the macro reads the lines of declarations")]
mod parser;

use fastrand::Rng;
use parser::parse_shader;

fn expect_error(text: &str) -> parser::ParseError {
    parse_shader(text, &[], None).err().unwrap_or_else(|| panic!("{}", &text[..text.len().min(80)]))
}

/// Returns the input names of all permutations. The runtime filters the built-ins.
fn parse_names(text: &str) -> Vec<String> {
    let permutations = parse_shader(text, &[], None).unwrap_or_else(|error| panic!("{error:?}"));
    permutations.into_iter().flat_map(|(_, inputs)| inputs).map(|input| input.name).collect()
}

fn generate_driver_macro_tests(count: usize) -> String {
    (0..count).map(|index| format!("#ifdef GL_{index}\n#endif\n")).collect()
}

/// Defines `M1` to `M{length}`. Each expands to `get_body(next)`, and the last to 1.
fn generate_macro_chain(length: usize, get_body: fn(String) -> String) -> String {
    let define = |index| format!("#define M{index} {}\n", get_body(format!("M{}", index + 1)));
    format!("{}#define M{length} 1\n", String::from_iter((1..length).map(define)))
}

fn nest_calls(open: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + &close.repeat(depth)
}

#[test]
fn rejects_input_exceeding_limits() {
    let exponential_macros = generate_macro_chain(40, |next| format!("{next} {next}"));
    let pair_macros = "#define PAIR(x) 0, x\n#define E(x) D(x)\n";
    let (too_many_tokens, too_deep) = ("million tokens", "more than 64 levels");
    let cases = [
        (format!("{exponential_macros}M1"), too_many_tokens),
        (format!("{exponential_macros}#if M1\n#endif"), too_many_tokens),
        (format!("{exponential_macros}#if 1 + M1\n#endif"), too_many_tokens),
        (generate_macro_chain(65, |next| next) + "M1", too_deep),
        (generate_macro_chain(65, |next| next) + "#if M1\n#endif", too_deep),
        (format!("#define F(x) x\n{}", nest_calls("F(", ")", 5000)), too_deep),
        (
            format!("#define D(x) x x\n#define G D\n{}", nest_calls("G(1 ", ")", 40)),
            too_many_tokens,
        ),
        (
            format!("#define D(a, b) b b\n{pair_macros}{}", nest_calls("E(PAIR(1 ", "))", 25)),
            too_many_tokens,
        ),
        (format!("#define D(a, b) b b\n{}", nest_calls("D(0, 1 ", ")", 25)), too_many_tokens),
        (
            format!(
                "#define D(a, b) {}\n{pair_macros}{}",
                "b ".repeat(200),
                nest_calls("E(PAIR(1 ", "))", 3)
            ),
            too_many_tokens,
        ),
        (
            format!(
                "#define D(x) x x x x x x x x\n{}M1",
                generate_macro_chain(9, |next| format!("D({next})"))
            ),
            too_many_tokens,
        ),
        (format!("#if {}1\n#endif", "(".repeat(50_000)), "at most 64 nesting levels"),
        (format!("#if {}1\n#endif", "!".repeat(65)), "at most 64 nesting levels"),
        (generate_driver_macro_tests(9), "too many macros"),
        (generate_driver_macro_tests(8) + &"float f();".repeat(7000), "too many macros"),
        ((0..257).map(|index| format!("in float a{index};")).collect(), "more than 256 inputs"),
    ];
    for (text, expected) in cases {
        let message = expect_error(&text).message;
        assert!(message.contains(expected), "{}: {message}", &text[..text.len().min(80)]);
    }
    let message =
        expect_error(&format!("#version 330\n{}", generate_driver_macro_tests(9))).message;
    assert!(message.contains("too many macros") && !message.contains("`version`"), "{message}");
}

#[test]
fn rejects_invalid_or_unsupported_syntax() {
    let cases = [
        ("in vec4 a[SIZE];", "the array length is not"),
        ("in vec4 a[0];", "the array length is not"),
        ("int size = 2; in vec4 a[size];", "the array length is not"),
        ("layout(location = FIRST) in vec4 a;", "the location is not"),
        ("in Block { vec4 a; };", "cannot be a block"),
        ("ATTRIBUTE in vec4 a;", "expected a declaration"),
        ("ATTRIBUTE vec3 normal; void main() {}", "expected a declaration"),
        ("INPUT(1, vec3, normal); void main() {}", "expected a declaration"),
        ("void main() {} INPUTS;", "expected a declaration"),
        ("INPUTS void main() {}", "expected a declaration"),
        ("INPUTS uniform float x; void main() {}", "expected a declaration"),
        ("void main() {", "unterminated declaration"),
        ("void main() {} {", "unterminated declaration"),
        ("#define F(x) x\nF(1", "unterminated call"),
        ("#define F(x) x\nF(1, 2)", "requires 1 argument"),
        ("#define F(x\n", "expected `)`"),
        ("#define A 1\n#define A 2\n", "is redefined"),
        ("#ifdef VERTEX\nin vec2 a; void main() {}\n#endif", "neither `main` nor an input"),
        ("float f();", "neither `main` nor an input"),
        ("#version 300\nin vec2 a;", "invalid version"),
        ("#version 100 core\nin vec2 a;", "invalid version"),
        ("layout(location = 0, component = 2) in vec2 a;", "remove `component`"),
        ("layout(location = 0, COMPONENT = 2) in vec2 a;", "remove `component`"),
        ("const int BASE = 0; layout(component = BASE + 2) in vec2 a;", "remove `component`"),
        ("layout(component = 0) layout(component = 2) in vec2 a;", "remove `component`"),
        ("} in vec4 a;", "unmatched `}`"),
        ("#if 1\nin vec4 a;", "expected `#endif`"),
        ("#endif\nin vec4 a;", "without `#if`"),
        ("#if 1 / 0\n#endif", "division by zero"),
        ("#if defined\n#endif", "expected a name"),
        ("#import x\n", "invalid directive"),
        ("in vec2 a\0b;", "unexpected `\\0`"),
    ];
    for (text, expected) in cases {
        let message = expect_error(text).message;
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn errors_report_their_line() {
    let cases = [
        ("in vec2 a;\n\n#error no\nin vec2 b;", 3),
        ("in vec2 a;\r\n#define A \\\r\n1\r\n#include <b>\r\n", 4),
        ("void main() {\n}\n}\n", 3),
        ("#\n#\n#\n#\n#\n#\n#\n#\n#\n#\n#define A(\n", 11),
        ("in vec2 a;\nin vec2 b[99999999999999999999999];", 2),
        ("/*\n\n*/ in vec2 a;\rin b;", 4),
    ];
    for (text, line) in cases {
        assert_eq!(expect_error(text).line, Some(line), "{text}");
    }
}

#[test]
fn accepts_driver_compatible_syntax() {
    let nested = "mad(x, y, ".repeat(12) + "z" + &")".repeat(12);
    let preludes = [
        "#if 0\nsee #12, 2019-08-09\n#endif".to_owned(),
        format!("#define mad(a, b, c) ((a) * (b) + (c))\nfloat f = {nested};"),
        "int f(bool b) { if (b) { if (!b) { return 1; } } return 0; }".into(),
        format!(
            "#define F(a, b) a a a a b\n#define OPEN {{\nvoid f() OPEN {} }}",
            nest_calls("F(1, ", ")", 12)
        ),
        "#define F(x) x\n#define G F\n#if defined(G) && defined G && G(1)\n#endif".into(),
        "#define D(x) (x + x)\n#define TWICE(f, x) f(f(x))\nconst int n = TWICE(D, 1);".into(),
        "#define D(x) x\n#define OPEN D(\nconst int n = OPEN 1);".into(),
        "#define A 1\n#define A 1\n#undef A\n#define A 2".into(),
        generate_driver_macro_tests(8),
        generate_driver_macro_tests(8) + &"float f(float x){return x+1.;}\n".repeat(680),
        (0..600)
            .map(|index| format!("#define N{index} 1\nconst int n{index} = N{index};\n"))
            .collect(),
        "void f() {};;".into(),
        "in vec4 gl_Color;".into(),
        "#".into(),
        "#if -(1 << 63)\n#endif".into(),
        "#if 0 && 1 / 0\n#endif".into(),
        format!("#if !0{}\n#endif", "+0".repeat(5000)),
        generate_macro_chain(64, |next| next) + "const int n = M1;",
        generate_macro_chain(64, |next| next) + "#if M1\n#endif",
        "#define E\n#undef E\n".repeat(3000) + "#define E\n" + &"E ".repeat(12_000),
        (0..9).map(|index| format!("#extension GL_{index} : enable\n")).collect(),
        "#define sq(x) x * x\nstruct S { float sq; };".into(),
        "invariant gl_Position; precision highp float; float[2] f(); flat out HIGHP int b;".into(),
        "layout(std430) readonly buffer B { int x; } b[2]; const vec2 C[2] = { vec2(0), vec2(1) };"
            .into(),
        "const float c[1] = {1.}, d[1] = {2.};".into(),
        "struct S { int a; } s; const uint M = ~0u; layout(std140) uniform;".into(),
    ];
    for prelude in preludes {
        assert_eq!(parse_names(&format!("{prelude}\nlayout(component = 0) in vec2 a;")), ["a"]);
    }
    let cases: [(_, &[_]); _] = [
        (
            "void main() { p = ftransform() + gl_MultiTexCoord1 + gl_Vertex; }",
            &["gl_Vertex", "gl_MultiTexCoord1"],
        ),
        ("vec3 n = gl_Normal; void main() {}", &["gl_Normal"]),
        ("#define N gl_Normal\nvoid main() { n = N; }", &["gl_Normal"]),
        (
            "#version 300 es\n#ifdef GL_es_profile\nin vec2 a;\n#else\nin vec2 b;\n#endif",
            &["b", "a"],
        ),
        ("in dvec2 a1lf; void main() { double x = 1.0lf + 2.LF; }", &["a1lf"]),
        ("#define CAT(a, b) a##b\nattribute vec2 a; void main() { CAT(x, y); }", &["a"]),
        ("#define in attribute\n#define x x\nin vec2 x; in int gl_VertexID;", &["x"]),
        ("#ifndef GL_ES\n#error only for ES\n#endif\nin vec2 a;", &["a"]),
        ("#define N 2\n#if N * 2 == 4 && N % 2 == 0\nin vec2 a;\n#endif", &["a"]),
        ("#version 330\n#if __VERSION__ / 100 >= 3\nin vec2 a;\n#endif", &["a"]),
        (
            "#if 0\nin vec2 a;\n#elif 1\nin vec2 b;\n#elif 1\nin vec2 c;\n#else\nin vec2 d;\n#endif",
            &["b"],
        ),
        ("#if 0\n#if 1\nin vec2 a;\n#else\nin vec2 b;\n#endif\n#endif\nin vec2 c;", &["c"]),
        ("in vec2 a;\n\0", &["a"]),
    ];
    for (text, expected) in cases {
        assert_eq!(parse_names(text), expected, "{text}");
    }
    assert_eq!(parse_names(&format!("in vec2 a{}b;", "\\\n".repeat(100_000))), ["ab"]);
}

#[test]
fn evaluates_array_lengths_and_locations() {
    let text = "#define JOINTS 8\nconst int BASE = 0x2, NEXT = BASE << 1;\n\
                layout(location = 1) layout(LOCATION = NEXT + 010) in vec4[3] w[JOINTS / 4];";
    let permutations = parse_shader(text, &[], None).unwrap();
    let input = &permutations[0].1[0];
    assert_eq!((input.array_len, input.inner_array_len, input.location), (6, 3, Some(12)));
}

#[test]
fn permutations_describe_their_condition() {
    let get_conditions = |text| {
        let permutations = parse_shader(text, &[], None).unwrap();
        Vec::from_iter(permutations.into_iter().map(|(condition, _)| condition))
    };
    assert_eq!(get_conditions("#ifdef GL_ES\nin lowp vec2 a;\n#else\nin vec2 a;\n#endif"), [""]);
    assert_eq!(
        get_conditions("#version 330\nin vec2 a;\n#ifdef GL_X\nin vec2 b;\n#endif"),
        ["", " if the driver defines `GL_X`"]
    );
    assert_eq!(
        get_conditions(
            "#version 330\nin vec2 a;\n#if defined GL_Y && !defined GL_X\nin vec2 b;\n#endif"
        ),
        ["", " if the driver defines `GL_Y`"]
    );
    assert_eq!(
        get_conditions("in vec2 a;\n#ifdef GL_ES\nin vec2 b;\n#endif")[1],
        " with `#version 100` (set `version` to exclude it)"
    );
}

#[test]
fn defines_apply_to_a_file_without_directives() {
    let permutations = parse_shader("AN_INPUT vec2 a;", &["AN_INPUT=in".into()], None).unwrap();
    assert_eq!(permutations[0].1[0].name, "a");
}

#[test]
fn rejects_defines_that_are_not_identifiers() {
    for define in ["F(x)=x", "=1", "A-B", "A=1\nin vec2 b;"] {
        let error = parse_shader("in vec2 a;", &[define.into()], None).err().unwrap();
        assert!(error.message.contains("in `defines`"), "{define}");
    }
}

/// Returns a random expression with minimal parentheses, its precedence in the GLSL specification's
/// table, and its value, which is computed on the tree. `None` is a division by zero or a out-of-range shift.
fn generate_expression(rng: &mut Rng, depth: u32) -> (String, usize, Option<i128>) {
    const LEVELS: [&[&str]; 10] = [
        &["||"],
        &["&&"],
        &["|"],
        &["^"],
        &["&"],
        &["==", "!="],
        &["<", ">", "<=", ">="],
        &["<<", ">>"],
        &["+", "-"],
        &["*", "/", "%"],
    ];
    let generate_operand = |rng: &mut Rng, min_level| {
        let (text, level, value) = generate_expression(rng, depth - 1);
        (if level < min_level { format!("({text})") } else { text }, value)
    };
    let (text, level, value) = match if depth == 0 { 0 } else { rng.u8(..8) } {
        0 => {
            let number = rng.i128(0..12);
            let (text, value) = match rng.u8(..8) {
                0 => ("FIVE".into(), 5),
                1 => ("UNDEFINED".into(), 0),
                2 => ("defined(FIVE)".into(), 1),
                3 => (format!("SAME({number:#x})"), number),
                4 => (format!("0{number:o}"), number),
                _ => (number.to_string(), number),
            };
            (text, LEVELS.len(), Some(value))
        }
        1 => {
            let (text, value) = generate_operand(rng, LEVELS.len());
            let results =
                [value, value.map(|a| -a), value.map(|a| -a - 1), value.map(|a| (a == 0).into())];
            let (operator, value) =
                rng.choice(Vec::from_iter("+-~!".chars().zip(results))).unwrap();
            (format!("{operator} {text}"), LEVELS.len(), value)
        }
        _ => {
            let level = rng.usize(..LEVELS.len());
            let operator = *rng.choice(LEVELS[level]).unwrap();
            let ((left_text, a), (right_text, b)) =
                (generate_operand(rng, level), generate_operand(rng, level + 1));
            let value = match (a, operator, b) {
                (Some(0), "&&", _) => Some(0),
                (Some(a), "||", _) if a != 0 => Some(1),
                (None, ..)
                | (.., None)
                | (_, "/" | "%", Some(0))
                | (_, "<<" | ">>", Some(..0 | 64..)) => None,
                (Some(a), _, Some(b)) => Some(match operator {
                    "||" | "&&" => (b != 0).into(),
                    "|" => a | b,
                    "^" => a ^ b,
                    "&" => a & b,
                    "<<" => a * 2_i128.pow(b as u32),
                    ">>" => a.div_euclid(2_i128.pow(b as u32)),
                    "+" => a + b,
                    "-" => a - b,
                    "*" => a * b,
                    "/" => a / b,
                    "%" => a % b,
                    _ => [(a < b, "< <= !="), (a == b, "== <= >="), (a > b, "> >= !=")]
                        .iter()
                        .any(|(is_true, operators)| {
                            *is_true && operators.split(' ').any(|known| known == operator)
                        })
                        .into(),
                }),
            };
            (format!("{left_text} {operator} {right_text}"), level, value)
        }
    };
    (text, level, value.map(|value| i128::from(value as i64)))
}

#[test]
fn conditions_match_an_independent_evaluator() {
    let (rng, mut error_count) = (&mut Rng::with_seed(1), 0);
    for _ in 0..3000 {
        let (expression, _, value) = generate_expression(rng, 4);
        let text = format!(
            "#define FIVE 5\n#define SAME(x) x\n#if ({expression}) == {}\nin vec2 equal;\n#endif",
            value.unwrap_or(0),
        );
        match value {
            Some(_) => assert_eq!(parse_names(&text), ["equal"], "{text}"),
            None => assert!(expect_error(&text).message.contains("invalid condition"), "{text}"),
        }
        error_count += usize::from(value.is_none());
    }
    assert!((100..1500).contains(&error_count), "{error_count}");
}

#[test]
fn mutated_source_never_panics() {
    const SAMPLE: &str = "#version 330\n#define N (1 + 2)\n#define IN(t, n) in t n\nconst int M = 2;\n\
        #if defined(GL_ES) || N > 2 // é\nlayout(location = 0) in vec2 a[N * M], b;\n#else\n\
        IN(mat2, c);\n#endif\nfloat f(in float x) { /* y */ return 1.0e3 + 0x1Fu; }\n";
    let (rng, mut error_count) = (&mut Rng::with_seed(1), 0);
    for _ in 0..4000 {
        let mut text: Vec<_> = SAMPLE.chars().collect();
        for _ in 0..rng.usize(1..4) {
            let (index, other_index) = (rng.usize(..text.len()), rng.usize(..text.len()));
            match rng.u8(..3) {
                0 => text.truncate(index + 1),
                1 => text[index] = text[other_index],
                _ => text
                    .insert(index, rng.choice(Vec::from_iter("#(),\\\n0x[/*{}é".chars())).unwrap()),
            }
        }
        error_count +=
            usize::from(parse_shader(&String::from_iter(text), &[], Some("330")).is_err());
    }
    assert!((400..4000).contains(&error_count), "{error_count}");
}

/// The macro crate cannot call the runtime, so each lists the versions.
#[test]
fn accepts_the_same_versions_as_the_runtime() {
    use vertex_runtime::{GlslVersion, VertexLayout};

    let mut accepted_count = 0;
    for number in 0..1000 {
        let es_suffix = if number == 100 { "" } else { " es" };
        for (version, suffix) in
            [(GlslVersion::Desktop(number), " core"), (GlslVersion::Es(number), es_suffix)]
        {
            let result = parse_shader(&format!("#version {number}{suffix}\nin vec2 a;"), &[], None);
            assert_eq!(
                result.is_ok(),
                f32::LAYOUT.glsl().for_version(version).is_ok(),
                "{version:?}"
            );
            accepted_count += usize::from(result.is_ok());
        }
    }
    // GLSL has 13 versions, and GLSL ES has 4.
    assert_eq!(accepted_count, 17);
}
