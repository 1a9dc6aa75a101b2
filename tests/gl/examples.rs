//! Checks the pixels that the examples render.

#[path = "../../examples/instancing.rs"]
#[expect(dead_code, reason = "its `main`")]
mod instancing;
#[path = "../../examples/particles.rs"]
#[expect(dead_code, reason = "its `main`")]
mod particles;
#[path = "../../examples/triangle/main.rs"]
#[expect(dead_code, reason = "its `main`")]
mod triangle;
#[path = "../../examples/gltf/main.rs"]
#[expect(dead_code, reason = "its `main`")]
mod viewer;

use shared::image::{SIZE, render_offscreen};

use crate::contexts::{DESKTOP, GL_3_3, for_each_context};

/// Returns the clip-space center of the pixel at `index`.
fn get_clip_position(index: usize) -> (f64, f64) {
    let to_clip_space = |pixel: usize| (pixel as f64 + 0.5) / SIZE as f64 * 2.0 - 1.0;
    (to_clip_space(index % SIZE), -to_clip_space(index / SIZE))
}

#[test]
fn triangle_example_interpolates_vertex_colors() {
    for_each_context(&[DESKTOP, GL_3_3], |context| {
        let pixels = unsafe {
            render_offscreen(&context.driver.glow, &|gl| triangle::create_scene(gl)).unwrap()
        };
        for (index, pixel) in pixels.into_iter().enumerate() {
            let (x, y) = get_clip_position(index);
            let red = (y + 0.8) / 1.6;
            let weights = [red, (1.0 - red - x / 0.8) / 2.0, (1.0 - red + x / 0.8) / 2.0];
            let nearest_edge = weights.into_iter().fold(1.0, f64::min);
            if nearest_edge < -0.01 {
                assert_eq!(pixel, [0, 0, 0, 255], "at {x}, {y}");
            } else if nearest_edge > 0.01 {
                let is_close = weights
                    .iter()
                    .zip(pixel)
                    .all(|(weight, actual)| (weight * 255.0 - f64::from(actual)).abs() < 2.0);
                assert!(is_close, "{pixel:?} at {x}, {y}");
            }
        }
    });
}

#[test]
fn instancing_example_applies_per_instance_transform_and_color() {
    for_each_context(&[DESKTOP, GL_3_3], |context| {
        let pixels = unsafe {
            render_offscreen(&context.driver.glow, &|gl| instancing::create_scene(gl)).unwrap()
        };
        let side = instancing::SIDE as usize;
        for cell in 0..side * side {
            let [u, v] = [cell % side, cell / side].map(|step| (step as f64 + 0.5) / side as f64);
            let [x, y] = [u, 1.0 - v].map(|fraction| (fraction * SIZE as f64) as usize);
            // The instance color has blue 1, so the blue channel equals the shading factor.
            let [red, green, shade, _] = pixels[y * SIZE + x].map(f64::from);
            let is_close = (red - u * shade).abs() < 1.5 && (green - v * shade).abs() < 1.5;
            assert!(shade > 120.0 && is_close, "cell {cell}: {red}, {green}, {shade}");
        }
    });
}

#[test]
fn gltf_example_renders_all_sample_primitives() {
    for_each_context(&[DESKTOP, GL_3_3], |context| {
        let model = viewer::model::Model::load(None).unwrap();
        let pixels = unsafe {
            render_offscreen(&context.driver.glow, &|gl| viewer::create_scene(gl, &model)).unwrap()
        };
        // The squares face +z, and the camera is rotated by 0.35 and 0.5 radians from that axis.
        let light = 255.0 * (0.25 + 0.75 * 0.35_f64.cos() * 0.5_f64.cos());
        let squares = [
            (1, 1, [1.0, 0.0, 0.0]),
            (2, 1, [0.0, 1.0, 0.0]),
            (1, 2, [0.0, 0.0, 1.0]),
            (2, 2, [0.8; 3]),
        ];
        for (column, row, color) in squares {
            let pixel = pixels[row * SIZE / 3 * SIZE + column * SIZE / 3];
            let is_close = color
                .iter()
                .zip(pixel)
                .all(|(channel, actual)| (channel * light - f64::from(actual)).abs() < 2.0);
            assert!(is_close, "{pixel:?} at {column}, {row}");
        }
        let is_margin = |index: usize| {
            get_clip_position(index).0.abs().max(get_clip_position(index).1.abs()) > 0.91
        };
        assert!(
            (0..pixels.len())
                .filter(|&index| is_margin(index))
                .all(|index| pixels[index] == [0, 0, 0, 255])
        );
    });
}

#[test]
fn particles_example_draws_updated_positions() {
    for_each_context(&[DESKTOP, GL_3_3], |context| {
        let pixels = unsafe {
            render_offscreen(&context.driver.glow, &|gl| particles::create_scene(gl)).unwrap()
        };
        for index in 0..particles::PARTICLE_COUNT {
            let initial = particles::create_particle(index);
            let [mut pos, mut velocity] = [initial.pos, initial.velocity].map(glam::Vec2::from);
            for _ in 0..particles::INITIAL_STEP_COUNT {
                velocity -= 0.02 * pos;
                pos += 0.02 * velocity;
            }
            let [x, y] = [pos.x, -pos.y].map(|value| ((value + 1.0) / 2.0 * SIZE as f32) as usize);
            let [red, _, blue, _] = pixels[y * SIZE + x];
            assert!(
                blue == 255 && (f32::from(red) - (0.5 + velocity.x) * 255.0).abs() < 3.0,
                "particle {index}"
            );
        }
    });
}
