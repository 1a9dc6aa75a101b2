//! Layouts for the unmodified vertex structs of real programs. femtovg's is in `portable::legacy`.

use bytemuck::{Pod, Zeroable};
use epaint::{Color32, Pos2};
use vertex_runtime::glow::{FLOAT, SHORT, UNSIGNED_BYTE, UNSIGNED_SHORT};
use vertex_runtime::{Layout, Shape, VertexField, VertexLayout};

use crate::contexts::{MODERN, for_each_fixture};
use crate::portable::feedback::{ShaderRead, create_reads};
use crate::portable::fixture::{Fixture, TestBackend};

/// Returns the size, type, normalized flag and offset of each attribute of `layout`, and its
/// stride.
fn get_format_arguments(layout: &Layout<'_>) -> (Vec<(i32, u32, bool, usize)>, usize) {
    let calls = layout.attributes().iter().map(|attribute| {
        let format = attribute.format();
        (format.gl_size(), format.gl_type(), format.gl_normalized(), attribute.offset())
    });
    (calls.collect(), layout.stride())
}

/// Returns the values that a shader receives for each of `vertices`. It declares `reads` as inputs
/// without explicit locations.
fn capture_inputs<B: TestBackend, V: Pod>(
    fixture: &Fixture<'_, B>,
    layout: &Layout<'_>,
    reads: &[ShaderRead],
    vertices: &[V],
) -> Vec<Vec<f64>> {
    let declarations: String = reads
        .iter()
        .rev()
        .map(|ShaderRead(name, glsl_type)| format!("in {glsl_type} {name};"))
        .collect();
    let program = fixture.get_probe_program(&declarations, reads);
    let (array, input) = fixture
        .create_array_with(
            fixture.create_setup().locations_from(B::convert_program(program)),
            &[layout.per_vertex()],
        )
        .unwrap();
    fixture.attach_data(&input, 0, vertices);
    fixture.capture_vertices(array, (program, reads), vertices.len())
}

#[test]
fn supports_egui_vertex() {
    #[derive(VertexLayout)]
    #[vertex(remote = epaint::Vertex, prefix = "a_")]
    struct EguiVertex {
        #[vertex(as = [f32; 2])]
        pos: Pos2,
        #[vertex(as = [f32; 2], name = "a_tc")]
        uv: Pos2,
        #[vertex(as = [u8; 4], cast, name = "a_srgba")]
        color: Color32,
    }

    fn verify_captured_inputs<B: TestBackend>(fixture: &Fixture<'_, B>) {
        let mut mesh = epaint::Mesh::default();
        let circle = epaint::CircleShape::filled(
            Pos2::new(40.0, 30.0),
            12.0,
            Color32::from_rgb(200, 100, 50),
        );
        epaint::Tessellator::new(1.0, Default::default(), [1, 1], Vec::new())
            .tessellate_circle(circle, &mut mesh);
        mesh.add_rect_with_uv(
            circle.visual_bounding_rect(),
            [Pos2::new(0.25, 0.5), Pos2::new(1.0, 0.75)].into(),
            Color32::GOLD,
        );
        assert!(mesh.vertices.len() > 20);

        let expected = mesh.vertices.iter().map(|epaint::Vertex { pos, uv, color }| {
            [[pos.x, pos.y, uv.x, uv.y].map(f64::from), color.to_array().map(f64::from)].concat()
        });
        let reads = create_reads(&[("a_pos", "vec2"), ("a_tc", "vec2"), ("a_srgba", "vec4")]);
        assert_eq!(
            capture_inputs(fixture, &EguiVertex::LAYOUT, &reads, &mesh.vertices),
            expected.collect::<Vec<_>>()
        );
    }

    let expected = vec![(2, FLOAT, false, 0), (2, FLOAT, false, 8), (4, UNSIGNED_BYTE, false, 16)];
    assert_eq!(get_format_arguments(&EguiVertex::LAYOUT), (expected, 20));
    for_each_fixture!(MODERN, verify_captured_inputs);
}

