//! Shaders that `include_shader!` accepts. The rejected ones are in `tests/compile-errors`.

use vertex_runtime::{VertexLayout, include_shader};

#[test]
fn strips_byte_order_mark() {
    const TEXT: &str =
        include_shader!("tests/layouts/shaders/bom_and_crlf.vert", [f32; 3] as "pos",);
    assert_eq!(TEXT, "#version 330 core\r\n// 顶点\r\nin vec3 aPos;\r\nvoid main() {}");
}

#[test]
fn accepts_every_type_and_macro_arguments() {
    #[derive(VertexLayout)]
    #[repr(C)]
    struct First(
        #[vertex(name = "a")] f32,
        #[vertex(name = "b")] [i32; 2],
        #[vertex(name = "c")] [u32; 3],
    );

    #[derive(VertexLayout)]
    #[repr(C)]
    struct Second<T> {
        d: [T; 4],
        e: [[f32; 3]; 2],
        f: [[T; 2]; 2],
        g: i32,
        h: u32,
        i: T,
        j: [[f32; 4]; 4],
    }

    macro_rules! include_through_macro {
        ($path:expr, $($buffer:ty),*) => { include_shader!($path, $($buffer),*) };
    }
    let text =
        include_through_macro!("tests/layouts/shaders/every_type.vert", (First, Second<f64>));
    assert_eq!(text, include_str!("shaders/every_type.vert"));
}

#[test]
fn accepts_16_buffers_and_32_attributes() {
    let text = include_shader!(
        "tests/layouts/shaders/arrays.vert",
        [[[f32; 4]; 4]; 8] as "m",
        (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32),
    );
    assert_eq!(text, include_str!("shaders/arrays.vert"));
}

#[test]
fn decodes_latin_1() {
    let text = include_shader!("tests/layouts/shaders/latin_1.vert", [f32; 3] as "pos");
    assert!(text.starts_with("#version 330 core\n// ") && text.ends_with(" 2009\nin vec3 pos;\n"));
}
