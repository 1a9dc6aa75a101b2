use vertex_runtime::include_shader;

const SOURCE: &str = include_shader!("shaders/too_large.vert", f32);

fn main() {}
