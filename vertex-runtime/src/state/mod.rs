//! Vertex array state: `query` reads the context's capabilities, `descriptor` validates layouts
//! against them, and `commands` emits the GL calls. Only `commands` changes GL state.

pub(crate) mod commands;
mod descriptor;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
mod draw_commands;
mod query;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub(crate) mod rates;

pub(crate) use commands::Target;
pub(crate) use descriptor::{VertexArrayDescriptor, check_distinct_names, validate_locations};
pub(crate) use query::*;
