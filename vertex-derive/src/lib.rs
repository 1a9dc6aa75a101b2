//! The macros of `vertex-runtime`, which re-exports and documents them. Depend on that crate.
//!
//! A derive parses the struct (`ast`, `attr`), validates its syntax (`validate`) and expands to an
//! impl (`expand`, `generics`) whose `body` calls the runtime's `const` rules. Every rule about
//! types or numbers is in the runtime. `shader` does the same for a shader's inputs.

mod ast;
mod attr;
mod body;
mod errors;
mod expand;
mod fragments;
mod generics;
#[cfg(feature = "shaders")]
mod shader;
mod spans;
mod validate;

use proc_macro::TokenStream;

use crate::ast::DerivedTrait;

#[allow(missing_docs, reason = "rustdoc would append these to the runtime's docs of the macro")]
#[proc_macro_derive(VertexLayout, attributes(vertex))]
pub fn derive_vertex_layout(input: TokenStream) -> TokenStream {
    expand::expand_derive(input.into(), DerivedTrait::VertexLayout).into()
}

#[allow(missing_docs, reason = "rustdoc would append these to the runtime's docs of the macro")]
#[proc_macro_derive(VertexField, attributes(vertex))]
pub fn derive_vertex_field(input: TokenStream) -> TokenStream {
    expand::expand_derive(input.into(), DerivedTrait::VertexField).into()
}

/// The expansion of `vertex_runtime::include_shader!`.
#[cfg(feature = "shaders")]
#[doc(hidden)]
#[proc_macro]
pub fn include_shader(input: TokenStream) -> TokenStream {
    shader::expand_include(input.into()).into()
}
