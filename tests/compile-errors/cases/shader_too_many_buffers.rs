use vertex_runtime::include_shader;

const SOURCE: &str = include_shader!(
    "shaders/lit.vert",
    (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32),
    f32
);

fn main() {}
