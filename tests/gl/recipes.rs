//! Runs the README's program and the recipes, and reads back what their shaders receive.

use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{DrawPass, VertexArray, VertexBuffer, VertexLayout, VertexTypes};

use crate::contexts::{Context, DESKTOP, for_each_context};
use crate::portable::feedback::{ShaderRead, create_reads};

/// Declares a test with the snippet of the section `$heading` in scope. `$body` runs with
/// `$context` current.
macro_rules! test_recipe {
    ($module:ident, $heading:literal, |$context:ident| $body:expr) => {
        mod $module {
            include!(concat!(env!("OUT_DIR"), "/", $heading, ".rs"));

            #[test]
            #[allow(unused_imports, reason = "each recipe uses only some imports")]
            fn shader_receives_expected_inputs() {
                use vertex_runtime::glow::HasContext as _;

                use super::{
                    DESKTOP, Probe, TRIANGLE, create_buffer, create_reads, for_each_context,
                    upload_view,
                };
                for_each_context(&[DESKTOP], |$context| unsafe { $body });
            }
        }
    };
}

/// A program that reads one float from each of its inputs.
struct Probe<'a> {
    context: &'a Context,
    program: glow::Program,
    reads: Vec<ShaderRead>,
}

impl<'a> Probe<'a> {
    fn new(context: &'a Context, declarations: &str, floats: &[&str]) -> Self {
        let reads = create_reads(&Vec::from_iter(floats.iter().map(|&float| (float, "float"))));
        Self { context, program: context.driver.get_probe_program(declarations, &reads), reads }
    }

    /// Returns the values captured while `draw` draws triangles with `vertex_count` vertices in
    /// total.
    fn capture_triangles(&self, vertex_count: usize, draw: impl FnOnce()) -> Vec<f64> {
        let probe = (self.program, &self.reads[..]);
        self.context
            .driver
            .capture_draw(probe, glow::TRIANGLES, vertex_count, draw)
            .concat()
            .concat()
    }

    /// As `capture_triangles`, for the draws of a pass.
    fn capture_pass<T: VertexTypes>(
        &self,
        mut array: VertexArray<T>,
        vertex_count: usize,
        draw: impl FnOnce(&mut DrawPass<'_, T>),
    ) -> Vec<f64> {
        let mut pass =
            unsafe { array.begin_pass(&self.context.driver.glow, self.program).unwrap() };
        self.capture_triangles(vertex_count, || draw(&mut pass))
    }

    fn create_array<T: VertexTypes>(&self) -> VertexArray<T> {
        unsafe { VertexArray::from_program(&self.context.driver.glow, self.program).unwrap() }
    }

    /// Returns the values captured for three vertices of the bound vertex array.
    fn capture_bound_array(&self) -> Vec<f64> {
        self.context
            .driver
            .capture_bound_array((self.program, &self.reads), (3, 1))
            .concat()
            .concat()
    }
}

const TRIANGLE: [[f32; 3]; 3] = [[1.0; 3], [2.0; 3], [3.0; 3]];

fn create_buffer(context: &Context) -> glow::Buffer {
    unsafe { context.driver.glow.create_buffer().unwrap() }
}

fn upload_view<T: VertexLayout>(
    context: &Context,
    elements: &[impl bytemuck::NoUninit],
) -> VertexBuffer<T> {
    unsafe {
        VertexBuffer::from_raw_parts(context.driver.upload_buffer(elements), 0, elements.len())
    }
}

test_recipe!(readme, "vertex-runtime", |context| {
    let (driver, fragment) = (
        &context.driver,
        "#version 330 core\nin vec2 texel; out vec4 pixel; void main() { pixel = vec4(texel, 0.0, 1.0); }",
    );
    let program = shared::objects::create_program(&driver.glow, SHADER, fragment).unwrap();
    let data = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]]
        .map(|[x, y]| Vertex { pos: [x, y, 0.0], uv: [0.2, 0.4] });
    driver.bind_canvas();
    draw_mesh(&driver.glow, program, &data, &[0, 1, 2]).unwrap();
    assert_eq!(Vec::from_iter(driver.take_pixels().into_values()), [[51, 102, 0, 255]; 256]);
    assert!(draw_mesh(&driver.glow, program, &data, &[0, 1, 3]).is_err());
});

