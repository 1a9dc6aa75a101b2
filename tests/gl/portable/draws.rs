//! Draw passes: the values that the shader receives, and the draws that are rejected.

use vertex_runtime::backend::Api;
use vertex_runtime::glow::{self, HasContext, POINTS};
use vertex_runtime::{
    BufferError, DrawError, Error, ExplicitCounts, Feature, IndexBuffer, IndexType, VertexBuffer,
};

use super::fixture::{Fixture, TestBackend, TypedArray};
use super::interface::declare_vertex;

declare_vertex!(pub(crate) Point { pub(crate) column: f32, pub(crate) value: f32 });
declare_vertex!(#[vertex(per_instance)] pub(crate) Instance { pub(crate) row: f32, pub(crate) addend: f32 });

pub(crate) const INSTANCED_INPUTS: &[&str] =
    &["float column", "float value", "float row", "float addend"];

/// Returns one point per value, in consecutive columns.
pub(crate) fn create_points(values: impl IntoIterator<Item = u8>) -> Vec<Point> {
    (0_u8..)
        .zip(values)
        .map(|(column, value)| Point { column: column.into(), value: value.into() })
        .collect()
}

impl<B: TestBackend> Fixture<'_, B> {
    /// Also binds a new canvas.
    pub(crate) fn create_point_array(&self) -> (TypedArray<Point, B>, B::Program) {
        self.bind_canvas();
        let program = self.get_canvas_program(&INSTANCED_INPUTS[..2], "column, 0", "value");
        (
            self.create_typed_array(program, self.upload_typed::<Point>(&[])).unwrap(),
            B::convert_program(program),
        )
    }

    pub(crate) fn supports_u32_indices(&self) -> bool {
        self.supports_feature([0, 30, 20], &["GL_OES_element_index_uint", "OES_element_index_uint"])
    }
}

pub(crate) fn draws_every_index_type<B: TestBackend>(fixture: &Fixture<'_, B>) {
    fn draw_indices<I: IndexType + From<u8>, B: TestBackend>(fixture: &Fixture<'_, B>) {
        let (mut array, program) = fixture.create_point_array();
        let vertices = fixture.upload_typed(&create_points(10..18));
        let indices = fixture.upload_indices(&[0, 1, 2, 3, 4, 5, 6, 7].map(I::from));
        unsafe {
            let mut pass = array.begin_pass(fixture.gl, program).unwrap();
            pass.draw_elements(POINTS, vertices, indices.slice(4..7).unwrap()).unwrap();
            assert_eq!(fixture.take_values(), [14, 15, 16]);

            // At one pixel, the last index determines the result.
            let stacked =
                fixture.upload_typed(&[10.0, 11.0, 12.0].map(|value| Point { column: 0.0, value }));
            let reversed = fixture.upload_indices(&[2, 1, 0].map(I::from));
            let sequence = [1, 2, 3].map(|count| {
                pass.draw_elements(POINTS, stacked, reversed.slice(..count).unwrap()).unwrap();
                fixture.take_values()
            });
            assert_eq!(sequence, [[12], [11], [10]]);
        }
    }
    draw_indices::<u8, B>(fixture);
    draw_indices::<u16, B>(fixture);
    if fixture.supports_u32_indices() {
        draw_indices::<u32, B>(fixture);
    }
}

pub(crate) fn rejected_draw_has_no_effect<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let (mut array, program) = fixture.create_point_array();
    let (vertices, other) = (
        fixture.upload_typed(&create_points(10..13)),
        fixture.upload_typed(&create_points(20..23)),
    );
    let (data, gl) = ([0_u16, 2, 3], fixture.gl);
    let indices = fixture.upload_indices(&data);
    unsafe {
        let unwritten = IndexBuffer::<u16, _>::allocate_storage(
            gl,
            fixture.create_buffer(),
            3,
            glow::STATIC_DRAW,
        )
        .unwrap();
        let mut pass = array.begin_pass(gl, program).unwrap();
        pass.draw_arrays(POINTS, vertices).unwrap();
        assert_eq!(fixture.take_values(), [10, 11, 12]);

        let get_state = || {
            [glow::VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, glow::VERTEX_ATTRIB_ARRAY_POINTER]
                .map(|name| (fixture.query_attribute)(0, name))
        };
        let initial_state = get_state();
        let results = [
            pass.draw_elements(POINTS, other, indices),
            pass.draw_elements(POINTS, other, indices.slice(..2).unwrap()),
            pass.draw_elements(POINTS, other, unwritten),
            pass.draw_elements(
                POINTS,
                other,
                IndexBuffer::<u16, _>::from_raw_parts(indices.name(), 1, 1, 0),
            ),
            pass.draw_arrays(POINTS, ExplicitCounts::new(other).with_vertex_count(4)),
            pass.draw_arrays(glow::FLOAT, other),
            pass.draw_arrays(
                POINTS,
                VertexBuffer::<Point, _>::from_raw_parts(other.name(), 0, 1 << 31),
            ),
        ];
        let out_of_range = DrawError::IndexOutOfRange { index: 3, vertex_count: 3 };
        let expected = [
            out_of_range,
            out_of_range,
            DrawError::UnwrittenIndices,
            DrawError::InvalidIndexOffset(1),
            DrawError::BufferTooShort { index: 0, len: 3, required_len: 4 },
            DrawError::InvalidMode(glow::FLOAT),
            DrawError::CountTooLarge(1 << 31),
        ];
        assert_eq!(results, expected.map(|error| Err(Error::Draw(error))));
        assert!(out_of_range.to_string().starts_with("index 3 is out of range for 3 vertices"));
        assert_eq!((fixture.take_values(), get_state()), (vec![], initial_state));

        let exact = indices.slice(..2).unwrap().with_exact_bound(&data[..2]).unwrap();
        pass.draw_elements(POINTS, other, exact).unwrap();
        assert_eq!(fixture.take_values(), [20, 22]);
        assert_eq!(
            exact.with_exact_bound(&data).err(),
            Some(BufferError::LengthMismatch { len: 3, view_len: 2 }.into())
        );
    }
}

