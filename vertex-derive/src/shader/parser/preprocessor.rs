//! Executes the directives of a shader.

use super::Result;
use super::expression::evaluate_expression;
use super::lexer::{Section, Token};
use super::macros::Macros;

pub(super) enum Output<'a> {
    Code(Vec<Token<'a>>),
    /// The shader reaches this `#error`.
    ErrorDirective(Token<'a>),
}

/// An `#if` that has not reached its `#endif`.
struct Conditional<'a> {
    directive: Token<'a>,
    is_active: bool,
    /// Whether a branch has been taken, or the whole conditional is in an inactive branch.
    is_resolved: bool,
}

pub(super) fn preprocess_sections<'a>(
    sections: &[Section<'a>],
    macros: &mut Macros<'a>,
) -> Result<Output<'a>> {
    let (mut output, mut code) = (Vec::new(), Vec::new());
    let mut conditionals: Vec<Conditional<'a>> = Vec::new();
    for section in sections {
        let is_active = conditionals.last().is_none_or(|innermost| innermost.is_active);
        let (directive, operands) = match section {
            Section::Code(tokens) if is_active => {
                code.extend_from_slice(tokens);
                continue;
            }
            Section::Directive(tokens) if let Some(parts) = tokens.split_first() => parts,
            _ => continue,
        };
        let create_unmatched_error =
            || directive.create_error(format!("`#{}` without `#if`; remove it", directive.text));
        match (directive.text, operands) {
            ("if" | "ifdef" | "ifndef" | "elif" | "else", _) => {
                if directive.text.starts_with("if") {
                    let (directive, is_resolved) = (*directive, !is_active);
                    conditionals.push(Conditional { directive, is_active, is_resolved });
                }
                let innermost = conditionals.last_mut().ok_or_else(create_unmatched_error)?;
                innermost.is_active =
                    !innermost.is_resolved && evaluate_condition(directive, operands, macros)?;
                innermost.is_resolved |= innermost.is_active;
            }
            ("endif", _) => _ = conditionals.pop().ok_or_else(create_unmatched_error)?,
            _ if !is_active => {}
            ("define" | "undef", [name, body @ ..]) if name.is_identifier() => {
                // Code is expanded only when the macros change, so a call may span a conditional.
                output.extend(macros.expand_tokens(&std::mem::take(&mut code), false)?);
                match directive.text {
                    "define" => macros.define_macro(name, body)?,
                    _ => macros.undefine_macro(name.text),
                }
            }
            ("version" | "extension" | "pragma" | "line", _) => {}
            ("error", _) => return Ok(Output::ErrorDirective(*directive)),
            ("include", _) => {
                let help = "declare the inputs and their dependencies in a file without it";
                return Err(directive.create_error(format!("`#include` is unsupported; {help}")));
            }
            (name, _) => {
                let message = format!("invalid directive `#{name}`; correct or remove it");
                return Err(directive.create_error(message));
            }
        }
    }
    if let Some(Conditional { directive, .. }) = conditionals.last() {
        return Err(directive.create_error("unterminated conditional: expected `#endif`"));
    }
    output.extend(macros.expand_tokens(&code, false)?);
    Ok(Output::Code(output))
}

fn evaluate_condition<'a>(
    directive: &Token<'a>,
    operands: &[Token<'a>],
    macros: &mut Macros<'a>,
) -> Result<bool> {
    // An identifier that is not a macro has the value 0.
    let resolve =
        |name: &Token<'_>| Some(if name.text == "__LINE__" { name.line as i64 } else { 0 });
    let value = match (directive.text, operands) {
        ("else", _) => Some(true),
        ("ifdef", [name, ..]) => Some(macros.is_defined(name.text)),
        ("ifndef", [name, ..]) => Some(!macros.is_defined(name.text)),
        _ => evaluate_expression(&macros.expand_tokens(operands, true)?, &resolve)
            .map(|value| value != 0),
    };
    value.ok_or_else(|| {
        directive.create_error(
            "invalid condition: expected an integer expression of at most 64 nesting levels, \
             with no division by zero and shift counts from 0 to 63",
        )
    })
}
