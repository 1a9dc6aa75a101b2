//! The spans of generated tokens, which determine where errors point and which lints apply.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::Path;

/// Returns a span that points at `span` but is macro-generated, so the user's lints ignore it.
pub(crate) fn locate_at(span: Span) -> Span {
    Span::call_site().located_at(span)
}

/// The path of `vertex_runtime`, or the value of the `crate` option, at a span.
pub(crate) struct RuntimePath<'a>(pub(crate) Option<&'a Path>, pub(crate) Span);

impl ToTokens for RuntimePath<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let span = self.1;
        let Some(path) = self.0 else {
            return tokens.extend(quote_spanned!(span=> ::vertex_runtime));
        };
        tokens.extend(path.to_token_stream().into_iter().map(|mut token| {
            // `$crate` resolves through its hygiene, so only its location may change.
            let is_hygienic = token.to_string() == "$crate";
            token.set_span(if is_hygienic { token.span().located_at(span) } else { span });
            token
        }));
    }
}
