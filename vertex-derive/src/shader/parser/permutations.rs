//! Parses a shader once for each set of macros that a driver may predefine.

use std::collections::BTreeSet;

use super::declarations::{Declaration, is_built_in_name, parse_declarations};
use super::lexer::{Section, Source, Token};
use super::macros::Macros;
use super::preprocessor::{Output, preprocess_sections};
use super::{ParseError, Result};

const MAX_PERMUTATIONS: usize = 256;

/// The maximum number of tokens in all permutations together.
const MAX_TOTAL_TOKENS: usize = 8_000_000;

const VERSIONS: [&str; 17] = [
    "110", "120", "130", "140", "150", "330", "400", "410", "420", "430", "440", "450", "460",
    "100", "300 es", "310 es", "320 es",
];

/// Returns each distinct list of inputs, with a description of when the shader has it.
pub(crate) fn parse_shader(
    file: &str,
    defines: &[String],
    version: Option<&str>,
) -> Result<Vec<(String, Vec<Declaration>)>> {
    let source = Source::new(file);
    let define_sources =
        defines.iter().map(|define| parse_define(define)).collect::<Result<Vec<_>>>()?;
    let mut sections: Vec<_> = define_sources.iter().flat_map(Source::split_sections).collect();
    sections.extend(source.split_sections());
    remove_block_contents(&mut sections);

    let (mut version, mut driver_macros) = (version.map(str::to_owned), BTreeSet::new());
    let mut token_count = 0;
    for section in &sections {
        let (Section::Directive(tokens) | Section::Code(tokens)) = section;
        token_count += tokens.len() + 1;
        let mut words = tokens.iter().map(|token| token.text);
        match (section, words.next()) {
            (Section::Code(_), _) | (_, Some("extension" | "pragma" | "error")) => {}
            (_, Some("version")) => version = Some(Vec::from_iter(words).join(" ")),
            _ => driver_macros
                .extend(words.filter(|&word| word.starts_with("GL_") || word == "__VERSION__")),
        }
    }
    for define in defines {
        driver_macros.remove(split_define(define).0);
    }
    let mut versions = version
        .as_deref()
        .map_or(Ok(VERSIONS.to_vec()), |text| parse_version(text).map(|known| vec![known]))?;
    // Versions that the shader cannot distinguish are parsed once.
    let tests_number = driver_macros.remove("__VERSION__");
    let tests_es = driver_macros.remove("GL_ES");
    versions.dedup_by_key(|version| (tests_number.then_some(*version), tests_es && is_es(version)));

    let permutation_count = versions.len() << driver_macros.len().min(16);
    if permutation_count > MAX_PERMUTATIONS || permutation_count * token_count > MAX_TOTAL_TOKENS {
        let set_version = if versions.len() > 1 { "set `version`, and " } else { "" };
        let message = format!(
            "it tests too many macros that a driver may define (the limits are {MAX_PERMUTATIONS} \
             permutations and {MAX_TOTAL_TOKENS} tokens in total); {set_version}list some in `defines`"
        );
        return Err(ParseError { line: None, message });
    }

    let mut permutations: Vec<(String, Vec<Declaration>)> = Vec::new();
    let (mut error_directive, mut expanded_token_count) = (None, 0);
    for index in 0..permutation_count {
        let version = versions[index >> driver_macros.len()];
        let is_selected = |&(bit, _): &(usize, &str)| index >> bit & 1 == 1;
        let selected = driver_macros.iter().copied().enumerate().filter(is_selected);
        let selected: Vec<_> = selected.map(|(_, name)| name).collect();
        let mut macros = Macros::default();
        macros.expanded_token_count = expanded_token_count;
        let predefined = (selected.iter().map(|&name| (name, "1")))
            .chain(tests_number.then_some(("__VERSION__", &version[..3])))
            .chain((tests_es && is_es(version)).then_some(("GL_ES", "1")));
        for (name, value) in predefined {
            let [name, value] = [name, value].map(|text| Token {
                text,
                line: 1,
                follows_space: true,
                is_final: false,
            });
            macros.define_macro(&name, &[value])?;
        }
        match preprocess_sections(&sections, &mut macros)? {
            Output::Code(tokens) => {
                let inputs = parse_declarations(&tokens)?;
                if permutations.iter().all(|(_, earlier)| *earlier != inputs) {
                    let version = (versions.len() > 1).then_some(version);
                    permutations.push((describe_permutation(version, &selected), inputs));
                }
            }
            // No driver compiles this permutation.
            Output::ErrorDirective(directive) => _ = error_directive.get_or_insert(directive),
        }
        expanded_token_count = macros.expanded_token_count;
    }
    match (&mut permutations[..], error_directive) {
        ([], Some(directive)) => {
            return Err(
                directive.create_error("reached `#error`; list the required macros in `defines`")
            );
        }
        ([(description, _)], _) => description.clear(),
        _ => {}
    }
    Ok(permutations)
}