test_recipe!(another_glow, "Another glow", |context| {
    let gl = glow::Context::from_loader_function(|name| context.current.get_proc_address(name));
    let probe = Probe::new(context, "in vec3 pos;", &["pos.z"]);
    let (program, buffer) =
        (glow::NativeProgram(probe.program.0), glow::NativeBuffer(create_buffer(context).0));
    create_array(&gl, program, buffer, &TRIANGLE).unwrap().bind(&Backend(&gl));
    assert_eq!(probe.capture_bound_array(), [1.0, 2.0, 3.0]);
});

test_recipe!(own_bindings, "The gl crate, or your own bindings", |context| {
    let gl = load_backend(|name| context.current.get_proc_address(name)).unwrap();
    let probe = Probe::new(context, "in vec3 pos;", &["pos.z"]);
    create_array(&gl, probe.program.0.get(), create_buffer(context).0.get(), &TRIANGLE)
        .unwrap()
        .bind(&gl);
    assert_eq!(probe.capture_bound_array(), [1.0, 2.0, 3.0]);
});

test_recipe!(indices, "Indices", |context| {
    let probe = Probe::new(context, "in vec3 value;", &["value.x"]);
    let corners = upload_view(context, &[[1_f32; 3], [2.0; 3], [3.0; 3], [4.0; 3]]);
    let actual = probe.capture_pass(probe.create_array(), 6, |pass| {
        draw_quad(&context.driver.glow, pass, corners).unwrap()
    });
    assert_eq!(actual, [1.0, 2.0, 3.0, 1.0, 3.0, 4.0]);
});

test_recipe!(instancing, "Instancing", |context| {
    let probe = Probe::new(context, "in vec3 pos; in vec3 offset;", &["(pos.x + offset.x)"]);
    let create_mesh = |instances| Mesh { vertices: upload_view(context, &TRIANGLE), instances };
    let meshes = [create_mesh(2..3), create_mesh(0..2)];
    let instances = upload_view(context, &[[10_f32; 3], [20.0; 3], [30.0; 3]]);
    let actual = probe.capture_pass(probe.create_array(), 9, |pass| {
        draw_meshes(pass, &meshes, instances).unwrap()
    });
    assert_eq!(actual, [31.0, 32.0, 33.0, 11.0, 12.0, 13.0, 21.0, 22.0, 23.0]);
});

test_recipe!(many_meshes, "Many meshes", |context| {
    let probe = Probe::new(context, "in vec3 value;", &["value.x"]);
    let data = [(TRIANGLE.to_vec(), vec![2, 1, 0]), (vec![[7.0; 3], [8.0; 3]], vec![0, 1, 1])];
    let meshes = upload_meshes(&context.driver.glow, &data).unwrap();
    let actual =
        probe.capture_pass(probe.create_array(), 6, |pass| draw_meshes(pass, &meshes).unwrap());
    assert_eq!(actual, [3.0, 2.0, 1.0, 7.0, 8.0, 8.0]);
});

test_recipe!(streaming, "Streaming", |context| {
    let (gl, buffer) = (&context.driver.glow, create_buffer(context));
    let probe = Probe::new(context, "in vec3 value;", &["value.x"]);
    let actual = probe.capture_pass(probe.create_array(), 9, |pass| {
        draw_frame(gl, pass, buffer, &[&TRIANGLE, &[[5.0; 3]; 3]]).unwrap();
        draw_frame(gl, pass, buffer, &[&[[6.0; 3]; 3]]).unwrap();
    });
    assert_eq!(actual, [1.0, 2.0, 3.0, 5.0, 5.0, 5.0, 6.0, 6.0, 6.0]);
});

test_recipe!(shader_reload, "Shader reload", |context| {
    let old = Probe::new(context, "layout(location = 0) in vec3 value;", &["value.x"]);
    let new = Probe::new(context, "layout(location = 2) in vec3 value;", &["value.x"]);
    let (mut array, mut program, vertices) =
        (old.create_array(), old.program, upload_view(context, &TRIANGLE));
    replace_program(&context.driver.glow, &mut array, &mut program, new.program).unwrap();
    let actual =
        new.capture_pass(array, 3, |pass| pass.draw_arrays(glow::TRIANGLES, vertices).unwrap());
    assert_eq!((program, actual), (new.program, vec![1.0, 2.0, 3.0]));
});

