//! The generics and bounds of a generated `impl`.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Generics;

use crate::ast::{FieldKind, Struct};
use crate::fragments::parenthesize_fragments;
use crate::spans::RuntimePath;

/// Returns the struct's `where` clause, with a bound for each field type that uses a parameter.
///
/// A bound on a concrete type would duplicate the error from the constant's body.
pub(crate) fn build_where_clause(item: &Struct, runtime: &RuntimePath<'_>) -> Option<TokenStream> {
    let generics = &item.input.generics;
    let predicates = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let mut predicates: Vec<_> = predicates.map(parenthesize_fragments).collect();
    let parameters = get_layout_parameters(generics);
    for field in item.get_unskipped_fields().filter(|_| !parameters.is_empty()) {
        let ty = field.get_read_type();
        if uses_parameter(ty.to_token_stream(), &parameters) {
            predicates.push(match field.kind {
                FieldKind::Flattened => quote!(#ty: #runtime::VertexLayout),
                _ => quote!(#ty: #runtime::VertexField),
            });
        }
    }
    (!predicates.is_empty()).then(|| quote!(where #(#predicates),*))
}

/// Returns the type and const parameters, which unlike lifetimes can change the layout.
pub(crate) fn get_layout_parameters(generics: &Generics) -> Vec<&Ident> {
    let types = generics.type_params().map(|parameter| &parameter.ident);
    types.chain(generics.const_params().map(|parameter| &parameter.ident)).collect()
}

fn uses_parameter(tokens: TokenStream, parameters: &[&Ident]) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == "Self" || parameters.contains(&&ident),
        TokenTree::Group(group) => uses_parameter(group.stream(), parameters),
        _ => false,
    })
}