#[test]
fn supports_dear_imgui_vertex() {
    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    struct DrawVert {
        pos: [f32; 2],
        uv: [f32; 2],
        col: [u8; 4],
    }

    #[derive(VertexLayout)]
    #[vertex(remote = DrawVert)]
    struct DrawVertDef {
        #[vertex(name = "Position")]
        pos: [f32; 2],
        #[vertex(name = "UV")]
        uv: [f32; 2],
        #[vertex(name = "Color", normalized)]
        col: [u8; 4],
    }

    fn verify_captured_inputs<B: TestBackend>(fixture: &Fixture<'_, B>) {
        let vertices = [
            DrawVert { pos: [1.0, 2.0], uv: [3.0, 4.0], col: [255, 0, 0, 255] },
            DrawVert { pos: [5.0, 6.0], uv: [7.0, 8.0], col: [0, 255, 255, 0] },
        ];
        let reads = create_reads(&[("Position", "vec2"), ("UV", "vec2"), ("Color", "vec4")]);
        assert_eq!(
            capture_inputs(fixture, &DrawVertDef::LAYOUT, &reads, &vertices),
            [[1.0, 2.0, 3.0, 4.0, 1.0, 0.0, 0.0, 1.0], [5.0, 6.0, 7.0, 8.0, 0.0, 1.0, 1.0, 0.0]],
        );
    }

    let expected = vec![(2, FLOAT, false, 0), (2, FLOAT, false, 8), (4, UNSIGNED_BYTE, true, 16)];
    assert_eq!(get_format_arguments(&DrawVertDef::LAYOUT), (expected, 20));
    for_each_fixture!(MODERN, verify_captured_inputs);
}

#[test]
fn supports_alacritty_instance() {
    bitflags::bitflags! {
        #[repr(transparent)]
        struct GlyphFlags: u8 {
            const COLORED = 1;
            const WIDE = 2;
        }
    }

    impl VertexField for GlyphFlags {
        const SHAPE: Shape = u8::SHAPE;
    }

    #[derive(VertexLayout)]
    #[repr(C)]
    #[rustfmt::skip]
    struct Cell {
        #[vertex(cast)] column: u16, #[vertex(join)] row: u16,
        #[vertex(cast)] left: i16, #[vertex(join)] top: i16,
        #[vertex(join)] width: i16, #[vertex(join)] height: i16,
        uv_left: f32, #[vertex(join)] uv_bottom: f32,
        #[vertex(join)] uv_width: f32, #[vertex(join)] uv_height: f32,
        #[vertex(cast)] r: u8, #[vertex(join)] g: u8, #[vertex(join)] b: u8,
        #[vertex(join)] flags: GlyphFlags,
        #[vertex(cast)] bg_r: u8, #[vertex(join)] bg_g: u8,
        #[vertex(join)] bg_b: u8, #[vertex(join)] bg_a: u8,
    }

    fn verify_captured_inputs<B: TestBackend>(fixture: &Fixture<'_, B>) {
        #[rustfmt::skip]
        let cells = [1_u8, 2].map(|n| Cell {
            column: 60_000, row: n.into(), left: -3, top: 4, width: 5, height: -i16::from(n),
            uv_left: 0.5, uv_bottom: 0.25, uv_width: 2.0, uv_height: n.into(),
            r: 255, g: 6, b: 7, flags: GlyphFlags::from_bits_retain(n), bg_r: 8, bg_g: 9, bg_b: 10, bg_a: n,
        });
        // The struct has no padding.
        let bytes =
            unsafe { std::slice::from_raw_parts(cells.as_ptr().cast::<u8>(), size_of_val(&cells)) };
        let (array, input) = fixture.create_array(&[Cell::LAYOUT.per_instance()]).unwrap();
        fixture.attach_data(&input, 0, bytes);

        let reads = create_reads(&[
            ("column", "vec2"),
            ("left", "vec4"),
            ("uv_left", "vec4"),
            ("r", "vec4"),
            ("bg_r", "vec4"),
        ]);
        let invocations = fixture.capture_array(
            array,
            (fixture.get_probe_program(&Cell::LAYOUT.glsl().to_string(), &reads), &reads),
            (2, 2),
        );
        let expected = [1.0, 1.0, 2.0, 2.0].map(|n| {
            [6e4, n, -3.0, 4.0, 5.0, -n, 0.5, 0.25, 2.0, n, 255.0, 6.0, 7.0, n, 8.0, 9.0, 10.0, n]
        });
        assert_eq!(
            invocations.iter().map(|invocation| invocation.concat()).collect::<Vec<_>>(),
            expected
        );
    }

    let expected = vec![
        (2, UNSIGNED_SHORT, false, 0),
        (4, SHORT, false, 4),
        (4, FLOAT, false, 12),
        (4, UNSIGNED_BYTE, false, 28),
        (4, UNSIGNED_BYTE, false, 32),
    ];
    assert_eq!(get_format_arguments(&Cell::LAYOUT), (expected, 36));
    for_each_fixture!(MODERN, verify_captured_inputs);
}
