//! The vertex and instance counts of a draw.

use vertex_runtime::glow::POINTS;
use vertex_runtime::{DrawError, Error, ExplicitCounts, Feature};

use super::draws::{INSTANCED_INPUTS, Instance, Point, create_points};
use super::fixture::{Fixture, TestBackend, TypedArray};

type InstancedArray<B> = TypedArray<(Point, Instance), B>;

fn create_instances(addends: impl IntoIterator<Item = u8>) -> Vec<Instance> {
    bytemuck::cast_slice(&create_points(addends)).to_vec()
}

impl<B: TestBackend> Fixture<'_, B> {
    /// Returns `None` after checking the error, if the context has no instancing.
    fn create_instanced_array(&self) -> Option<(InstancedArray<B>, B::Program)> {
        self.bind_canvas();
        let program = self.get_canvas_program(INSTANCED_INPUTS, "column, row", "value + addend");
        let result = self.create_typed_array(
            program,
            (self.upload_typed::<Point>(&[]), self.upload_typed::<Instance>(&[])),
        );
        let is_unsupported =
            matches!(result, Err(Error::Unsupported { feature: Feature::Instancing, .. }));
        assert_eq!(is_unsupported, !self.supports_instancing());
        (!is_unsupported).then(|| (result.unwrap(), B::convert_program(program)))
    }
}

pub(crate) fn instance_count_comes_from_views<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let Some((mut array, program)) = fixture.create_instanced_array() else { return };
    let vertices = fixture.upload_typed(&create_points(1..5));
    let instances = fixture.upload_typed(&create_instances([10, 20, 30]));
    let (last_vertices, indices) =
        (vertices.slice(2..).unwrap(), fixture.upload_indices(&[0_u16, 1]));
    unsafe {
        let mut pass = array.begin_pass(fixture.gl, program).unwrap();
        pass.draw_arrays(POINTS, (vertices.slice(..2).unwrap(), instances.slice(..2).unwrap()))
            .unwrap();
        assert_eq!(fixture.take_values(), [11, 12, 21, 22]);
        pass.draw_elements(POINTS, (last_vertices, instances.slice(..1).unwrap()), indices)
            .unwrap();
        assert_eq!(fixture.take_values(), [13, 14]);
        pass.draw_elements(POINTS, (last_vertices, instances.slice(1..).unwrap()), indices)
            .unwrap();
        assert_eq!(fixture.take_values(), [23, 24, 33, 34]);

        pass.draw_arrays(POINTS, (vertices, instances.slice(..0).unwrap())).unwrap();
        assert_eq!(
            pass.draw_arrays(
                POINTS,
                ExplicitCounts::new((vertices, instances)).with_instance_count(4)
            ),
            Err(DrawError::BufferTooShort { index: 1, len: 3, required_len: 4 }.into())
        );
        assert!(fixture.take_values().is_empty());
    }
}

pub(crate) fn constant_buffer_ignores_base_instance<B: TestBackend>(fixture: &Fixture<'_, B>) {
    if fixture.create_instanced_array().is_none() {
        return;
    }
    let inputs = [INSTANCED_INPUTS, &["float constant"]].concat();
    let program = fixture.get_canvas_program(&inputs, "column, row", "value + addend + constant");
    let (vertices, instances) = (
        fixture.upload_typed(&create_points([1])),
        fixture.upload_typed(&create_instances([10, 20, 30])),
    );
    let constants = fixture.upload_typed(&[100_f32, 200.0]);
    let mut array = fixture
        .create_typed_array(
            program,
            (vertices, instances, constants.named("constant").divisor(u32::MAX)),
        )
        .unwrap();
    for (start, expected) in [(0, [121, 131]), (1, [221, 231])] {
        let buffers =
            (vertices, instances.slice(1..).unwrap(), constants.slice(start..=start).unwrap());
        unsafe {
            array
                .begin_pass(fixture.gl, B::convert_program(program))
                .unwrap()
                .draw_arrays(POINTS, buffers)
                .unwrap()
        };
        assert_eq!(fixture.take_values(), expected);
    }
}

pub(crate) fn rejects_unequal_instance_counts<B: TestBackend>(fixture: &Fixture<'_, B>) {
    fixture.bind_canvas();
    let program =
        fixture.get_canvas_program(&["float a", "float b"], "gl_VertexID, gl_InstanceID", "a + b");
    let (a, b) =
        (fixture.upload_typed(&[1_f32, 2.0, 3.0]), fixture.upload_typed(&[10_f32, 20.0, 30.0]));
    let mut array = fixture
        .create_typed_array(program, (a.named("a").per_instance(), b.named("b").divisor(2)))
        .unwrap();
    unsafe {
        let mut pass = array.begin_pass(fixture.gl, B::convert_program(program)).unwrap();
        let with_one_vertex = |buffers| ExplicitCounts::new(buffers).with_vertex_count(1);
        assert_eq!(
            pass.draw_arrays(POINTS, with_one_vertex((a, b))),
            Err(DrawError::UnequalInstanceCounts { index: 1, len: 3, instance_count: 3 }.into())
        );
        pass.draw_arrays(POINTS, with_one_vertex((a, b.slice(1..).unwrap()))).unwrap();
    }
    assert_eq!(fixture.take_values(), [21, 22, 33]);
}

pub(crate) fn draws_without_buffers<B: TestBackend>(fixture: &Fixture<'_, B>) {
    fixture.bind_canvas();
    let color = "1 + gl_VertexID + 10 * gl_InstanceID";
    let program =
        B::convert_program(fixture.get_canvas_program(&[], "gl_VertexID, gl_InstanceID", color));
    unsafe {
        let mut array = TypedArray::<(), B>::from_program(fixture.gl, program).unwrap();
        let mut pass = array.begin_pass(fixture.gl, program).unwrap();
        assert_eq!(pass.draw_arrays(POINTS, ()), Err(DrawError::MissingVertexCount.into()));
        pass.draw_arrays(
            POINTS,
            ExplicitCounts::new(()).with_vertex_count(3).with_instance_count(2),
        )
        .unwrap();
        assert_eq!(fixture.take_values(), [1, 2, 3, 11, 12, 13]);
        pass.draw_elements(POINTS, (), fixture.upload_indices(&[4_u8, 7])).unwrap();
        assert_eq!(fixture.take_values(), [5, 8]);
    }
}
