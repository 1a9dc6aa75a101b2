//! Macro definitions and their expansion.

use std::collections::HashMap;
use std::rc::Rc;

use super::Result;
use super::lexer::Token;

/// The maximum number of tokens that macros produce, over all permutations of one file.
pub(super) const MAX_EXPANDED_TOKENS: usize = 1_000_000;
const MAX_DEPTH: usize = 64;

struct Definition<'a> {
    /// `None` for an object-like macro.
    parameter_count: Option<usize>,
    /// Each token, with the index of the parameter that it names.
    body: Vec<(Token<'a>, Option<usize>)>,
}

#[derive(Default)]
pub(super) struct Macros<'a> {
    definitions: HashMap<&'a str, Rc<Definition<'a>>>,
    /// The macros that are being expanded, and an empty string for each level of arguments.
    active_names: Vec<&'a str>,
    pub(super) expanded_token_count: usize,
}

/// The remaining input in reverse order. `None` marks the end of a macro's expansion.
type InputStack<'a> = Vec<Option<Token<'a>>>;

impl<'a> Macros<'a> {
    pub(super) fn define_macro(&mut self, name: &Token<'a>, mut body: &[Token<'a>]) -> Result<()> {
        let mut parameters = None;
        if body.first().is_some_and(|token| token.text == "(" && !token.follows_space) {
            let end = body.iter().position(|token| token.text == ")");
            let end = end.ok_or_else(|| name.create_error("expected `)` after the parameters"))?;
            let names = body[..end].iter().filter(|token| token.is_identifier());
            parameters = Some(names.map(|name| name.text).zip(0..).collect::<HashMap<_, usize>>());
            body = &body[end + 1..];
        }
        let find_parameter = |token: &Token<'_>| parameters.as_ref()?.get(token.text).copied();
        let definition = Definition {
            parameter_count: parameters
                .as_ref()
                .map(|names| names.values().max().map_or(0, |last| last + 1)),
            body: body.iter().map(|token| (*token, find_parameter(token))).collect(),
        };
        let previous = self.definitions.insert(name.text, Rc::new(definition));
        let new_body = body.iter().map(|token| token.text);
        if previous.is_some_and(|old| old.body.iter().map(|(token, _)| token.text).ne(new_body)) {
            let help = "remove one definition, from the file or from `defines`";
            return Err(name.create_error(format!("macro `{}` is redefined; {help}", name.text)));
        }
        Ok(())
    }

    pub(super) fn undefine_macro(&mut self, name: &str) {
        self.definitions.remove(name);
    }

    pub(super) fn is_defined(&self, name: &str) -> bool {
        self.definitions.contains_key(name) || matches!(name, "__LINE__" | "__FILE__")
    }

    /// Expands every macro in `tokens`. If `is_condition`, also evaluates `defined`.
    pub(super) fn expand_tokens(
        &mut self,
        tokens: &[Token<'a>],
        is_condition: bool,
    ) -> Result<Vec<Token<'a>>> {
        let mut input: InputStack<'a> = tokens.iter().rev().copied().map(Some).collect();
        let mut output = Vec::with_capacity(tokens.len());
        while let Some(mut token) = self.pop_token(&mut input) {
            if is_condition && token.text == "defined" {
                let mut operand = self.pop_token(&mut input);
                if operand.is_some_and(|operand| operand.text == "(") {
                    operand = self.pop_token(&mut input);
                    operand = operand.filter(|_| {
                        self.pop_token(&mut input).is_some_and(|next| next.text == ")")
                    });
                }
                let name = operand.filter(Token::is_identifier);
                let name =
                    name.ok_or_else(|| token.create_error("expected a name after `defined`"))?;
                token.text = if self.is_defined(name.text) { "1" } else { "0" };
            } else if token.is_identifier()
                && !token.is_final
                && let Some(definition) = self.definitions.get(token.text).cloned()
            {
                token.is_final = self.active_names.contains(&token.text);
                let is_call =
                    input.iter().rev().flatten().next().is_some_and(|next| next.text == "(");
                if !token.is_final && (definition.parameter_count.is_none() || is_call) {
                    self.push_expansion(&token, &definition, &mut input, is_condition)?;
                    continue;
                }
            }
            output.push(token);
        }
        Ok(output)
    }

    fn pop_token(&mut self, input: &mut InputStack<'a>) -> Option<Token<'a>> {
        loop {
            match input.pop()? {
                Some(token) => return Some(token),
                None => self.active_names.pop(),
            };
        }
    }

    /// Replaces the use of the macro `name`, whose arguments are on top of `input`.
    fn push_expansion(
        &mut self,
        name: &Token<'a>,
        definition: &Definition<'a>,
        input: &mut InputStack<'a>,
        is_condition: bool,
    ) -> Result<()> {
        if self.active_names.len() >= MAX_DEPTH {
            let message = format!("macros nest more than {MAX_DEPTH} levels; expand some manually");
            return Err(name.create_error(message));
        }
        let mut arguments = Vec::new();
        if let Some(count) = definition.parameter_count {
            let unexpanded = self.pop_arguments(name, input)?;
            if unexpanded.len() != count.max(1) {
                let message = format!("macro `{}` requires {count} argument(s)", name.text);
                return Err(name.create_error(message));
            }
            self.active_names.push("");
            for argument in unexpanded {
                arguments.push(self.expand_tokens(&argument, is_condition)?);
            }
            self.active_names.pop();
        }
        self.active_names.push(name.text);
        input.push(None);
        for (token, parameter) in definition.body.iter().rev() {
            let tokens = parameter.map_or(std::slice::from_ref(token), |index| &arguments[index]);
            self.expanded_token_count += tokens.len().max(1);
            if self.expanded_token_count > MAX_EXPANDED_TOKENS {
                let message = "macros expand to more than a million tokens; make them smaller";
                return Err(name.create_error(message));
            }
            input
                .extend(tokens.iter().rev().map(|token| Some(Token { line: name.line, ..*token })));
        }
        Ok(())
    }

    fn pop_arguments(
        &mut self,
        name: &Token<'a>,
        input: &mut InputStack<'a>,
    ) -> Result<Vec<Vec<Token<'a>>>> {
        let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 0_usize);
        self.pop_token(input);
        while let Some(token) = self.pop_token(input) {
            match (token.text.as_bytes(), depth) {
                (b"," | b")", 0) => {
                    arguments.push(std::mem::take(&mut argument));
                    if token.text == ")" {
                        return Ok(arguments);
                    }
                    continue;
                }
                (b"(", _) => depth += 1,
                (b")", _) => depth -= 1,
                _ => {}
            }
            argument.push(token);
        }
        Err(name.create_error(format!("unterminated call of macro `{}`: expected `)`", name.text)))
    }
}