/// Removes the tokens between matching braces, which cannot declare an input, so that they are not
/// processed once per permutation. Does nothing if a macro could expand to a token that matters.
fn remove_block_contents(sections: &mut [Section<'_>]) {
    let is_significant =
        |token: &Token<'_>| matches!(token.text, "{" | "}") || is_built_in_name(token.text);
    if sections.iter().any(|section| matches!(section, Section::Directive(tokens) if tokens.iter().any(is_significant))) {
        return;
    }
    for section in sections {
        let Section::Code(tokens) = section else { continue };
        // The start of each open block in `kept`, unless the block must be retained.
        let (mut kept, mut block_starts, mut parenthesis_depth) = (Vec::new(), Vec::new(), 0_isize);
        for token in tokens.drain(..) {
            match token.text.as_bytes() {
                b"(" => parenthesis_depth += 1,
                b")" => parenthesis_depth -= 1,
                b"{" if parenthesis_depth == 0 => block_starts.push(kept.len() + 1),
                b"}" if parenthesis_depth == 0
                    && let Some(start) = block_starts.pop() =>
                {
                    kept.truncate(start)
                }
                [b'g' | b'f', ..] if is_built_in_name(token.text) => block_starts.clear(),
                _ => {}
            }
            kept.push(token);
        }
        *tokens = kept;
    }
}

fn split_define(define: &str) -> (&str, &str) {
    let (name, value) = define.trim().split_once(['=', ' ']).unwrap_or((define.trim(), "1"));
    (name, value.trim_start().trim_prefix('='))
}

/// Converts an entry of `defines` to a directive.
fn parse_define(define: &str) -> Result<Source> {
    let (name, value) = split_define(define);
    let is_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if name.is_empty() || !is_name || value.contains(['\n', '\r']) {
        let message = format!(
            "invalid entry `{name}` in `defines`; write `\"NAME\"` or `\"NAME=value\"`, and move a \
             macro with parameters into the file"
        );
        return Err(ParseError { line: None, message });
    }
    Ok(Source::new(&format!("#define {name} {value}")))
}

/// Returns the entry of `VERSIONS` for the operands of a `#version` directive.
fn parse_version(text: &str) -> Result<&'static str> {
    let normalized = match Vec::from_iter(text.split_whitespace())[..] {
        [number, "core" | "compatibility"] if number != "100" => number.to_owned(),
        ref words => words.join(" "),
    };
    VERSIONS.into_iter().find(|&known| known == normalized).ok_or_else(|| {
        let message =
            format!("invalid version `{text}`; expected one such as `330 core` or `300 es`");
        ParseError { line: None, message }
    })
}

fn is_es(version: &str) -> bool {
    version == "100" || version.ends_with("es")
}

fn describe_permutation(version: Option<&str>, defined_macros: &[&str]) -> String {
    let version =
        version.map(|version| format!(" with `#version {version}` (set `version` to exclude it)"));
    let macros = (!defined_macros.is_empty())
        .then(|| format!(" if the driver defines `{}`", defined_macros.join("` and `")));
    version.into_iter().chain(macros).collect()
}
