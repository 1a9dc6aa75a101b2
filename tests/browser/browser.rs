//! The portable GL tests, on WebGL 2 and WebGL 1. Each starts on a new context with nothing bound.

#[path = "../../examples/shared/objects.rs"]
mod objects;
#[path = "../gl/portable/mod.rs"]
mod portable;

use std::cell::RefCell;

use portable::draws::create_points;
use portable::fixture::Driver;
use vertex_runtime::backend::Backend;
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{
    BufferError, Error, IndexBuffer, Setup, Version, VertexArray, VertexBuffer, VertexLayout,
    glow_017,
};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext, WebGlRenderingContext, WebglLoseContext};

wasm_bindgen_test_configure!(run_in_browser);

fn create_context<T: JsCast>(context_type: &str) -> T {
    let canvas = web_sys::window().unwrap().document().unwrap().create_element("canvas").unwrap();
    let context = canvas.unchecked_into::<HtmlCanvasElement>().get_context(context_type).unwrap();
    context.expect("the browser does not support WebGL").unchecked_into()
}

/// Creates a `Driver` from `$webgl_context`. This is a macro because the two WebGL context
/// types share no trait.
macro_rules! create_driver {
    ($webgl_context:expr, $glow:ident, $version:expr) => {{
        let webgl_context = $webgl_context;
        let glow = glow::Context::$glow(webgl_context.clone());
        assert_eq!(glow.context_version(), $version);
        let buffers = RefCell::new(vec![JsValue::NULL]);
        let query_attribute = move |index, parameter| match parameter {
            glow::VERTEX_ATTRIB_ARRAY_POINTER => {
                webgl_context.get_vertex_attrib_offset(index, parameter) as i32
            }
            glow::VERTEX_ATTRIB_ARRAY_BUFFER_BINDING => {
                let (buffer, mut buffers) = (
                    webgl_context.get_vertex_attrib(index, parameter).unwrap(),
                    buffers.borrow_mut(),
                );
                buffers.push(buffer.clone());
                buffers.iter().position(|existing_buffer| *existing_buffer == buffer).unwrap()
                    as i32
            }
            // The result is a number or a boolean.
            _ => webgl_context.get_vertex_attrib(index, parameter).unwrap().unchecked_into_f64()
                as i32,
        };
        Driver::new(glow, Box::new(query_attribute))
    }};
}

fn create_webgl_2_driver() -> Driver {
    create_driver!(
        create_context::<WebGl2RenderingContext>("webgl2"),
        from_webgl2_context,
        Version::WEBGL_2
    )
}

fn create_webgl_1_driver() -> Driver {
    create_driver!(
        create_context::<WebGlRenderingContext>("webgl"),
        from_webgl1_context,
        Version::WEBGL_1
    )
}

macro_rules! declare_browser_tests {
    (all: $($all_module:ident::$all_test:ident),*; modern: $($module:ident::$test:ident),*; legacy: $($legacy_module:ident::$legacy_test:ident),*;) => {
        mod webgl_2 {
            use super::*;
            $(declare_browser_tests!(create_webgl_2_driver, $all_module::$all_test);)*
            $(declare_browser_tests!(create_webgl_2_driver, $module::$test);)*
        }
        mod webgl_1 {
            use super::*;
            $(declare_browser_tests!(create_webgl_1_driver, $all_module::$all_test);)*
            $(declare_browser_tests!(create_webgl_1_driver, $legacy_module::$legacy_test);)*
        }
    };
    ($create_driver:ident, $module:ident::$test:ident) => {
        #[wasm_bindgen_test]
        fn $test() {
            let driver = $create_driver();
            driver.for_each_path(&driver.glow, portable::$module::$test);
        }
    };
}

portable::with_test_list!(declare_browser_tests);

/// On the web, glow versions cannot share objects, so each additional version has its own test.
macro_rules! test_glow_version {
    ($test:ident, $glow:ident, $backend:expr) => {
        #[wasm_bindgen_test]
        fn $test() {
            use $glow::HasContext;

            let webgl_context: WebGl2RenderingContext = create_context("webgl2");
            let gl = $glow::Context::from_webgl2_context(webgl_context.clone());
            // SAFETY: the objects belong to this context, and nothing is drawn.
            unsafe {
                let (gl, backend, program) = (&gl, &$backend(&gl), gl.create_program().unwrap());
                let vertex_source = "layout(location = 2) in uvec3 aCell; void main() { gl_Position = vec4(aCell, 1.0); }";
                for (stage, source) in [(glow::VERTEX_SHADER, vertex_source), (glow::FRAGMENT_SHADER, "void main() {}")] {
                    let shader = gl.create_shader(stage).unwrap();
                    gl.shader_source(shader, &format!("#version 300 es\n{source}"));
                    gl.compile_shader(shader);
                    gl.attach_shader(program, shader);
                }
                gl.link_program(program);
                let cells = VertexBuffer::upload(backend, gl.create_buffer().unwrap(), &[[7_u32; 3]], glow::STATIC_DRAW);
                VertexArray::new(backend, program, cells.unwrap().named("cell").per_instance()).unwrap().bind(backend);
                assert_eq!(gl.get_error(), glow::NO_ERROR);
            }
            let parameters = [
                glow::VERTEX_ATTRIB_ARRAY_INTEGER,
                glow::VERTEX_ATTRIB_ARRAY_STRIDE,
                glow::VERTEX_ATTRIB_ARRAY_DIVISOR,
            ];
            let state = parameters.map(|name| webgl_context.get_vertex_attrib(2, name).unwrap().unchecked_into_f64());
            assert_eq!(state, [1.0, 12.0, 1.0]);
        }
    };
}

