//! Which strings may be written into GLSL as names.

/// The reason why a string is not a GLSL identifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IdentifierError {
    Empty,
    TooLong,
    Character,
    ReservedForm,
    Keyword,
}

impl IdentifierError {
    /// The limit of GLSL ES 3.00 and GLSL 4.60.
    pub(crate) const MAX_LEN: usize = 1024;

    pub(crate) const fn find_in_name(name: &str) -> Option<Self> {
        if name.is_empty() {
            Some(Self::Empty)
        } else if is_reserved_in_all_versions(name) {
            Some(Self::Keyword)
        } else {
            Self::find_in_prefix(name)
        }
    }

    pub(crate) const fn find_in_prefix(prefix: &str) -> Option<Self> {
        let mut rest = prefix.as_bytes();
        match rest {
            _ if rest.len() > Self::MAX_LEN => return Some(Self::TooLong),
            [b'0'..=b'9', ..] => return Some(Self::Character),
            // The preprocessor reserves `GL_` and `__`, and could replace such a name with a number.
            [b'g', b'l', b'_', ..] | [b'G', b'L', b'_', ..] => return Some(Self::ReservedForm),
            _ => {}
        }
        loop {
            rest = match rest {
                [] => return None,
                [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9', tail @ ..] => tail,
                [b'_', b'_', ..] => return Some(Self::ReservedForm),
                [b'_', tail @ ..] => tail,
                _ => return Some(Self::Character),
            };
        }
    }

    pub(crate) const fn get_help(self) -> &'static str {
        match self {
            Self::Empty => "a name cannot be empty; write at least one letter",
            Self::TooLong => "a name has at most 1024 characters; shorten it",
            Self::Character => "use a name of ASCII letters, digits and `_`, with no digit first",
            Self::ReservedForm => {
                "use a name without `gl_` or `GL_` at its start or `__` within it"
            }
            Self::Keyword => "GLSL reserves the word; choose another name",
        }
    }
}

/// The words that every version of GLSL reserves, and `main`.
#[rustfmt::skip]
const fn is_reserved_in_all_versions(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        b"attribute" | b"const" | b"uniform" | b"varying" | b"break" | b"continue" | b"do"
        | b"for" | b"while" | b"if" | b"else" | b"in" | b"out" | b"inout" | b"float" | b"int"
        | b"void" | b"bool" | b"true" | b"false" | b"discard" | b"return" | b"mat2" | b"mat3"
        | b"mat4" | b"vec2" | b"vec3" | b"vec4" | b"ivec2" | b"ivec3" | b"ivec4" | b"bvec2"
        | b"bvec3" | b"bvec4" | b"sampler1D" | b"sampler2D" | b"sampler3D" | b"samplerCube"
        | b"struct" | b"asm" | b"class" | b"union" | b"enum" | b"typedef" | b"template"
        | b"this" | b"goto" | b"switch" | b"default" | b"inline" | b"noinline" | b"volatile"
        | b"public" | b"static" | b"extern" | b"external" | b"interface" | b"long" | b"short"
        | b"double" | b"half" | b"fixed" | b"unsigned" | b"input" | b"output" | b"hvec2"
        | b"hvec3" | b"hvec4" | b"dvec2" | b"dvec3" | b"dvec4" | b"fvec2" | b"fvec3" | b"fvec4"
        | b"sizeof" | b"cast" | b"namespace" | b"using" | b"main"
    )
}
