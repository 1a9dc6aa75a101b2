//! Finds the input declarations in preprocessed tokens.
//!
//! An input is declared at global scope, by a statement with `in` or `attribute`. Such a statement
//! is either parsed completely or an error. So is any statement that an undefined macro could turn
//! into one.

use std::collections::HashMap;

use super::expression::evaluate_expression;
use super::lexer::Token;
use super::{ParseError, Result};

const MAX_INPUTS: usize = 256;

const INVALID_DECLARATION: &str = "expected a declaration such as `in vec3 pos;`; correct it, or \
    list the macros that it uses in `defines`";

#[rustfmt::skip]
const QUALIFIERS: [&str; 18] = [
    "in", "attribute", "const", "lowp", "mediump", "highp", "precise", "invariant", "flat", "smooth",
    "noperspective", "centroid", "sample", "readonly", "writeonly", "coherent", "volatile", "restrict",
];

/// A statement that starts with one of these declares no input.
const OTHER_STORAGE_KEYWORDS: [&str; 8] =
    ["uniform", "out", "varying", "buffer", "shared", "struct", "precision", "subroutine"];

pub(crate) struct Declaration {
    pub(crate) line: usize,
    pub(crate) name: String,
    pub(crate) glsl_type: String,
    /// The total number of elements, or 1 if the input is not an array.
    pub(crate) array_len: u32,
    /// The length of the innermost array of an array of arrays, or else 0.
    pub(crate) inner_array_len: u32,
    pub(crate) location: Option<u32>,
}

/// Ignores `line`, so that branches that declare the same input count as one permutation.
impl PartialEq for Declaration {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.glsl_type, self.location)
            == (&other.name, &other.glsl_type, other.location)
            && (self.array_len, self.inner_array_len) == (other.array_len, other.inner_array_len)
    }
}

type Tokens<'t, 'a> = &'t [Token<'a>];

pub(super) fn parse_declarations(tokens: Tokens<'_, '_>) -> Result<Vec<Declaration>> {
    let mut parser = DeclarationParser { inputs: Vec::new(), constants: HashMap::new() };
    let (mut statement, mut brace_depth) = (Vec::<Token<'_>>::new(), 0_usize);
    let (mut has_main, mut follows_block, mut has_initializer) = (false, false, false);
    for token in tokens {
        match token.text.as_bytes() {
            b"{" => brace_depth += 1,
            b"}" if brace_depth == 0 => return Err(token.create_error("unmatched `}`; remove it")),
            b"}" if brace_depth > 1 || statement.last().is_some_and(|last| last.text == "=") => {
                brace_depth -= 1
            }
            // Neither a function body nor a block declares an input, nor does the name after one.
            b"}" => {
                if let Some(qualifier) = find_input_qualifier(&statement) {
                    let message = "a vertex input cannot be a block or a struct; declare each \
                        member separately";
                    return Err(qualifier.create_error(message));
                }
                check_statement_form(&statement)?;
                follows_block = statement.last().is_none_or(|last| last.text != ")");
                (brace_depth, has_initializer, statement) = (0, false, Vec::new());
            }
            [b'g' | b'f', ..]
                if (brace_depth > 0 || has_initializer) && is_built_in_name(token.text) =>
            {
                parser.add_built_in(token)?;
            }
            _ if brace_depth > 0 => {}
            b";" => {
                if !std::mem::take(&mut follows_block) {
                    check_statement_form(&statement)?;
                }
                parser.parse_statement(&std::mem::take(&mut statement))?;
                has_initializer = false;
            }
            [b'#' | b'"' | b'\'' | b'`' | b'@' | b'$' | b'\\' | ..b' ' | 0x7F.., ..] => {
                let found = token.text.escape_debug();
                let help = match token.text.chars().next() {
                    Some('#') => "write this declaration without token pasting",
                    Some(char::REPLACEMENT_CHARACTER) => "save the file as UTF-8",
                    _ => "remove it",
                };
                return Err(token.create_error(format!("unexpected `{found}`; {help}")));
            }
            text => {
                has_main |= text == b"main";
                // `layout(location = 0)` has an `=` too, but only a qualifier can precede its `)`.
                has_initializer =
                    text == b"=" || has_initializer && !matches!(text, b"in" | b"attribute");
                statement.push(*token);
            }
        }
    }
    if let Some(start) = statement.first().or(tokens.last().filter(|_| brace_depth > 0)) {
        return Err(start.create_error("unterminated declaration: expected `;` or `}`"));
    }
    if !has_main && parser.inputs.is_empty() {
        let message = "the shader has neither `main` nor an input; list the macros that select \
            the vertex stage in `defines`";
        return Err(ParseError { line: None, message: message.into() });
    }
    Ok(parser.inputs)
}

struct DeclarationParser<'a> {
    inputs: Vec<Declaration>,
    /// The global integer constants whose values are known.
    constants: HashMap<&'a str, i64>,
}

