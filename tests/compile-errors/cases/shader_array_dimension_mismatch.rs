use vertex_runtime::include_shader;

const SOURCE: &str = include_shader!("shaders/rows.vert", [[[f32; 4]; 4]; 2] as "bones");

fn main() {}
