//! Prints the byte map, GLSL declarations and GL calls of three structs. Requires no GL driver.
//!
//! `cargo run --example inspect`

use shared::recorder::Recorder;
use vertex_runtime::{BufferLayout, Error, Glsl, Int2_10_10_10, Layout, Setup, VertexLayout};

#[derive(VertexLayout)]
#[repr(C)]
struct Textured {
    pos: [f32; 3],
    uv: [f32; 2],
}

#[derive(VertexLayout)]
#[repr(C)]
#[vertex(prefix = "a_")]
struct Skinned {
    pos: glam::Vec3A,
    #[vertex(normalized)]
    normal: Int2_10_10_10,
    uv: [half::f16; 2],
    #[vertex(integer)]
    joints: [u8; 4],
    #[vertex(normalized)]
    weights: [u16; 4],
}

#[derive(VertexLayout)]
#[repr(C)]
struct Instance {
    #[vertex(location = 4)]
    model: glam::Mat4,
    previous: glam::Mat4,
    normal_matrix: glam::Mat3A,
    #[vertex(skip)]
    entity: u64,
    #[vertex(bgra)]
    tint: [u8; 4],
}

fn print_layout(name: &str, layout: &Layout<'_>, buffer: BufferLayout<'_>) -> Result<(), Error> {
    println!("== {name} ==\n\n{layout}\n{}", Glsl::new([buffer])?);
    for version in ["4.5", "3.3"] {
        let gl = Recorder::new(version);
        // SAFETY: the recorder makes no GL calls.
        let _ = unsafe { Setup::new(&gl).with_buffers(&[("buffer", 0)]).create([buffer])? };
        println!("// OpenGL {version}\n{}\n", gl.take_calls().join("\n"));
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    print_layout("Textured", &Textured::LAYOUT, Textured::LAYOUT.per_vertex())?;
    print_layout("Skinned", &Skinned::LAYOUT, Skinned::LAYOUT.per_vertex())?;
    print_layout("Instance", &Instance::LAYOUT, Instance::LAYOUT.per_instance())
}
