use alloc::string::String;
use core::fmt;

/// An input of a program that does not match the layouts. It prints the field and the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub(crate) kind: MismatchKind,
    pub(crate) input: String,
    pub(crate) location: u32,
    /// The message, after the name of the input.
    pub(crate) description: String,
}

/// The kinds of [`Mismatch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MismatchKind {
    /// The input, or one of its columns or elements, has no attribute.
    #[doc(alias = "Missing")]
    Unfed,
    /// `float`, `int`, `uint` and `double` differ between the input and its field.
    WrongType,
    /// A double input has more components than its data, which leaves it undefined.
    WideDouble,
    /// A vector reads one component, or a matrix has more rows than its data or other columns.
    WrongSize,
    /// The input's location contains another field than the one that it matches, if any.
    #[doc(alias = "WrongLocation")]
    Misplaced,
    /// The input's name matches two fields equally, or another input matches the same field.
    Ambiguous,
    /// The vertex array omits the input's field, because its program does not read it.
    #[doc(alias = "Omitted")]
    LeftOut,
}

impl Mismatch {
    /// Returns the kind of mismatch.
    #[must_use]
    pub fn kind(&self) -> MismatchKind {
        self.kind
    }

    /// The name of the input, which is empty if the program has none for it.
    #[must_use]
    pub fn input(&self) -> &str {
        &self.input
    }

    /// The first mismatched location, which in a matrix or an array may be after the input's own.
    #[must_use]
    pub fn location(&self) -> u32 {
        self.location
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.input.as_str() {
            "" => write!(f, "an unnamed vertex input {}", self.description),
            name => write!(f, "vertex input `{name}` {}", self.description),
        }
    }
}