vertex_runtime::glow_backend!(Glow014, glow_014);
vertex_runtime::glow_backend!(Glow016, glow_016);
test_glow_version!(glow_014_creates_vertex_array, glow_014, Glow014);
test_glow_version!(glow_016_creates_vertex_array, glow_016, Glow016);
test_glow_version!(glow_017_creates_vertex_array, glow_017, std::convert::identity);

#[wasm_bindgen_test]
fn lost_context_returns_no_context_error() {
    let webgl_context: WebGl2RenderingContext = create_context("webgl2");
    let driver = create_driver!(webgl_context.clone(), from_webgl2_context, Version::WEBGL_2);
    let (gl, program) =
        (&driver.glow, portable::shaders::create_input_program(&driver, &["float value"]));
    // SAFETY: the objects belong to this context, and nothing is drawn.
    unsafe {
        let buffer = VertexBuffer::<f32>::from_raw_parts(driver.upload_buffer(&[0_f32]), 0, 1);
        let array = VertexArray::new(gl, program, buffer).unwrap();
        webgl_context
            .get_extension("WEBGL_lose_context")
            .unwrap()
            .unwrap()
            .unchecked_into::<WebglLoseContext>()
            .lose_context();
        let errors = [
            VertexArray::new(gl, program, buffer).err(),
            array.duplicate(gl, buffer).err(),
            Setup::new(gl).create(f32::LAYOUT.per_vertex()).err(),
            f32::LAYOUT.apply(gl, array.name().unwrap()).err(),
            f32::LAYOUT.check(gl, program).err(),
        ];
        assert_eq!(errors, [const { Some(Error::NoContext) }; 5]);
    }
}

#[wasm_bindgen_test]
fn webgl_1_requires_per_vertex_buffer() {
    let driver = create_webgl_1_driver();
    let gl = &driver.glow;
    // SAFETY: the objects belong to this context, and the draw reads only the one uploaded vertex.
    unsafe {
        let vertex_source = "attribute float value; void main() { gl_Position = vec4(value); }";
        let program =
            objects::create_program(gl, vertex_source, "void main() { gl_FragColor = vec4(1.0); }")
                .unwrap();
        let buffer = VertexBuffer::<f32>::from_raw_parts(driver.upload_buffer(&[0_f32]), 0, 1);
        assert_eq!(
            VertexArray::new(gl, program, buffer.per_instance()).err(),
            Some(Error::NoPerVertexBuffer)
        );

        VertexArray::new(gl, program, buffer).unwrap().bind(gl);
        gl.use_program(Some(program));
        let errors = [0, 1].map(|divisor| {
            gl.vertex_attrib_divisor(0, divisor);
            gl.draw_arrays_instanced(glow::POINTS, 0, 1, 1);
            gl.get_error()
        });
        assert_eq!(errors, [glow::NO_ERROR, glow::INVALID_OPERATION]);
    }
}

#[wasm_bindgen_test]
fn calls_leave_no_new_object_bound() {
    let webgl_context: WebGl2RenderingContext = create_context("webgl2");
    let driver = create_driver!(webgl_context.clone(), from_webgl2_context, Version::WEBGL_2);
    let bindings = [
        glow::VERTEX_ARRAY_BINDING,
        glow::ARRAY_BUFFER_BINDING,
        glow::ELEMENT_ARRAY_BUFFER_BINDING,
        glow::COPY_WRITE_BUFFER_BINDING,
    ];
    let assert_unbound = || {
        assert_eq!(
            bindings.map(|name| webgl_context.get_parameter(name).unwrap().is_null()),
            [true; 4]
        )
    };
    // SAFETY: the objects belong to this context, and the draw reads only the uploaded vertices.
    driver.for_each_path(&driver.glow, |fixture| unsafe {
        let ((mut array, program), gl) = (fixture.create_point_array(), fixture.gl);
        assert_unbound();
        let vertices = fixture
            .upload_typed(&create_points([1, 2]))
            .write_vertices(gl, &create_points([3, 4]))
            .unwrap();
        let _ = fixture.upload_indices(&[0_u16]);
        assert_unbound();
        let _ = array.duplicate(gl, vertices).unwrap();
        assert_unbound();
        array.attach(gl, vertices).unwrap();
        assert_unbound();

        array.bind(gl);
        array.attach(gl, vertices.slice(1..).unwrap()).unwrap();
        gl.use_program(Some(program));
        gl.draw_arrays(glow::POINTS, 0, 1);
        assert_eq!(fixture.take_values(), [4]);
    });
}

#[wasm_bindgen_test]
fn upload_rejects_buffer_of_other_kind() {
    for driver in [create_webgl_1_driver(), create_webgl_2_driver()] {
        // SAFETY: the objects belong to this context, and the draw reads only the uploaded vertices.
        driver.for_each_path(&driver.glow, |fixture| unsafe {
            let ((mut array, program), gl) = (fixture.create_point_array(), fixture.gl);
            let (vertices, indices) =
                (fixture.upload_typed(&create_points([1, 2])), fixture.upload_indices(&[1_u16]));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(vertices.name()));
            let errors = [
                VertexBuffer::upload(gl, indices.name(), &create_points([8, 9]), glow::STATIC_DRAW)
                    .err(),
                IndexBuffer::upload(gl, vertices.name(), &[0_u16], glow::STATIC_DRAW).err(),
            ];
            assert_eq!(errors, [const { Some(Error::Buffer(BufferError::WrongKind)) }; 2]);
            while gl.get_error() != glow::NO_ERROR {}
            array
                .begin_pass(gl, program)
                .unwrap()
                .draw_elements(glow::POINTS, vertices, indices)
                .unwrap();
            assert_eq!(fixture.take_values(), [2]);
        });
    }
}
