use std::fmt::Display;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::Error;

/// Collects errors, so that one compilation reports all of them.
#[derive(Default)]
pub(crate) struct Errors(pub(crate) Vec<Error>);

impl Errors {
    pub(crate) fn push_spanned(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.0.push(Error::new_spanned(tokens, message));
    }

    pub(crate) fn into_compile_errors(self) -> TokenStream {
        // syn spans `::core::compile_error!` at the user's code, and edition 2015 has no `::core`.
        let is_path_prefix = |token: &TokenTree| match token {
            TokenTree::Punct(punct) => punct.as_char() == ':',
            TokenTree::Ident(ident) => ident == "core",
            _ => false,
        };
        let tokens = self.0.into_iter().flat_map(Error::into_compile_error);
        tokens.filter(|token| !is_path_prefix(token)).collect()
    }
}
