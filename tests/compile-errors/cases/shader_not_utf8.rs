use vertex_runtime::include_shader;

const SOURCE: &str = include_shader!("shaders/not_utf8.vert", f32);

fn main() {}
