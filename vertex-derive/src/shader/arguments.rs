//! The arguments of `include_shader!`.

use proc_macro2::Ident;
use syn::parse::{Parse, ParseStream};
use syn::{Error, LitBool, LitStr, Path, Result, Token, Type, bracketed};

/// The maximum number of buffers in a `VertexArray`.
const MAX_BUFFERS: usize = 16;

const USAGE: &str = "write `include_shader!(\"mesh.vert\", Vertex)`";

pub(super) struct Arguments {
    pub(super) runtime_path: Path,
    pub(super) path: LitStr,
    /// The element type of each buffer, and the name after `as`.
    pub(super) buffers: Vec<(Type, Option<LitStr>)>,
    pub(super) defines: Vec<String>,
    pub(super) version: Option<String>,
    pub(super) constants: Vec<String>,
    pub(super) by_location: bool,
}

impl Parse for Arguments {
    fn parse(input: ParseStream) -> Result<Self> {
        let (runtime_path, _) = (input.parse()?, input.parse::<Token![,]>()?);
        let path: LitStr = input.parse().map_err(|error| {
            Error::new(error.span(), format!("expected a path as a string literal: {USAGE}"))
        })?;
        let (buffers, defines, version, constants, by_location) = Default::default();
        let mut arguments =
            Self { runtime_path, path, buffers, defines, version, constants, by_location };
        while !input.is_empty() {
            input.parse::<Token![,]>()?;
            if input.peek(syn::Ident) && input.peek2(Token![=]) {
                arguments.parse_option(input)?;
            } else if !input.is_empty() {
                arguments.parse_buffer(input)?;
            }
        }
        if arguments.buffers.is_empty() {
            let message = format!("expected a vertex type after the path: {USAGE}");
            return Err(Error::new(arguments.path.span(), message));
        }
        Ok(arguments)
    }
}

impl Arguments {
    fn parse_buffer(&mut self, input: ParseStream) -> Result<()> {
        let (span, mut ty) = (input.span(), input.parse()?);
        // `macro_rules!` wraps each fragment in a group.
        while let Type::Group(group) = ty {
            ty = *group.elem;
        }
        let name = input.parse::<Option<Token![as]>>()?.map(|_| input.parse()).transpose()?;
        match (ty, name) {
            (Type::Tuple(tuple), None) => {
                self.buffers.extend(tuple.elems.into_iter().map(|ty| (ty, None)));
            }
            buffer => self.buffers.push(buffer),
        }
        let count = self.buffers.len();
        let message = format!("{count} buffers exceed the limit of {MAX_BUFFERS}; interleave some");
        (count <= MAX_BUFFERS).ok_or_else(|| Error::new(span, message))
    }

    fn parse_option(&mut self, input: ParseStream) -> Result<()> {
        let (key, _): (Ident, Token![=]) = (input.parse()?, input.parse()?);
        let create_error = |message: &str| Err(Error::new(key.span(), message));
        match key.to_string().as_str() {
            "defines" => self.defines.extend(parse_strings(input)?),
            "constants" => self.constants.extend(parse_strings(input)?),
            "by_location" => self.by_location = input.parse::<LitBool>()?.value,
            "version" if self.version.is_none() => {
                self.version = Some(input.parse::<LitStr>()?.value());
            }
            "version" => return create_error("duplicate option `version`; remove one"),
            _ => {
                let expected = "`defines`, `version`, `constants` or `by_location`";
                return create_error(&format!("unknown option `{key}`; expected {expected}"));
            }
        }
        Ok(())
    }
}

fn parse_strings(input: ParseStream) -> Result<Vec<String>> {
    let list;
    bracketed!(list in input);
    let literals = list.parse_terminated(<LitStr as Parse>::parse, Token![,])?;
    Ok(literals.iter().map(LitStr::value).collect())
}