pub(crate) fn maximum_index_requires_restart_or_wider_type<B: TestBackend>(
    fixture: &Fixture<'_, B>,
) {
    let (mut array, program) = fixture.create_point_array();
    let mut data = vec![Point { column: 9.0, value: 9.0 }; 65_533];
    data.extend(create_points(1..4));
    let (vertices, narrow) =
        (fixture.upload_typed(&data), fixture.upload_indices(&[65_533_u16, 65_534, 65_535]));
    unsafe {
        let mut pass = array.begin_pass(fixture.gl, program).unwrap();
        let error = pass.draw_elements(POINTS, vertices, narrow).unwrap_err().to_string();
        assert!(error.contains("index 65535") && error.contains("use `u32` indices"), "{error}");
        let result = pass.draw_elements(
            POINTS,
            vertices,
            fixture.upload_indices(&[65_533_u32, 65_534, 65_535]),
        );
        if fixture.supports_u32_indices() {
            assert_eq!((result, fixture.take_values()), (Ok(()), vec![1, 2, 3]));
        } else {
            assert!(matches!(
                result,
                Err(Error::Unsupported { feature: Feature::Uint32Indices, .. })
            ));
        }

        let result = pass.draw_elements(POINTS, vertices, narrow.with_primitive_restart());
        if fixture.supports_feature([43, 30, 20], &["GL_ARB_ES3_compatibility"]) {
            assert_eq!((result, fixture.take_values()), (Ok(()), vec![1, 2]));
            assert!(
                fixture.version.api == Api::WebGl
                    || !fixture.glow.is_enabled(glow::PRIMITIVE_RESTART_FIXED_INDEX)
            );
        } else {
            assert!(matches!(
                result,
                Err(Error::Unsupported { feature: Feature::PrimitiveRestart, .. })
            ));
            assert!(result.unwrap_err().to_string().contains("`with_exact_bound`"));
        }

        let strip = narrow.slice(..2).unwrap();
        let error = pass.draw_elements(POINTS, vertices, strip).unwrap_err().to_string();
        assert!(error.contains("`with_exact_bound`"), "{error}");
        pass.draw_elements(POINTS, vertices, strip.with_exact_bound(&[65_533, 65_534]).unwrap())
            .unwrap();
        assert_eq!(fixture.take_values(), [1, 2]);
    }
}

pub(crate) fn writes_change_only_their_range<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let ((mut array, program), gl) = (fixture.create_point_array(), fixture.gl);
    let vertices = fixture.upload_typed(&create_points([10, 20, 30, 40]));
    let indices = fixture.upload_indices(&[0_u16, 1, 2]);
    unsafe {
        let mut pass = array.begin_pass(gl, program).unwrap();
        let written = vertices
            .slice(2..)
            .unwrap()
            .write_vertices(gl, &[Point { column: 2.0, value: 77.0 }])
            .unwrap();
        assert_eq!(Some(written), vertices.slice(2..3));
        assert_eq!(
            [
                written.write_vertices(gl, &create_points([1, 2])).err(),
                indices.write_indices(gl, &[0; 4]).err(),
                indices.write_indices(gl, &[3]).err()
            ],
            [
                BufferError::WriteOutOfRange { len: 2, view_len: 1 },
                BufferError::WriteOutOfRange { len: 4, view_len: 3 },
                BufferError::IndexExceedsBound { index: 3, max: 2 },
            ]
            .map(|error| Some(error.into()))
        );
        pass.draw_arrays(POINTS, vertices).unwrap();
        assert_eq!(fixture.take_values(), [10, 20, 77, 40]);

        // Neither call may replace the index buffer of the bound array.
        pass.draw_elements(POINTS, vertices, indices).unwrap();
        let _ = fixture.upload_indices(&[3_u16; 3]).write_indices(gl, &[3]).unwrap();
        assert_eq!(fixture.take_values(), [10, 20, 77]);
        pass.draw_elements(POINTS, vertices, indices).unwrap();
        assert_eq!(fixture.take_values(), [10, 20, 77]);

        let shorter =
            VertexBuffer::upload(gl, vertices.name(), &create_points([5, 6]), glow::STATIC_DRAW)
                .unwrap();
        pass.draw_arrays(POINTS, shorter).unwrap();
        assert_eq!(fixture.take_values(), [5, 6]);
    }
}

