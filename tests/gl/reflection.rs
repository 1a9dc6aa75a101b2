//! Programs whose inputs require native reflection. Every backend must give the same result.

use std::num::NonZeroU32;
use std::{mem, ptr};

use shared::objects;
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{Error, VertexLayout, gl};

use crate::contexts::{DESKTOP, ES, LEGACY, for_each_context, for_each_fixture, print_uncaptured};
use crate::portable::feedback::create_reads;
use crate::portable::fixture::{Fixture, TestBackend};
use crate::portable::interface::declare_vertex;
use crate::portable::shaders::create_input_program;

fn convert_to_glow(program: u32) -> glow::Program {
    glow::NativeProgram(NonZeroU32::new(program).unwrap())
}

#[test]
fn matches_nameless_inputs_by_explicit_location() {
    declare_vertex!(Explicit {
        #[vertex(location = 3)]
        b: [f32; 2],
        unused: f32,
        #[vertex(location = 1)]
        a: [f32; 2]
    });
    declare_vertex!(Wider {
        #[vertex(location = 1)]
        a: [f32; 2],
        #[vertex(location = 3)]
        b: [f32; 3]
    });
    declare_vertex!(Implicit { unused: f32, a: [f32; 2], gap: f32, b: [f32; 2] });
    fn run_test<B: TestBackend>(fixture: &Fixture<'_, B>, glow_program: glow::Program) {
        let (gl, program) = (fixture.gl, B::convert_program(glow_program));
        let vertices =
            fixture.upload_typed(&[Explicit { b: [1.0, 2.0], unused: 3.0, a: [4.0, 5.0] }]);
        let array = fixture.create_typed_array(glow_program, vertices).unwrap();
        let array_name = B::convert_array_to_glow(array.name().unwrap());
        assert_eq!(fixture.get_enabled_attributes(array_name), [(1, 0), (3, 0)]);
        let reads = create_reads(&[("a", "vec2"), ("b", "vec2")]);
        let declarations = "layout(location = 1) in vec2 a; layout(location = 3) in vec2 b;";
        let equivalent_program = fixture.get_probe_program(declarations, &reads);
        assert_eq!(
            fixture.capture_vertices(array_name, (equivalent_program, &reads), 1),
            [[4.0, 5.0, 1.0, 2.0]]
        );
        unsafe {
            assert_eq!(
                [Explicit::LAYOUT.check(gl, program), array.check(gl, program)],
                [Ok(()), Ok(())]
            );
            let error = fixture
                .create_typed_array(glow_program, fixture.upload_typed::<Implicit>(&[]))
                .unwrap_err();
            assert!(
                error.to_string().contains("`location = 3`")
                    && Implicit::LAYOUT.check(gl, program).is_err(),
                "{error}"
            );
            let error = Wider::LAYOUT.check(gl, program).unwrap_err().to_string();
            assert!(error.ends_with("declare it as `vec3`"), "{error}");
        }
    }
    for_each_context(&[DESKTOP], |context| unsafe {
        let driver = &context.driver;
        if !driver.glow.supported_extensions().contains("GL_ARB_gl_spirv") {
            return print_uncaptured("NOT RUN: SPIR-V programs, which the driver does not support");
        }
        const GL_SHADER_BINARY_FORMAT_SPIR_V: u32 = 0x9551;
        type Specialize = extern "system" fn(u32, *const u8, u32, *const u32, *const u32);
        let specialize: Specialize =
            mem::transmute(context.current.get_proc_address("glSpecializeShaderARB"));
        let (binary, shader, program) = (
            include_bytes!("spirv/nameless.spv").to_vec(),
            gl::CreateShader(gl::VERTEX_SHADER),
            gl::CreateProgram(),
        );
        gl::ShaderBinary(
            1,
            &shader,
            GL_SHADER_BINARY_FORMAT_SPIR_V,
            binary.as_ptr().cast(),
            binary.len() as i32,
        );
        specialize(shader, c"main".as_ptr().cast(), 0, ptr::null(), ptr::null());
        gl::AttachShader(program, shader);
        gl::LinkProgram(program);

        driver.for_each_path(&driver.glow, |fixture| run_test(fixture, convert_to_glow(program)));
        driver.for_each_path(&context.gl, |fixture| run_test(fixture, convert_to_glow(program)));
    });
}

