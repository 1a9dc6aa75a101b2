//! Preserves the precedence of `$e:expr` fragments.
//!
//! rustc ignores the invisible delimiters of a fragment in a procedural macro's output, and would
//! parse `4 - $e` as `4 - 2 + 1`.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, Type, TypePath};

use crate::spans::locate_at;

/// Applies [`parenthesize_fragments`] to a type, unless its syntax shows that it has none.
pub(crate) fn parenthesize_type(ty: Type) -> Type {
    fn is_literal_type(ty: &Type) -> bool {
        match ty {
            Type::Array(array) => matches!(array.len, Expr::Lit(_)) && is_literal_type(&array.elem),
            Type::Path(TypePath { qself: None, path, .. }) => {
                path.segments.iter().all(|segment| segment.arguments.is_none())
            }
            _ => false,
        }
    }
    if is_literal_type(&ty) { ty } else { Type::Verbatim(parenthesize_fragments(ty)) }
}

/// Replaces the invisible delimiters of each operator expression in `tokens` with parentheses.
pub(crate) fn parenthesize_fragments(tokens: impl ToTokens) -> TokenStream {
    let tokens = Vec::from_iter(tokens.into_token_stream());
    let is_punct = |index: usize, characters: &str| matches!(tokens.get(index), Some(TokenTree::Punct(punct)) if characters.contains(punct.as_char()));
    let rewritten = tokens.iter().enumerate().map(|(index, token)| {
        let TokenTree::Group(group) = token else { return token.clone() };
        // A const generic argument cannot be parenthesized.
        let is_argument = is_punct(index.wrapping_sub(1), "<,") && is_punct(index + 1, ">,");
        let (delimiter, span) = match group.delimiter() {
            Delimiter::None if !is_argument && is_operator_expression(group) => {
                (Delimiter::Parenthesis, locate_at(group.span()))
            }
            delimiter => (delimiter, group.span()),
        };
        let mut group = Group::new(delimiter, parenthesize_fragments(group.stream()));
        group.set_span(span);
        group.into()
    });
    rewritten.collect()
}

fn is_operator_expression(fragment: &Group) -> bool {
    use Expr::{Binary, Cast, Closure, Range, RawAddr, Reference, Unary};
    matches!(
        syn::parse2(fragment.stream()),
        Ok(Binary(_) | Cast(_) | Closure(_) | Range(_) | RawAddr(_) | Reference(_) | Unary(_))
    )
}
