//! Tests that require no GL driver.

mod calls;
mod contexts;
mod derive;
mod display;
mod exports;
mod field_types;
mod generics;
mod gltf_loader;
mod math;
mod names;
mod packed;
mod passes;
mod reflection;
mod remote;
mod run_time;
mod shader_files;
mod shader_parser;
mod syntax;
mod values;

use vertex_runtime::Layout;

/// Formats each attribute of `layout` as `location name components@offset`, followed by the stride.
fn summarize_layout(layout: &Layout<'_>) -> String {
    let attributes = layout.attributes().iter().map(|attribute| {
        let components = attribute.format().components();
        format!(
            "{} {} {components}@{}, ",
            attribute.location(),
            attribute.name(),
            attribute.offset()
        )
    });
    format!("{}stride {}", attributes.collect::<String>(), layout.stride())
}

/// Derives the layout of a `repr(C)` struct with `$fields`.
macro_rules! derive_layout {
    ($($fields:tt)*) => {{
        #[derive(vertex_runtime::VertexLayout)]
        #[repr(C)]
        struct Vertex { $($fields)* }
        &<Vertex as vertex_runtime::VertexLayout>::LAYOUT
    }};
}
use derive_layout;
