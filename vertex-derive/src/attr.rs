//! Parses `#[vertex(...)]`.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::token::Paren;
use syn::{Attribute, Error, Expr, ExprMacro, LitStr, Meta, Path, Result, Token, Type};

use crate::errors::Errors;
use crate::fragments::{parenthesize_fragments, parenthesize_type};

/// The kind of item that an attribute is on, and the options that it accepts.
pub(crate) struct Target {
    description: &'static str,
    keys: &'static [&'static str],
    /// The other target of the same derive.
    counterpart: &'static Target,
}

pub(crate) static LAYOUT_STRUCT: Target = Target {
    description: "the struct",
    keys: &["per_instance", "prefix", "remote", "runs_on", "std430", "crate"],
    counterpart: &LAYOUT_FIELD,
};

#[rustfmt::skip]
pub(crate) static LAYOUT_FIELD: Target = Target {
    description: "a field",
    keys: &["location", "name", "normalized", "integer", "cast", "bgra", "skip", "join", "flatten", "as", "prefix"],
    counterpart: &LAYOUT_STRUCT,
};

pub(crate) static FIELD_TYPE_STRUCT: Target = Target {
    description: "a `VertexField` struct",
    keys: &["normalized", "integer", "cast", "bgra", "crate"],
    counterpart: &FIELD_TYPE_FIELD,
};

/// Accepts `join` and the modes, so that one struct can derive both traits.
pub(crate) static FIELD_TYPE_FIELD: Target = Target {
    description: "a field of a `VertexField`",
    keys: &["normalized", "integer", "cast", "bgra", "skip", "join", "as"],
    counterpart: &FIELD_TYPE_STRUCT,
};

/// The options of a struct or a field, from all of its attributes.
#[derive(Default)]
pub(crate) struct Options {
    /// Suppresses errors about a missing option, which may be the one that failed to parse.
    pub(crate) has_parse_error: bool,
    /// The key of every option, in source order. An option without a value is stored only here.
    pub(crate) keys: Vec<Ident>,
    pub(crate) location: Option<TokenStream>,
    /// A string literal, or a macro call that expands to one. So is `prefix`.
    pub(crate) name: Option<TokenStream>,
    pub(crate) prefix: Option<TokenStream>,
    pub(crate) read_as: Option<Box<Type>>,
    pub(crate) remote: Option<Box<Type>>,
    pub(crate) runs_on: Vec<TokenStream>,
    pub(crate) runtime_path: Option<Path>,
}

impl Options {
    pub(crate) fn parse_attributes(
        attributes: &[Attribute],
        target: &Target,
        errors: &mut Errors,
    ) -> Self {
        let (mut options, error_count) = (Self::default(), errors.0.len());
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("vertex")) {
            let Meta::List(list) = &attribute.meta else {
                let message = "expected options in parentheses: write `#[vertex(...)]`";
                errors.push_spanned(&attribute.meta, message);
                continue;
            };
            let result = list.parse_args_with(|input: ParseStream| {
                while !input.is_empty() {
                    if let Err(error) = options.parse_option(input, target) {
                        errors.0.push(error);
                        take_until_comma(input)?;
                    }
                    input.parse::<Option<Token![,]>>()?;
                }
                Ok(())
            });
            errors.0.extend(result.err());
        }
        options.has_parse_error = errors.0.len() > error_count;
        options
    }

    pub(crate) fn find_key(&self, name: &str) -> Option<&Ident> {
        self.keys.iter().find(|key| *key == name)
    }

    /// Returns the mode options. `bgra` implies `normalized`, so the pair counts as one.
    pub(crate) fn get_modes(&self) -> impl Iterator<Item = &Ident> {
        self.keys.iter().filter(|key| match key.to_string().as_str() {
            "normalized" => self.find_key("bgra").is_none(),
            name => matches!(name, "integer" | "cast" | "bgra"),
        })
    }

    fn parse_option(&mut self, input: ParseStream, target: &Target) -> Result<()> {
        let key = input.call(Ident::parse_any)?;
        let name = key.to_string();
        target.check_key(&key, &name)?;
        if name != "runs_on" && self.keys.contains(&key) {
            return Err(Error::new(key.span(), format!("duplicate option `{key}`; remove one")));
        }
        let parse_equals = |example| parse_equals_sign(input, &key, example).map(|()| input);
        match name.as_str() {
            "location" => self.location = Some(parse_expression(parse_equals("0")?)?),
            "name" => self.name = Some(parse_string(parse_equals("\"a_pos\"")?)?),
            "prefix" => self.prefix = Some(parse_string(parse_equals("\"a_\"")?)?),
            "as" => self.read_as = Some(parse_type(parse_equals("[f32; 3]")?)?),
            "remote" => self.remote = Some(parse_type(parse_equals("other::Vertex")?)?),
            "runs_on" => self.runs_on.push(parse_expression(parse_equals("Version::WEBGL_2")?)?),
            "crate" => {
                self.runtime_path = Some(parse_unquoted(parse_equals("path::to::vertex_runtime")?)?)
            }
            _ if input.peek(Token![=]) || input.peek(Paren) => {
                return Err(Error::new(key.span(), format!("`{key}` takes no value; remove it")));
            }
            _ => {}
        }
        self.keys.push(key);
        is_end_of_option(input).ok_or_else(|| input.error("expected `,` between options"))
    }
}

