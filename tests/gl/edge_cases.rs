//! Edge cases of contexts, loaders and programs.

use std::ffi::{CStr, c_void};
use std::ptr;

use vertex_runtime::backend::Backend;
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{
    Error, Feature, Gl, Path, Setup, Version, VertexArray, VertexBuffer, VertexLayout, gl,
};

use crate::contexts::{
    DESKTOP, ES_3_0, GL_3_0_FORWARD, WITHOUT_DIVISOR_FUNCTION, for_each_context, for_each_fixture,
    print_uncaptured,
};
use crate::portable::feedback::create_reads;
use crate::portable::fixture::{Fixture, TestBackend};
use crate::portable::shaders::create_input_program;

#[test]
fn sets_and_resets_divisors_before_gl_3_3() {
    fn run_test<B: TestBackend>(fixture: &Fixture<'_, B>) {
        let reads = create_reads(&[("value", "float")]);
        let program = fixture.get_probe_program("in float value;", &reads);
        let setup = fixture.create_setup().locations_from(B::convert_program(program));
        let (array, input) =
            fixture.create_array_with(setup, &[f32::LAYOUT.per_instance()]).unwrap();
        fixture.attach_data(&input, 0, &[1_f32, 2.0]);
        assert_eq!(
            fixture.capture_array(array, (program, &reads), (2, 2)).concat().concat(),
            [1.0, 1.0, 2.0, 2.0]
        );

        let input =
            unsafe { setup.apply(B::convert_array(array), f32::LAYOUT.per_vertex()).unwrap() };
        fixture.attach_data(&input, 0, &[1_f32, 2.0]);
        assert_eq!(
            fixture.capture_array(array, (program, &reads), (2, 2)).concat().concat(),
            [1.0, 2.0, 1.0, 2.0]
        );
    }
    for_each_fixture!(WITHOUT_DIVISOR_FUNCTION, run_test);
}

#[test]
fn forward_compatible_context_requires_bound_vertex_array() {
    fn run_test<B: TestBackend>(fixture: &Fixture<'_, B>) {
        let result = unsafe { fixture.create_setup().apply_current(f32::LAYOUT.per_vertex()) };
        assert_eq!(result.err(), Some(Error::NoVertexArrayBound));
    }
    for_each_fixture!(&[GL_3_0_FORWARD], run_test);
}

#[test]
fn uses_emulator_version_instead_of_host_version() {
    const VERSIONS: [&CStr; 3] = [
        c"OpenGL ES 3.0 (OpenGL ES 3.1.0 (ANGLE 2.1))",
        c"OpenGL ES 3.0 (OpenGL ES 3.2 NVIDIA 550.54)",
        c"OpenGL ES 3.0 (OpenGL ES 3.1.0)",
    ];
    extern "system" fn get_string<const INDEX: usize>(name: u32) -> *const u8 {
        if name == gl::VERSION {
            VERSIONS[INDEX].as_ptr().cast()
        } else {
            unsafe { gl::GetString(name) }
        }
    }
    for_each_context(&[ES_3_0], |context| {
        for function in [get_string::<0>, get_string::<1>, get_string::<2>] {
            let load = |name: &str| {
                if name == "glGetString" {
                    function as *const c_void
                } else {
                    context.current.get_proc_address(name)
                }
            };
            let glow = unsafe { glow::Context::from_loader_function(load) };
            assert_eq!(glow.context_version(), Version::ES_3_0);
            let (_, input) = unsafe { Setup::new(&glow).create(f32::LAYOUT.per_vertex()).unwrap() };
            assert_eq!(
                (input.path(), unsafe { glow.get_error() }),
                (Path::Pointer, glow::NO_ERROR)
            );
        }
    });
}

