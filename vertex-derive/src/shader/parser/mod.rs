//! Extracts the input declarations from GLSL source. The tests also compile this module, to compare
//! it with a linker.
//!
//! `lexer` splits the text into tokens, and `permutations` runs the `preprocessor` once for each
//! set of macros that a driver may predefine. `declarations` parses each result.

mod declarations;
mod expression;
mod lexer;
mod macros;
mod permutations;
mod preprocessor;

pub(crate) use declarations::Declaration;
pub(crate) use permutations::parse_shader;

use lexer::Token;

#[derive(Debug)]
pub(crate) struct ParseError {
    pub(crate) line: Option<usize>,
    /// The cause and the fix.
    pub(crate) message: String,
}

type Result<T> = std::result::Result<T, ParseError>;

impl Token<'_> {
    fn create_error(&self, message: impl Into<String>) -> ParseError {
        ParseError { line: Some(self.line), message: message.into() }
    }
}
