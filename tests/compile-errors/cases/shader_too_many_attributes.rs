use vertex_runtime::include_shader;

const SOURCE: &str =
    include_shader!("shaders/many.vert", [[[f32; 4]; 4]; 8] as "bones", f32 as "size");

fn main() {}
