//! Offscreen rendering and PNG output.

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::Path;

use vertex_runtime::glow::{self, HasContext};

use crate::{Result, SceneFactory};

/// The width and height in pixels of an image or a new window.
pub const SIZE: usize = 512;

/// Draws one frame offscreen, and returns its RGBA pixels from the top row down.
///
/// # Safety
///
/// `gl` must be current.
pub unsafe fn render_offscreen(
    gl: &glow::Context,
    scene: SceneFactory<'_>,
) -> Result<Vec<[u8; 4]>> {
    let mut pixels = vec![[0; 4]; SIZE * SIZE];
    let size = SIZE as i32;
    // SAFETY: the caller guarantees that `gl` is current, and `pixels` has the framebuffer's size.
    unsafe {
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(gl.create_framebuffer()?));
        let attachments = [
            (glow::COLOR_ATTACHMENT0, glow::RGBA8),
            (glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT24),
        ];
        for (attachment, format) in attachments {
            let storage = Some(gl.create_renderbuffer()?);
            gl.bind_renderbuffer(glow::RENDERBUFFER, storage);
            gl.renderbuffer_storage(glow::RENDERBUFFER, format, size, size);
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, storage);
        }
        draw_frame(gl, &mut scene(gl)?, size, size)?;
        let bytes = glow::PixelPackData::Slice(Some(bytemuck::cast_slice_mut(&mut pixels)));
        gl.read_pixels(0, 0, size, size, glow::RGBA, glow::UNSIGNED_BYTE, bytes);
    }
    Ok(pixels.rchunks(SIZE).flatten().copied().collect())
}

/// Clears the framebuffer and draws in the largest square at its center.
///
/// # Safety
///
/// `gl` must be current.
pub(crate) unsafe fn draw_frame(
    gl: &glow::Context,
    draw: &mut crate::DrawCallback,
    width: i32,
    height: i32,
) -> Result<()> {
    let side = width.min(height);
    // SAFETY: the caller guarantees that `gl` is current.
    unsafe {
        gl.viewport((width - side) / 2, (height - side) / 2, side, side);
        gl.clear_color(0.0, 0.0, 0.0, 1.0);
        gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
    }
    Ok(draw(gl)?)
}

pub(crate) fn write_png(pixels: &[[u8; 4]], path: &Path) -> Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut encoder =
        png::Encoder::new(BufWriter::new(File::create(path)?), SIZE as u32, SIZE as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    Ok(writer.finish()?)
}
