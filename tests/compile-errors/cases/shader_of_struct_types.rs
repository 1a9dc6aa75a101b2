use vertex_runtime::include_shader;

const SOURCE: &str =
    include_shader!("shaders/struct_types.vert", i32 as "a", u32 as "b", f64 as "c");

fn main() {}
