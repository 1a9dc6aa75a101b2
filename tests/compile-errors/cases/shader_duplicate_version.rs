use vertex_runtime::include_shader;

const SOURCE: &str = include_shader!("shaders/lit.vert", f32, version = "330", version = "100");

fn main() {}