impl<'a> DeclarationParser<'a> {
    fn add_built_in(&mut self, token: &Token<'_>) -> Result<()> {
        let name = if token.text == "ftransform" { "gl_Vertex" } else { token.text };
        let is_known = self.inputs.iter().any(|input| input.name == name);
        if is_known {
            Ok(())
        } else {
            self.add_input(&Token { text: name, ..*token }, "vec4", &[], None)
        }
    }

    fn add_input(
        &mut self,
        name: &Token<'_>,
        glsl_type: &str,
        lengths: &[u32],
        location: Option<u32>,
    ) -> Result<()> {
        self.inputs.push(Declaration {
            line: name.line,
            name: name.text.into(),
            glsl_type: glsl_type.into(),
            array_len: lengths.iter().copied().fold(1, u32::saturating_mul),
            inner_array_len: if let [_, .., innermost] = *lengths { innermost } else { 0 },
            location,
        });
        let create_error =
            || name.create_error(format!("more than {MAX_INPUTS} inputs; remove the unused ones"));
        (self.inputs.len() <= MAX_INPUTS).ok_or_else(create_error)
    }

    fn parse_statement(&mut self, statement: Tokens<'_, 'a>) -> Result<()> {
        let (layout_qualifiers, rest) = split_qualifiers(statement);
        // `layout(...) in;` sets defaults and declares nothing.
        let [glsl_type, rest @ ..] = rest else { return Ok(()) };
        let Some(qualifier) = find_input_qualifier(statement) else {
            if matches!(glsl_type.text, "int" | "uint")
                && statement.iter().any(|token| token.text == "const")
            {
                self.add_constants(rest);
            }
            return Ok(());
        };
        let location = self.evaluate_layout_qualifier(&layout_qualifiers, "location")?;
        if let Some(component @ 1..) =
            self.evaluate_layout_qualifier(&layout_qualifiers, "component")?
        {
            let reason = "an attribute starts at component 0; remove `component`";
            return Err(qualifier
                .create_error(format!("the input starts at component {component}, but {reason}")));
        }
        let (type_lengths, rest) = self.parse_array_lengths(rest)?;
        for declarator in rest.split(|token| token.text == ",") {
            let create_error = || qualifier.create_error(INVALID_DECLARATION);
            let (name, suffix) = declarator.split_first().ok_or_else(create_error)?;
            let (mut lengths, suffix) = self.parse_array_lengths(suffix)?;
            (glsl_type.is_identifier() && name.is_identifier() && suffix.is_empty())
                .ok_or_else(create_error)?;
            if !name.text.starts_with("gl_") {
                lengths.extend(&type_lengths);
                self.add_input(name, glsl_type.text, &lengths, location)?;
            }
        }
        Ok(())
    }

    fn add_constants(&mut self, declarators: Tokens<'_, 'a>) {
        for declarator in declarators.split(|token| token.text == ",") {
            if let [name, Token { text: "=", .. }, value @ ..] = declarator
                && let Some(value) = self.evaluate_constant(value)
            {
                self.constants.insert(name.text, value);
            }
        }
    }

    /// Returns the value of the last qualifier called `name`, which overrides earlier ones.
    fn evaluate_layout_qualifier(
        &self,
        qualifiers: &[Tokens<'_, '_>],
        name: &str,
    ) -> Result<Option<u32>> {
        let last_qualifier = qualifiers.iter().rev().find_map(|qualifier| match qualifier {
            [key, _equals_sign, value @ ..] if key.text.eq_ignore_ascii_case(name) => {
                Some((key, value))
            }
            _ => None,
        });
        last_qualifier.map(|(key, value)| self.evaluate_at_least(0, key, name, value)).transpose()
    }

