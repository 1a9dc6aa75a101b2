//! Evaluates integer constant expressions: conditions, array lengths and layout qualifiers.

use super::lexer::Token;

/// Bounds the recursion on parentheses and unary operators.
const MAX_DEPTH: usize = 64;

/// Returns the value of an identifier.
type Resolver<'r> = &'r dyn Fn(&Token<'_>) -> Option<i64>;

/// Returns `None` for a syntax error, an unknown identifier, a division by zero or too deep nesting.
/// Arithmetic wraps at 64 bits, as in Mesa's preprocessor.
pub(super) fn evaluate_expression(tokens: &[Token<'_>], resolve: Resolver<'_>) -> Option<i64> {
    let mut parser = ExpressionParser { tokens, resolve };
    parser.parse_binary(1, 0)?.filter(|_| parser.tokens.is_empty())
}

struct ExpressionParser<'t, 'a> {
    tokens: &'t [Token<'a>],
    resolve: Resolver<'t>,
}

/// The outer `Option` of each method is a syntax error. The inner is an undefined value, which `&&`
/// and `||` can discard.
impl ExpressionParser<'_, '_> {
    fn parse_binary(&mut self, min_precedence: u8, depth: usize) -> Option<Option<i64>> {
        let mut left = self.parse_operand(depth)?;
        while let [operator, rest @ ..] = self.tokens
            && let precedence = get_precedence(operator.text)
            && precedence >= min_precedence
        {
            self.tokens = rest;
            let right = self.parse_binary(precedence + 1, depth)?;
            left = left.and_then(|left| apply_operator(left, operator.text, right));
        }
        Some(left)
    }

    fn parse_operand(&mut self, depth: usize) -> Option<Option<i64>> {
        let token = self.tokens.split_off_first().filter(|_| depth <= MAX_DEPTH)?;
        Some(match token.text {
            "(" => {
                let value = self.parse_binary(1, depth + 1)?;
                self.tokens.split_off_first().filter(|token| token.text == ")")?;
                value
            }
            "+" => self.parse_operand(depth + 1)?,
            "-" => self.parse_operand(depth + 1)?.map(i64::wrapping_neg),
            "~" => self.parse_operand(depth + 1)?.map(|value| !value),
            "!" => self.parse_operand(depth + 1)?.map(|value| i64::from(value == 0)),
            _ if token.is_identifier() => (self.resolve)(token),
            text => Some(parse_integer(text)?),
        })
    }
}

/// Returns 0 for a token that is not a binary operator.
fn get_precedence(operator: &str) -> u8 {
    match operator {
        "||" => 1,
        "&&" => 2,
        "|" => 3,
        "^" => 4,
        "&" => 5,
        "==" | "!=" => 6,
        "<" | ">" | "<=" | ">=" => 7,
        "<<" | ">>" => 8,
        "+" | "-" => 9,
        "*" | "/" | "%" => 10,
        _ => 0,
    }
}

fn apply_operator(left: i64, operator: &str, right: Option<i64>) -> Option<i64> {
    Some(match operator {
        "||" => i64::from(left != 0 || right? != 0),
        "&&" => i64::from(left != 0 && right? != 0),
        "|" => left | right?,
        "^" => left ^ right?,
        "&" => left & right?,
        "==" => i64::from(left == right?),
        "!=" => i64::from(left != right?),
        "<" => i64::from(left < right?),
        ">" => i64::from(left > right?),
        "<=" => i64::from(left <= right?),
        ">=" => i64::from(left >= right?),
        "<<" => left.checked_shl(right?.try_into().ok()?)?,
        ">>" => left.checked_shr(right?.try_into().ok()?)?,
        "+" => left.wrapping_add(right?),
        "-" => left.wrapping_sub(right?),
        "*" => left.wrapping_mul(right?),
        "/" => left.wrapping_div(right.filter(|&divisor| divisor != 0)?),
        _ => left.wrapping_rem(right.filter(|&divisor| divisor != 0)?),
    })
}

fn parse_integer(literal: &str) -> Option<i64> {
    let digits = literal.trim_suffix(['u', 'U']);
    let (digits, radix) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&digits[2..], 16),
        [b'0', ..] => (digits, 8),
        _ => (digits, 10),
    };
    u64::from_str_radix(digits, radix).ok().map(u64::cast_signed)
}