#[test]
fn rejects_program_without_vertex_stage() {
    fn run_test<B: TestBackend>(fixture: &Fixture<'_, B>) {
        unsafe {
            let check_program = |program| {
                f32::LAYOUT.check(fixture.gl, B::convert_program(convert_to_glow(program)))
            };
            let fragment = c"#version 330\nout vec4 pixel; void main() { pixel = gl_FragCoord; }";
            let without_inputs = "#version 330\nvoid main() { gl_Position = vec4(0.0); }";
            let valid_program =
                objects::create_program(&fixture.glow, without_inputs, fragment.to_str().unwrap());
            assert_eq!(
                [
                    check_program(valid_program.unwrap().0.get()),
                    check_program(create_input_program(fixture, &[]).0.get())
                ],
                [Ok(()), Ok(())]
            );
            if !fixture.supports_feature([43, 99, 99], &[]) {
                return print_uncaptured(
                    "NOT RUN: programs without a vertex stage, which require OpenGL 4.3",
                );
            }
            let separable = gl::CreateShaderProgramv(gl::FRAGMENT_SHADER, 1, &fragment.as_ptr());
            assert_eq!(check_program(separable), Err(Error::NoVertexStage));

            let (shader, compute) = (gl::CreateShader(gl::COMPUTE_SHADER), gl::CreateProgram());
            gl::ShaderSource(
                shader,
                1,
                &c"#version 430\nlayout(local_size_x = 1) in; void main() {}".as_ptr(),
                ptr::null(),
            );
            gl::CompileShader(shader);
            gl::AttachShader(compute, shader);
            gl::LinkProgram(compute);
            assert_eq!(
                (check_program(compute), gl::GetError()),
                (Err(Error::NoVertexStage), gl::NO_ERROR)
            );
        }
    }
    for_each_fixture!(&[DESKTOP], run_test);
}

/// ES 3.1 has the program interface query in core, and lists no extension for it.
#[test]
fn rejects_fragment_only_program_on_es() {
    fn run_test<B: TestBackend>(fixture: &Fixture<'_, B>) {
        unsafe {
            if !fixture.supports_feature([99, 31, 99], &[]) {
                return print_uncaptured("NOT RUN: separable programs, which require ES 3.1");
            }
            let fragment =
            c"#version 310 es\nin lowp vec4 tint; out lowp vec4 pixel; void main() { pixel = tint; }";
            let program = gl::CreateShaderProgramv(gl::FRAGMENT_SHADER, 1, &fragment.as_ptr());
            assert_eq!(
                f32::LAYOUT.check(fixture.gl, B::convert_program(convert_to_glow(program))),
                Err(Error::NoVertexStage)
            );
        }
    }
    for_each_fixture!(&[ES], run_test);
}

#[test]
fn rejects_inputs_with_nonzero_component() {
    declare_vertex!(Vertex { pos: [f32; 2], uv: [f32; 2] });
    fn run_test<B: TestBackend>(fixture: &Fixture<'_, B>) {
        unsafe {
            if !fixture.supports_feature([44, 99, 99], &[]) {
                return print_uncaptured("NOT RUN: `component`, which requires OpenGL 4.4");
            }
            let reads = create_reads(&[("pos", "vec2"), ("uv", "vec2")]);
            let declarations =
                "layout(location = 0) in vec2 pos; layout(location = 0, component = 2) in vec2 uv;";
            let program = fixture.get_probe_program(declarations, &reads);
            assert_eq!(
                Vertex::LAYOUT.check(fixture.gl, B::convert_program(program)),
                Err(Error::UnreadableInputs)
            );
            declare_vertex!(Single { uv: [f32; 2] });
            let program = fixture
                .get_probe_program("layout(location = 0, component = 2) in vec2 uv;", &reads[1..]);
            assert_eq!(
                fixture.create_typed_array(program, fixture.upload_typed::<Single>(&[])).err(),
                Some(Error::UnreadableInputs)
            );
        }
    }
    for_each_fixture!(&[DESKTOP], run_test);
}

#[test]
fn rejects_fixed_function_attributes() {
    fn run_test<B: TestBackend>(fixture: &Fixture<'_, B>) {
        unsafe {
            let (gl, buffer) = (&fixture.glow, fixture.upload_typed(&[0_f32]));
            let vertex = "#version 120\nattribute float value; void main() { gl_Position = gl_Color * value; }";
            let program =
                objects::create_program(gl, vertex, "#version 120\nvoid main() {}").unwrap();
            let error = fixture.create_typed_array(program, buffer).unwrap_err().to_string();
            assert!(error.contains("input `gl_Color` is a fixed-function attribute"), "{error}");
            assert!(
                fixture
                    .create_setup()
                    .constant_inputs(&["gl_Color"])
                    .vertex_array(B::convert_program(program), buffer)
                    .is_ok()
            );
        }
    }
    for_each_fixture!(&LEGACY[..1], run_test);
}

#[test]
fn fixed_function_attribute_does_not_match_similar_field() {
    fn run_test<B: TestBackend>(fixture: &Fixture<'_, B>) {
        declare_vertex!(Vertex { column: f32, gl_color: [f32; 4] });
        let program = fixture.get_canvas_program(&["float column"], "column, 0", "gl_Color");
        let error = fixture
            .create_typed_array(program, fixture.upload_typed::<Vertex>(&[]))
            .unwrap_err()
            .to_string();
        assert!(error.contains("input `gl_Color` is a fixed-function attribute"), "{error}");
    }
    for_each_fixture!(&LEGACY[..1], run_test);
}