    /// Returns the lengths in brackets at the start of `tokens`, and the remaining tokens.
    fn parse_array_lengths<'t>(
        &self,
        mut tokens: Tokens<'t, 'a>,
    ) -> Result<(Vec<u32>, Tokens<'t, 'a>)> {
        let mut lengths = Vec::new();
        while let Some((length, rest)) = split_delimited(tokens, ["[", "]"]) {
            lengths.push(self.evaluate_at_least(1, &tokens[0], "array length", length)?);
            tokens = rest;
        }
        Ok((lengths, tokens))
    }

    fn evaluate_at_least(
        &self,
        minimum: u32,
        start: &Token<'_>,
        description: &str,
        tokens: Tokens<'_, '_>,
    ) -> Result<u32> {
        let value = self.evaluate_constant(tokens).and_then(|value| u32::try_from(value).ok());
        value.filter(|&value| value >= minimum).ok_or_else(|| {
            start.create_error(format!(
                "the {description} is not an integer expression of at least {minimum}; use literals, \
                 `const` integers and operators"
            ))
        })
    }

    fn evaluate_constant(&self, tokens: Tokens<'_, '_>) -> Option<i64> {
        evaluate_expression(tokens, &|name| self.constants.get(name.text).copied())
    }
}

/// Rejects a statement, or the header of a block, that is valid only if it contains a macro.
fn check_statement_form(statement: Tokens<'_, '_>) -> Result<()> {
    let (_, rest) = split_qualifiers(statement);
    let identifier_count = rest.iter().take_while(|token| token.is_identifier()).count();
    let is_valid = match rest {
        [] => true,
        [first, ..] if OTHER_STORAGE_KEYWORDS.contains(&first.text) => true,
        // As in `invariant gl_Position;`.
        [_] => rest.len() < statement.len(),
        // As in `float[2] f();`.
        [_, second, ..] if identifier_count == 1 => second.text != "(",
        _ => identifier_count == 2,
    };
    is_valid.ok_or_else(|| rest[0].create_error(INVALID_DECLARATION))
}

/// Returns the entries of all `layout(...)` qualifiers, and the tokens after the last qualifier.
fn split_qualifiers<'t, 'a>(mut tokens: Tokens<'t, 'a>) -> (Vec<Tokens<'t, 'a>>, Tokens<'t, 'a>) {
    let mut layout_qualifiers = Vec::new();
    while let [first, rest @ ..] = tokens {
        tokens = match first.text {
            "layout" if let Some((list, rest)) = split_delimited(rest, ["(", ")"]) => {
                layout_qualifiers.extend(list.split(|token| token.text == ","));
                rest
            }
            word if QUALIFIERS.contains(&word) => rest,
            _ => break,
        };
    }
    (layout_qualifiers, tokens)
}

/// Returns `true` if `name` may read a fixed-function attribute, which is never declared. The runtime
/// ignores the other built-ins.
pub(super) fn is_built_in_name(name: &str) -> bool {
    name.starts_with("gl_") || name == "ftransform"
}

/// Returns the statement's `in` or `attribute`, ignoring those of function parameters.
fn find_input_qualifier<'t, 'a>(statement: Tokens<'t, 'a>) -> Option<&'t Token<'a>> {
    let mut depth = 0;
    statement.iter().find(|token| {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        depth <= 0 && matches!(token.text, "in" | "attribute")
    })
}

/// If `tokens` starts with `open`, returns the tokens inside the delimiters and those after them.
fn split_delimited<'t, 'a>(
    tokens: Tokens<'t, 'a>,
    [open, close]: [&str; 2],
) -> Option<(Tokens<'t, 'a>, Tokens<'t, 'a>)> {
    let mut depth = 0;
    let end = tokens.iter().position(|token| {
        depth += i32::from(token.text == open) - i32::from(token.text == close);
        depth <= 0
    })?;
    (tokens[0].text == open).then(|| (&tokens[1..end], &tokens[end + 1..]))
}