impl Target {
    fn check_key(&self, key: &Ident, name: &str) -> Result<()> {
        let Self { description, keys, counterpart } = self;
        let message = if keys.contains(&name) {
            return Ok(());
        } else if counterpart.keys.contains(&name) {
            format!("`{name}` is invalid on {description}; move it to {}", counterpart.description)
        } else if ["instanced", "divisor"].contains(&name) {
            format!(
                "unknown option `{name}`; add `#[vertex(per_instance)]` to the struct, or call \
                 `.divisor(n)` on the buffer"
            )
        } else {
            format!("unknown option `{name}`; {description} accepts `{}`", keys.join("`, `"))
        };
        Err(Error::new(key.span(), message))
    }
}

fn parse_equals_sign(input: ParseStream, key: &Ident, example: &str) -> Result<()> {
    if input.parse::<Token![=]>().is_ok() && !is_end_of_option(input) {
        return Ok(());
    }
    // `location(3)` and `location: 3` contain the value, so the help repeats it.
    let rest = input.fork();
    let _ = rest.parse::<Option<Token![:]>>();
    let value: TokenStream = match &take_until_comma(&rest)?[..] {
        [TokenTree::Group(group)] if input.peek(Paren) => group.stream(),
        tokens => tokens.iter().cloned().collect(),
    };
    let value = if value.is_empty() { example.to_owned() } else { value.to_string() };
    Err(Error::new(key.span(), format!("expected `=` and a value: write `{key} = {value}`")))
}

fn is_end_of_option(input: ParseStream) -> bool {
    input.is_empty() || input.peek(Token![,])
}

/// Consumes the rest of an invalid option, including commas between angle brackets.
fn take_until_comma(input: ParseStream) -> Result<Vec<TokenTree>> {
    let (mut tokens, mut depth) = (Vec::new(), 0_usize);
    while !(input.is_empty() || depth == 0 && input.peek(Token![,])) {
        depth += usize::from(input.peek(Token![<]));
        depth = depth.saturating_sub(input.peek(Token![>]).into());
        tokens.push(input.parse()?);
    }
    Ok(tokens)
}

fn parse_string(input: ParseStream) -> Result<TokenStream> {
    let span = input.span();
    (input.parse().map(LitStr::into_token_stream))
        .or_else(|_| input.parse().map(ExprMacro::into_token_stream))
        .map_err(|_| Error::new(span, "expected a string literal, such as `\"a_pos\"`"))
}

fn parse_expression(input: ParseStream) -> Result<TokenStream> {
    parse_unquoted::<Expr>(input).map(parenthesize_fragments)
}

fn parse_type(input: ParseStream) -> Result<Box<Type>> {
    parse_unquoted(input).map(parenthesize_type).map(Box::new)
}

/// Rejects the quotes that other derives require around types and paths.
fn parse_unquoted<T: Parse>(input: ParseStream) -> Result<T> {
    if input.peek(LitStr) {
        return Err(input.error("unexpected string literal; remove the quotes"));
    }
    input.parse()
}