pub(crate) fn writes_remote_types<B: TestBackend>(fixture: &Fixture<'_, B>) {
    /// Like imgui's vertex, it does not implement `NoUninit`.
    #[repr(C)]
    struct ForeignPoint {
        value: f32,
        column: f32,
    }
    #[derive(vertex_runtime::VertexLayout)]
    #[vertex(remote = ForeignPoint)]
    struct PointDefinition {
        column: f32,
        value: f32,
    }
    let ((_, program), gl) = (fixture.create_point_array(), fixture.gl);
    unsafe {
        let pool = VertexBuffer::<PointDefinition, _>::allocate_storage(
            gl,
            fixture.create_buffer(),
            8,
            glow::DYNAMIC_DRAW,
        )
        .unwrap();
        let written = pool
            .slice(3..)
            .unwrap()
            .write_vertices(gl, &[4.0, 5.0].map(|value| ForeignPoint { value, column: value }))
            .unwrap();
        let mut array = TypedArray::<PointDefinition, B>::from_program(gl, program).unwrap();
        array.begin_pass(gl, program).unwrap().draw_arrays(POINTS, written).unwrap();
    }
    assert_eq!(fixture.take_values(), [4, 5]);
}

pub(crate) fn rejects_swapped_named_buffers<B: TestBackend>(fixture: &Fixture<'_, B>) {
    fixture.bind_canvas();
    let program =
        fixture.get_canvas_program(&["float color", "float normal"], "0", "normal, color, 0, 0");
    let (normals, colors) = (
        fixture.upload_typed(&[1_f32]).named("normal"),
        fixture.upload_typed(&[2_f32]).named("color"),
    );
    let mut array = fixture.create_typed_array(program, (normals, colors)).unwrap();
    unsafe {
        let error = array.attach(fixture.gl, (colors, normals)).unwrap_err();
        assert!(error.to_string().contains("`normal`"), "{error}");
        let mut pass = array.begin_pass(fixture.gl, B::convert_program(program)).unwrap();
        assert_eq!(pass.draw_arrays(POINTS, (colors, normals)), Err(error));
        pass.draw_arrays(POINTS, (normals, colors)).unwrap();
    }
    assert_eq!(fixture.take_pixels()[&(0, 0)], [1, 2, 0, 0]);
}

pub(crate) fn multi_draw_stops_at_invalid_draw<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let (mut array, program) = fixture.create_point_array();
    let vertices = fixture.upload_typed(&create_points(10..16));
    let (valid, invalid) = (fixture.upload_indices(&[0_u16]), fixture.upload_indices(&[1_u16]));
    let mut draws = (0..6).map(|index| {
        (vertices.slice(index..=index).unwrap(), if index == 3 { invalid } else { valid })
    });
    unsafe {
        let mut pass = array.begin_pass(fixture.gl, program).unwrap();
        let result = pass.multi_draw_elements(POINTS, &mut draws);
        assert_eq!(result, Err(DrawError::IndexOutOfRange { index: 1, vertex_count: 1 }.into()));
        assert_eq!(fixture.take_values(), [10, 11, 12]);
        pass.multi_draw_elements(POINTS, draws).unwrap();
        assert_eq!(fixture.take_values(), [14, 15]);
    }
}

/// The draws exceed the capacity of one multi-draw call, and overwrite each other's pixels.
pub(crate) fn long_multi_draw_preserves_order<B: TestBackend>(fixture: &Fixture<'_, B>) {
    let (mut array, program) = fixture.create_point_array();
    let create_point =
        |index: u16| Point { column: (index / 128).into(), value: (index % 251 + 1).into() };
    let vertices = fixture.upload_typed(&Vec::from_iter((0..1025).map(create_point)));
    let draws = (0..1025).map(|index| vertices.slice(index..=index).unwrap());
    unsafe {
        array.begin_pass(fixture.gl, program).unwrap().multi_draw_arrays(POINTS, draws).unwrap()
    };
    let last_indices = [127, 255, 383, 511, 639, 767, 895, 1023, 1024];
    assert_eq!(fixture.take_values(), last_indices.map(|index| create_point(index).value as u8));
}