test_recipe!(storage_buffers, "Storage buffers", |context| {
    if !context.driver.supports_feature([43, 99, 99], &[]) {
        return crate::contexts::print_uncaptured(
            "NOT RUN: compute shaders, which require OpenGL 4.3",
        );
    }
    let particles = upload_view::<Particle>(
        context,
        &[1_f32, 2.0, 3.0].map(|n| [n, n, n, 0.0, 10.0, 20.0, 30.0, 0.0]),
    );
    crate::std430::run_compute_shader(
        &context.driver,
        &create_compute_source().unwrap(),
        particles.name(),
    );
    let probe = Probe::new(context, "in vec3 pos;", &["pos.z"]);
    let actual = probe.capture_pass(probe.create_array(), 3, |pass| {
        pass.draw_arrays(vertex_runtime::glow::TRIANGLES, particles).unwrap()
    });
    assert_eq!(actual, [31.0, 32.0, 33.0]);
});

test_recipe!(transform_feedback, "Transform feedback", |context| {
    let link_with_type = |glsl_type| {
        let (gl, header) = (&context.driver.glow, "#version 330 core\n");
        let vertex = format!(
            "{header}out {glsl_type} out_pos, out_velocity; void main() {{ out_pos = out_velocity = {glsl_type}(0); }}"
        );
        link_update_program(
            gl,
            shared::objects::create_unlinked_program(
                gl,
                &vertex,
                &format!("{header}void main() {{}}"),
            )
            .unwrap(),
        )
    };
    assert_eq!(["vec2", "vec3"].map(|glsl_type| link_with_type(glsl_type).is_ok()), [true, false]);
});

test_recipe!(several_shaders, "One mesh under several shaders", |context| {
    let (driver, reads) = (
        &context.driver,
        [create_reads(&[("pos.x", "float")]), create_reads(&[("uv.x", "float")])],
    );
    let programs = reads
        .each_ref()
        .map(|reads| driver.create_unlinked_probe("in vec2 uv; in vec3 pos;", reads));
    create_shared_array(
        &driver.glow,
        programs,
        upload_view(context, &[[1_f32, 2.0, 3.0, 4.0, 5.0]]),
    )
    .unwrap()
    .bind(&driver.glow);
    let actual = [0, 1]
        .map(|index| driver.capture_bound_array((programs[index], &reads[index]), (1, 1))[0][0][0]);
    assert_eq!(actual, [1.0, 4.0]);
});

test_recipe!(missing_attribute, "An attribute that a mesh lacks", |context| {
    let (gl, probe) = (
        &context.driver.glow,
        Probe::new(context, "in vec3 pos; in vec4 color;", &["(pos.x + color.g)"]),
    );
    create_with_divisor(gl, probe.program, upload_view(context, &TRIANGLE), create_buffer(context))
        .unwrap()
        .bind(gl);
    let instanced =
        probe.capture_triangles(9, || gl.draw_arrays_instanced(glow::TRIANGLES, 0, 3, 3));
    assert_eq!(instanced, [2.0, 3.0, 4.0].repeat(3));
    create_with_constant(gl, probe.program, upload_view(context, &TRIANGLE)).unwrap().bind(gl);
    assert_eq!(probe.capture_bound_array(), [2.0, 3.0, 4.0]);
});

test_recipe!(lines, "Line segments", |context| {
    let probe = Probe::new(context, "in vec2 start; in vec2 end;", &["start.x", "end.x"]);
    let points = upload_view(context, &[[1_f32; 2], [2.0; 2], [3.0; 2], [4.0; 2]]);
    create_segments(&context.driver.glow, probe.program, points)
        .unwrap()
        .bind(&context.driver.glow);
    assert_eq!(probe.capture_bound_array(), [1.0, 2.0, 2.0, 3.0, 3.0, 4.0]);
});

test_recipe!(run_time, "Layouts built at run time", |context| {
    let (gl, probe) =
        (&context.driver.glow, Probe::new(context, "in vec2 TEXCOORD_0;", &["TEXCOORD_0.y"]));
    let buffer = context.driver.upload_buffer(&[[0_u8, 255, 9, 9], [9, 0, 9, 9], [0, 255, 9, 9]]);
    create_input(gl, probe.program, buffer, "TEXCOORD_0", Scalar::U8, 4).unwrap().bind(gl);
    assert_eq!(probe.capture_bound_array(), [1.0, 0.0, 1.0]);
});

test_recipe!(by_location, "Shaders that declare the struct's locations", |context| {
    let (gl, probe) =
        (&context.driver.glow, Probe::new(context, SHADER.lines().nth(1).unwrap(), &["pos.x"]));
    let vao = gl.create_vertex_array().unwrap();
    specify_array(gl, vao, context.driver.upload_buffer(&TRIANGLE)).unwrap();
    gl.bind_vertex_array(Some(vao));
    assert_eq!(probe.capture_bound_array(), [1.0, 2.0, 3.0]);
});
