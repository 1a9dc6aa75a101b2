//! Matches an input's name with the fields. The ranks of a match, best first:
//!
//! 1. the names are equal;
//! 2. they are equal, ignoring case and underscores;
//! 3. as 2, without the input's first word if that is `a` or `in`.

use super::ShaderInput;
use crate::const_string::str_eq;
use crate::layout::{AttributeCursor, Name};

/// Gives each input the first two fields that it matches at the best rank.
pub(super) const fn find_candidates<'a>(
    inputs: &mut [ShaderInput<'a>],
    mut fields: AttributeCursor<'_, 'a>,
) {
    while let Some(field) = fields.next_field() {
        let (name, mut remaining) = (field.get_name(), &mut *inputs);
        while let [input, rest @ ..] = remaining {
            // An exact match can only be tied, which a comparison of lengths usually rules out.
            if input.match_rank > 1 || is_exact_match(input.name, &name) {
                match (rank_match(input.name, &name), &mut input.candidates) {
                    // A field can be called `gl_color`, but no attribute can provide `gl_Color`.
                    (Some(_), _) if matches!(input.name.as_bytes(), [b'g', b'l', b'_', ..]) => {}
                    (Some(rank), candidates) if rank < input.match_rank => {
                        (input.match_rank, *candidates) = (rank, [Some(field), None])
                    }
                    (Some(rank), [_, second @ None]) if rank == input.match_rank => {
                        *second = Some(field)
                    }
                    _ => {}
                }
            }
            remaining = rest;
        }
    }
}

#[inline]
pub(super) const fn rank_match(input: &str, name: &Name<'_>) -> Option<u8> {
    match input.as_bytes() {
        // An input without a name would otherwise match a field called `_`.
        [] => None,
        bytes if is_loose_match(bytes, name) => {
            Some(if is_exact_match(input, name) { 1 } else { 2 })
        }
        bytes if matches!(strip_first_word(bytes), Some(rest) if is_loose_match(rest, name)) => {
            Some(3)
        }
        _ => None,
    }
}

/// Strips the first word of `a_pos`, `aPos`, `IN_POS` or `InPos`, but not of `alpha` or `AO`.
#[inline]
const fn strip_first_word(mut input: &[u8]) -> Option<&[u8]> {
    while let [b'_', rest @ ..] = input {
        input = rest;
    }
    let ([last @ (b'a' | b'A'), rest @ ..] | [b'i' | b'I', last @ (b'n' | b'N'), rest @ ..]) =
        input
    else {
        return None;
    };
    match (last, rest) {
        (_, [b'_', ..] | [b'A'..=b'Z', b'a'..=b'z', ..]) | (b'a' | b'n', [b'A'..=b'Z', ..]) => {
            Some(rest)
        }
        _ => None,
    }
}

#[inline]
const fn is_exact_match(mut input: &str, mut name: &Name<'_>) -> bool {
    while let Some(inner) = name.flattened {
        let Some(rest) = strip_prefix(input, name.glsl) else { return false };
        (input, name) = (rest, inner);
    }
    str_eq(input, name.glsl)
}

#[inline]
const fn is_loose_match(mut input: &[u8], mut name: &Name<'_>) -> bool {
    loop {
        (input, name) = match (strip_loose_prefix(input, name.glsl.as_bytes()), name.flattened) {
            (Some(rest), Some(inner)) => (rest, inner),
            (rest, _) => return matches!(rest, Some([])),
        };
    }
}

#[inline]
pub(super) const fn strip_prefix<'t>(text: &'t str, prefix: &str) -> Option<&'t str> {
    match text.split_at_checked(prefix.len()) {
        Some((start, rest)) if str_eq(start, prefix) => Some(rest),
        _ => None,
    }
}

/// As [`strip_prefix`], ignoring case and underscores.
#[inline]
const fn strip_loose_prefix<'t>(mut text: &'t [u8], mut prefix: &[u8]) -> Option<&'t [u8]> {
    loop {
        (text, prefix) = match (text, prefix) {
            ([a, text @ ..], [b, prefix @ ..]) if *a == *b || a.eq_ignore_ascii_case(b) => {
                (text, prefix)
            }
            ([b'_', text @ ..], prefix) | (text, [b'_', prefix @ ..]) => (text, prefix),
            (rest, []) => return Some(rest),
            _ => return None,
        };
    }
}

/// Returns `true` if a word of one name starts with the other, ignoring case and underscores.
pub(super) const fn are_similar(a: &str, b: &str) -> bool {
    const fn contains_name(mut text: &[u8], name: &[u8]) -> bool {
        let mut is_start = true;
        while let [first, rest @ ..] = text {
            let is_word_start = is_start || matches!(first, b'_' | b'A'..=b'Z');
            if is_word_start && name.len() > 1 && strip_loose_prefix(text, name).is_some() {
                return true;
            }
            (text, is_start) = (rest, false);
        }
        false
    }
    // The last word of `vPos` abbreviates `position`.
    let mut start = a.len();
    while start > 0 && !matches!(a.as_bytes()[start - 1], b'_' | b'A'..=b'Z') {
        start -= 1;
    }
    let last_word = a.as_bytes().split_at(start.saturating_sub(1)).1;
    contains_name(a.as_bytes(), b.as_bytes())
        || contains_name(b.as_bytes(), a.as_bytes())
        || last_word.len() > 2 && strip_loose_prefix(b.as_bytes(), last_word).is_some()
}

/// Splits `weights[2]` into its name and index. The index defaults to 0.
#[cfg(feature = "alloc")]
pub(super) fn split_subscript(name: &str) -> (&str, u32) {
    let parts = name.strip_suffix(']').and_then(|name| name.rsplit_once('['));
    parts.and_then(|(base, index)| Some((base, index.parse().ok()?))).unwrap_or((name, 0))
}
