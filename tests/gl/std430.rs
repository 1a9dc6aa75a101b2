//! Seeded random structs that a compute shader writes through the generated std430 struct, and that
//! a vertex shader then reads through the layout.

use fastrand::Rng;
use vertex_runtime::glow::{self, HasContext};
use vertex_runtime::{Error, Field, Layout, Mode, Scalar, Setup, Shape, format_std430_struct};

use crate::contexts::{DESKTOP, for_each_context, print_uncaptured};
use crate::portable::feedback::{ShaderRead, split_into_batches};
use crate::portable::fixture::Driver;

const ELEMENT_COUNT: usize = 3;

/// A layout, the statements that write its element `e`, and the reads of consecutive numbers.
#[derive(Default)]
struct RandomStruct {
    fields: Vec<Field<'static>>,
    stride: usize,
    statements: String,
    reads: Vec<ShaderRead>,
}

/// Offsets and strides are random multiples of the scalar size, so many results violate std430.
fn generate_struct(rng: &mut Rng) -> RandomStruct {
    let (mut result, mut number) = (RandomStruct::default(), 0);
    for index in 0..rng.usize(1..=4) {
        let (scalar, scalar_size, scalar_name, prefix) = rng
            .choice([
                (Scalar::F32, 4, "float", ""),
                (Scalar::I32, 4, "int", "i"),
                (Scalar::U32, 4, "uint", "u"),
                (Scalar::F64, 8, "double", "d"),
                (Scalar::U8, 1, "uint", "u"),
            ])
            .unwrap();
        let (rows, columns) = (
            if scalar_size == 1 { 4 } else { rng.usize(1..=4) },
            rng.choice([1, 1, 1, 2]).unwrap(),
        );
        let name: &str = format!("f{index}").leak();
        let offset = (result.stride + rng.choice([0, 0, 16]).unwrap())
            .next_multiple_of(scalar_size.max(4) << rng.usize(..3));
        let column_stride = scalar_size * if rng.bool() { rows } else { rows.next_power_of_two() };
        let vector = if scalar_size == 1 {
            Shape::vector(scalar, rows).with_mode(Mode::Integer)
        } else {
            Shape::vector(scalar, rows)
        };
        result.fields.push(Field::new(
            name,
            offset,
            if columns == 1 { vector } else { vector.array(columns, column_stride) },
        ));
        result.stride = offset + (columns - 1) * column_stride + rows * scalar_size;

        let glsl_type = if rows == 1 { scalar_name.into() } else { format!("{prefix}vec{rows}") };
        for column in 0..columns {
            let expression = if columns == 1 { name.into() } else { format!("{name}[{column}]") };
            let values =
                Vec::from_iter((number..number + rows).map(|value| format!("{value} + 50 * e")))
                    .join(", ");
            result.statements += &match scalar {
                Scalar::U8 => {
                    format!("items[e].{expression} = packUnorm4x8(vec4({values}) / 255.0);")
                }
                _ => format!("items[e].{expression} = {glsl_type}({values});"),
            };
            result.reads.push(ShaderRead(expression, glsl_type.clone()));
            number += rows;
        }
    }
    result.stride = result.stride.next_multiple_of(8 << rng.usize(..3));
    result
}

/// Runs a compute shader with `source` once per element of `buffer`.
pub(crate) fn run_compute_shader(driver: &Driver, source: &str, buffer: glow::Buffer) {
    let gl = &driver.glow;
    unsafe {
        let (program, shader) =
            (gl.create_program().unwrap(), gl.create_shader(glow::COMPUTE_SHADER).unwrap());
        gl.shader_source(shader, source);
        gl.compile_shader(shader);
        assert!(
            gl.get_shader_compile_status(shader),
            "{}\n{source}",
            gl.get_shader_info_log(shader)
        );
        gl.attach_shader(program, shader);
        gl.use_program(Some(driver.link_program(program)));
        gl.bind_buffer_base(glow::SHADER_STORAGE_BUFFER, 0, Some(buffer));
        gl.dispatch_compute(ELEMENT_COUNT as u32, 1, 1);
        gl.memory_barrier(glow::VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
    }
}

#[test]
fn vertex_shader_reads_what_compute_shader_writes() {
    for_each_context(&[DESKTOP], |context| {
        let (driver, mut accepted_count) = (&context.driver, 0);
        if !driver.supports_feature([43, 99, 99], &[]) {
            return print_uncaptured("NOT RUN: compute shaders, which require OpenGL 4.3");
        }
        for seed in 0..100 {
            let RandomStruct { fields, stride, statements, reads } =
                generate_struct(&mut Rng::with_seed(seed));
            let layout = Layout::new(stride, &fields).unwrap();
            let declaration = match format_std430_struct("Item", &layout) {
                Err(Error::Std430(_)) => continue,
                result => result.unwrap(),
            };
            accepted_count += 1;
            let source = format!(
                "#version 430\nlayout(local_size_x = 1) in;\n{declaration}
                layout(std430, binding = 0) buffer Items {{ Item items[]; }};
                void main() {{ int e = int(gl_GlobalInvocationID.x); {statements} }}"
            );
            let buffers = [(driver.upload_buffer(&vec![0_u8; stride * ELEMENT_COUNT]), 0)];
            run_compute_shader(driver, &source, buffers[0].0);
            let (array, _) = unsafe {
                Setup::new(&driver.glow).with_buffers(&buffers).create(layout.per_vertex()).unwrap()
            };
            let mut actual = vec![Vec::new(); ELEMENT_COUNT];
            for batch in split_into_batches(&reads) {
                let program = driver.get_probe_program(&layout.glsl().to_string(), batch);
                let captured = driver.capture_vertices(array, (program, batch), ELEMENT_COUNT);
                actual.iter_mut().zip(captured).for_each(|(values, more)| values.extend(more));
            }
            let count = reads.iter().map(ShaderRead::count_components).sum();
            let expected = (0..ELEMENT_COUNT).map(|element| {
                Vec::from_iter((0..count).map(|value| (value + 50 * element) as f64))
            });
            assert_eq!(actual, Vec::from_iter(expected), "seed {seed}:\n{source}");
        }
        assert!((20..80).contains(&accepted_count), "{accepted_count} of 100 are accepted");
    });
}
