//! Generates the impls.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::Meta;

use crate::ast::{DerivedTrait, Struct, recover_separators};
use crate::body::BodyGenerator;
use crate::errors::Errors;
use crate::fragments::parenthesize_fragments;
use crate::generics::{build_where_clause, get_layout_parameters};
use crate::spans::locate_at;
use crate::validate::validate_struct;

pub(crate) fn expand_derive(tokens: TokenStream, derived_trait: DerivedTrait) -> TokenStream {
    let (input, has_syntax_error) = match syn::parse2(tokens.clone()) {
        Ok(input) => (input, false),
        Err(_) if let Some(input) = recover_separators(tokens) => (input, true),
        Err(error) => return error.into_compile_error(),
    };
    let mut errors = Errors::default();
    let item = Struct::from_syn(input, derived_trait, &mut errors);
    validate_struct(&item, &mut errors);

    let generator = BodyGenerator(&item);
    let runtime = generator.get_runtime_path(Span::call_site());
    let (names, lifetime) = match derived_trait {
        DerivedTrait::VertexLayout => (["VertexLayout", "LAYOUT", "Layout"], quote!(<'static>)),
        DerivedTrait::VertexField => (["VertexField", "SHAPE", "Shape"], quote!()),
    };
    let [trait_name, constant, constant_type] =
        names.map(|name| Ident::new(name, Span::call_site()));
    let body = match derived_trait {
        // The impl is still generated, so that uses of the constant report no further errors.
        _ if !errors.0.is_empty() => errors.into_compile_errors(),
        // rustc may have discarded the fields. The build fails, so the value is irrelevant.
        _ if has_syntax_error => {
            quote!(<::core::primitive::f32 as #runtime::#trait_name>::#constant)
        }
        DerivedTrait::VertexLayout => generator.generate_layout(),
        DerivedTrait::VertexField => generator.generate_shape(),
    };

    let (mut name, mut generics) = (item.input.ident.clone(), item.input.generics.clone());
    name.set_span(locate_at(name.span()));
    for parameter in generics.lifetimes_mut() {
        parameter.lifetime.set_span(locate_at(parameter.lifetime.span()));
    }
    let (impl_generics, arguments, _) = generics.split_for_impl();
    let (lint_levels, where_clause) =
        (copy_lint_levels(&item), build_where_clause(&item, &runtime));
    let mut output = quote! {
        #lint_levels
        #[automatically_derived]
        impl #impl_generics #runtime::#trait_name for #name #arguments #where_clause {
            const #constant: #runtime::#constant_type #lifetime = { #body };
        }
    };
    if let Some(remote) = &item.options.remote {
        // Without the field bounds, which generic code that probes this impl may not satisfy.
        let where_clause = parenthesize_fragments(&generics.where_clause);
        output.extend(quote! {
            #lint_levels
            #[automatically_derived]
            impl #impl_generics #runtime::MirrorOf<#remote> for #name #arguments #where_clause {
                const NO_UNINIT_PROOF: #runtime::__private::NoUninitProof<#remote> = {
                    use #runtime::__private::ProbeFallback as _;
                    #runtime::__private::Probe::<#remote>::NO_UNINIT_PROOF
                };
            }
        });
    }
    // `cargo check` evaluates a free constant, but not an associated one.
    if get_layout_parameters(&generics).is_empty() {
        output.extend(quote! {
            #lint_levels
            const _: () = _ = <#name as #runtime::#trait_name>::#constant;
        });
    }
    output
}

/// Allows the lints that the struct allows, since the output repeats its names and types.
///
/// `deprecated` is allowed only if something is deprecated, because a crate may forbid that lint.
fn copy_lint_levels(item: &Struct) -> TokenStream {
    let field_attributes = item.fields.iter().flat_map(|field| &field.attributes);
    let attributes = item.input.attrs.iter().chain(field_attributes);
    let lint_levels = attributes.filter_map(|attribute| match &attribute.meta {
        meta if meta.path().is_ident("deprecated") => Some(quote!(#[allow(deprecated)])),
        Meta::List(list) if list.path.is_ident("allow") || list.path.is_ident("expect") => {
            let lints = &list.tokens;
            Some(quote!(#[allow(#lints)]))
        }
        _ => None,
    });
    lint_levels.collect()
}