#[test]
fn gl_backend_handles_unloaded_functions() {
    for_each_context(&[DESKTOP], |context| {
        let load_without = |prefix: &str| unsafe {
            gl::load_with(|name| {
                if name.starts_with(prefix) {
                    ptr::null()
                } else {
                    context.current.get_proc_address(name)
                }
            });
            Gl::new()
        };
        let create_array = |prefix, layout| unsafe {
            Setup::new(&load_without(prefix)?).create([layout]).map(|(_, input)| input.path())
        };
        let (float, paths) = (f32::LAYOUT.per_vertex(), context.driver.paths);
        let fallback_path = paths.iter().find(|&&path| path != Path::Direct).copied();
        assert_eq!(create_array("glVertexArrayAttribBinding", float).ok(), fallback_path);
        assert_eq!(create_array("glBindVertexBuffer", float), Ok(Path::Pointer));
        assert_eq!(create_array("glVertexAttribPointer", float), Err(Error::NoContext));
        let mut required_functions = vec![("glVertexAttribIPointer", u32::LAYOUT.per_vertex())];
        if context.driver.supports_feature([45, 99, 99], &[]) {
            let doubles =
                ["glVertexAttribLPointer", "glVertexAttribLFormat", "glVertexArrayAttribLFormat"];
            required_functions.extend(doubles.map(|function| (function, f64::LAYOUT.per_vertex())));
        } else {
            print_uncaptured("NOT RUN: unloaded functions for doubles, which require OpenGL 4.5");
        }
        for (function, layout) in required_functions {
            let error = create_array(function, layout).unwrap_err().to_string();
            assert!(error.ends_with("but its functions are not loaded; load them"), "{error}");
        }

        // A core profile requires vertex array objects, so the VAO cannot be emulated.
        let (gl, program) = (
            load_without("glGenVertexArrays").unwrap(),
            create_input_program(&context.driver, &["float value"]),
        );
        let buffer = unsafe {
            VertexBuffer::<f32, u32>::from_raw_parts(
                context.driver.upload_buffer(&[0_f32]).0.get(),
                0,
                1,
            )
        };
        let result = unsafe { VertexArray::new(&gl, program.0.get(), buffer) };
        assert!(matches!(result, Err(Error::Unsupported { feature: Feature::VertexArrays, .. })));
    });
}

/// Runs the portable interface and sequence tests on a backend declared with `glow_backend!`.
macro_rules! test_glow_version {
    ($module:ident, $glow:ident) => {
        mod $module {
            use super::*;
            use crate::portable::{draw_sequences, interface, outputs, sequences};

            vertex_runtime::glow_backend!(OlderGlow, $glow);

            impl TestBackend for OlderGlow<'_> {
                fn convert_buffer(buffer: glow::Buffer) -> Self::Buffer {
                    ::$glow::NativeBuffer(buffer.0)
                }
                fn convert_program(program: glow::Program) -> Self::Program {
                    ::$glow::NativeProgram(program.0)
                }
                fn convert_array(array: glow::VertexArray) -> Self::VertexArray {
                    ::$glow::NativeVertexArray(array.0)
                }
                fn convert_array_to_glow(array: Self::VertexArray) -> glow::VertexArray {
                    glow::NativeVertexArray(array.0)
                }
            }

            #[test]
            fn passes_portable_tests() {
                for_each_context(&[DESKTOP, ES_3_0], |context| {
                    let gl = unsafe {
                        ::$glow::Context::from_loader_function(|name| {
                            context.current.get_proc_address(name)
                        })
                    };
                    context.driver.for_each_path(
                        &OlderGlow(&gl),
                        interface::matches_inputs_in_any_order_and_naming_convention,
                    );
                    context.driver.for_each_path(
                        &OlderGlow(&gl),
                        sequences::random_call_sequences_match_model,
                    );
                    context.driver.for_each_path(
                        &OlderGlow(&gl),
                        draw_sequences::random_draw_sequences_match_model,
                    );
                    context
                        .driver
                        .for_each_path(&OlderGlow(&gl), outputs::accepts_matching_feedback_outputs);
                });
            }
        }
    };
}

test_glow_version!(glow_014_backend, glow_014);
test_glow_version!(glow_015_backend, glow_015);
test_glow_version!(glow_016_backend, glow_016);
