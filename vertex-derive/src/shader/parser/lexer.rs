//! Splits GLSL source into directives and code.

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    /// Counted from 1, in the original file.
    pub(super) line: usize,
    /// Distinguishes `#define F(x)` from `#define F (x)`.
    pub(super) follows_space: bool,
    /// Set on a macro's name within its own expansion, which is never expanded again.
    pub(super) is_final: bool,
}

impl Token<'_> {
    pub(super) fn is_identifier(&self) -> bool {
        matches!(self.text.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..])
    }
}

pub(super) enum Section<'a> {
    /// The tokens of one line that starts with `#`, without that token.
    Directive(Vec<Token<'a>>),
    /// The tokens between two directives.
    Code(Vec<Token<'a>>),
}

/// Source text with `\n` line endings and without line continuations.
pub(super) struct Source {
    text: String,
    /// The offsets in `text` at which a continuation was removed.
    continuations: Vec<usize>,
}

impl Source {
    pub(super) fn new(file: &str) -> Self {
        // A file that is passed to GL as a C string ends with a NUL.
        let file =
            file.trim_end_matches(['\0', '\n', '\r']).replace("\r\n", "\n").replace('\r', "\n");
        let (mut text, mut continuations) = (String::new(), Vec::new());
        for part in file.split("\\\n") {
            text.push_str(part);
            continuations.push(text.len());
        }
        Self { text, continuations }
    }

    pub(super) fn split_sections(&self) -> Vec<Section<'_>> {
        let (text, bytes) = (self.text.as_str(), self.text.as_bytes());
        let (mut sections, mut tokens) = (Vec::new(), Vec::new());
        let (mut start, mut line, mut continuations) = (0, 1, &self.continuations[..]);
        let (mut is_line_start, mut is_directive, mut follows_space) = (true, false, true);
        while start < bytes.len() {
            let (length, is_token) = match &bytes[start..] {
                [b'\n', ..] => {
                    if is_directive {
                        sections.push(Section::Directive(std::mem::take(&mut tokens)));
                    }
                    (line, is_line_start, is_directive) = (line + 1, true, false);
                    (1, false)
                }
                [b' ' | b'\t' | 0x0B | 0x0C, ..] => (1, false),
                [b'/', b'/', ..] => (text[start..].find('\n').unwrap_or(bytes.len()), false),
                [b'/', b'*', ..] => {
                    let comment = text[start + 2..].split("*/").next().unwrap_or_default();
                    line += comment.matches('\n').count();
                    (comment.len() + 4, false)
                }
                [b'#', ..] if is_line_start => {
                    sections.push(Section::Code(std::mem::take(&mut tokens)));
                    (is_line_start, is_directive) = (false, true);
                    (1, false)
                }
                rest => (get_token_length(rest), true),
            };
            let end =
                if is_token { text.ceil_char_boundary(start + length) } else { start + length };
            if is_token {
                while let [offset, later @ ..] = continuations
                    && *offset <= start
                {
                    (line, continuations) = (line + 1, later);
                }
                tokens.push(Token {
                    text: &text[start..end],
                    line,
                    follows_space,
                    is_final: false,
                });
                is_line_start = false;
            }
            (start, follows_space) = (end, !is_token);
        }
        sections.push(if is_directive {
            Section::Directive(tokens)
        } else {
            Section::Code(tokens)
        });
        sections
    }
}

/// A number is one token with its fraction and suffix. The sign of an exponent is a separate token,
/// which is harmless because no float is evaluated.
fn get_token_length(bytes: &[u8]) -> usize {
    match bytes {
        [first @ (b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'0'..=b'9'), ..] => {
            let (mut length, is_number) = (1, *first <= b'9');
            while let [next, ..] = bytes[length..]
                && (matches!(next, b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'0'..=b'9')
                    || is_number && next == b'.')
            {
                length += 1;
            }
            length
        }
        [b'<' | b'>' | b'=' | b'!', b'=', ..] => 2,
        [first @ (b'<' | b'>' | b'&' | b'|' | b'#'), second, ..] if first == second => 2,
        _ => 1,
    }
}
