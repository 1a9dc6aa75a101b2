use core::hash::{Hash, Hasher};
use core::{fmt, iter};

use super::error::{LayoutError, LayoutErrorDetail};
use super::identifier::IdentifierError;
use crate::const_string::{ConstString, Label};

/// The shader's name for a field. Print it, or compare it with a string.
///
/// It is not a `&str` because `flatten` puts prefixes before it, and constants cannot allocate.
#[derive(Clone, Copy)]
pub struct Name<'a> {
    /// The field's name in Rust, for messages.
    pub(crate) field: &'a str,
    /// The name in GLSL or, with `flattened`, its prefix.
    pub(crate) glsl: &'a str,
    /// The name within the struct that `field` contains.
    pub(crate) flattened: Option<&'a Name<'a>>,
}

impl<'a> Name<'a> {
    /// A name that is the same in Rust and in GLSL.
    pub(crate) const fn new(name: &'a str) -> Self {
        Self { field: name, glsl: name, flattened: None }
    }

    fn get_parts(&self) -> impl Iterator<Item = &str> {
        iter::successors(Some(self), |name| name.flattened).map(|name| name.glsl)
    }

    /// Concatenates the parts. A name that is too long for GLSL remains too long.
    pub(crate) const fn to_const_string(self) -> ConstString<{ IdentifierError::MAX_LEN + 1 }> {
        let (mut string, mut part) = (ConstString::EMPTY, Some(&self));
        while let Some(name) = part {
            string.push_str(name.glsl);
            part = name.flattened;
        }
        string
    }

    fn get_bytes(&self) -> impl Iterator<Item = u8> {
        self.get_parts().flat_map(str::bytes)
    }

    /// Returns the path of the field in Rust, such as `base.pos`.
    pub(crate) const fn get_rust_path(&self) -> Label {
        let (mut path, mut name) = (Label::new(self.field), self);
        while let Some(inner) = name.flattened {
            path.push_str(".").push_str(inner.field);
            name = inner;
        }
        path
    }

    /// Returns the name without the prefixes of `flatten`.
    #[cfg(any(feature = "alloc", feature = "shaders"))]
    pub(crate) const fn get_innermost(&self) -> &Self {
        if let Some(inner) = self.flattened { inner.get_innermost() } else { self }
    }

    pub(crate) const fn check_identifier(&self) -> Result<(), LayoutError> {
        let Some(error) = IdentifierError::find_in_name(self.glsl) else { return Ok(()) };
        Err(LayoutError::new(self, LayoutErrorDetail::InvalidName(error))
            .with_related_name(self.glsl))
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.width().is_none() {
            return self.get_parts().try_for_each(|part| f.write_str(part));
        }
        f.pad(self.to_const_string().as_str())
    }
}

impl fmt::Debug for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}

impl PartialEq for Name<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.get_bytes().eq(other.get_bytes())
    }
}

impl Eq for Name<'_> {}

impl Hash for Name<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Byte by byte, since equal names may be split into different parts. No name has 0xFF.
        self.get_bytes().chain([0xFF]).for_each(|byte| state.write_u8(byte));
    }
}

impl PartialEq<&str> for Name<'_> {
    fn eq(&self, other: &&str) -> bool {
        self.get_parts().try_fold(*other, |rest, part| rest.strip_prefix(part)) == Some("")
    }
}
