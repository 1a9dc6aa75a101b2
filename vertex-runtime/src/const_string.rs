//! Strings that `const` code can build and compare, and that errors store without allocating.

use core::{fmt, str};

/// The text of one error.
pub(crate) type Message = ConstString<1024>;

/// A name stored in an error. It is short so that `Result`s stay small.
pub(crate) type Label = ConstString<46>;

/// Concatenates its arguments into a [`Message`]. Each is a literal, an identifier or a
/// parenthesized expression whose type has an `impl` of [`MessagePart`].
macro_rules! message {
    ($($part:tt)*) => {{
        let mut message = $crate::const_string::Message::EMPTY;
        $(
            #[allow(unused_parens, reason = "they make an expression one token tree")]
            $crate::const_string::MessagePart($part).append_to(&mut message);
        )*
        message
    }};
}

/// `?`, which is unstable in `const fn`.
macro_rules! const_try {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

/// Unwraps a `Result`, or panics with the error's message, which in a constant is a compile error.
macro_rules! const_unwrap {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => error.format_message().panic(),
        }
    };
}

/// Implements `append_to` for each type, instead of a trait, which `const fn` cannot call.
macro_rules! impl_message_part {
    ($($type:ty => |$value:pat_param| $text:expr;)*) => {$(
        impl $crate::const_string::MessagePart<$type> {
            pub(crate) const fn append_to(self, message: &mut $crate::const_string::Message) {
                let $value = self.0;
                message.push_str($text.as_str());
            }
        }
    )*};
}

pub(crate) struct MessagePart<T>(pub(crate) T);

impl MessagePart<&str> {
    pub(crate) const fn append_to(self, message: &mut Message) {
        message.push_str(self.0);
    }
}

impl_message_part! {
    Message => |text| text;
    usize => |number| *ConstString::<20>::new("").push_usize(number);
    u32 => |number| message! { (number as usize) };
}

/// A string of at most `N` bytes. Overflow is truncated with an ellipsis.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ConstString<const N: usize> {
    bytes: [u8; N],
    len: u16,
}

impl<const N: usize> ConstString<N> {
    pub(crate) const EMPTY: Self = Self { bytes: [0; N], len: 0 };

    pub(crate) const fn new(text: &str) -> Self {
        let mut string = Self::EMPTY;
        *string.push_str(text)
    }

    pub(crate) const fn push_str(&mut self, text: &str) -> &mut Self {
        let spare_capacity = self.bytes.split_at_mut(self.len as usize).1;
        let byte_count =
            if text.len() < spare_capacity.len() { text.len() } else { spare_capacity.len() };
        spare_capacity
            .split_at_mut(byte_count)
            .0
            .copy_from_slice(text.as_bytes().split_at(byte_count).0);
        self.len += byte_count as u16;
        if byte_count < text.len() {
            self.truncate_with_ellipsis();
        }
        self
    }

    pub(crate) const fn push_usize(&mut self, number: usize) -> &mut Self {
        if number >= 10 {
            self.push_usize(number / 10);
        }
        self.push_str("0123456789".split_at(number % 10).1.split_at(1).0)
    }

    /// Overwrites the last three bytes with dots, and any character that they would split.
    const fn truncate_with_ellipsis(&mut self) {
        let (mut index, mut is_continuation_byte) = (N, true);
        while index > N - 3 || is_continuation_byte {
            index -= 1;
            is_continuation_byte = self.bytes[index] & 0xC0 == 0x80;
            self.bytes[index] = b'.';
        }
    }

    /// Panics with this text. In a constant, `#[track_caller]` moves the error to the user's code.
    #[track_caller]
    pub(crate) const fn panic(&self) -> ! {
        panic!("{}", self.as_str())
    }

    pub(crate) const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.len as usize).0) {
            Ok(text) => text,
            Err(_) => panic!("`push_str` stores only whole characters"),
        }
    }
}

impl<const N: usize> fmt::Display for ConstString<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl<const N: usize> fmt::Debug for ConstString<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// `==`, which is unstable in `const fn`. It compares from the end, since names share prefixes.
pub(crate) const fn str_eq(a: &str, b: &str) -> bool {
    let (a, b, mut index) = (a.as_bytes(), b.as_bytes(), a.len());
    if index != b.len() {
        return false;
    }
    while index > 0 && a[index - 1] == b[index - 1] {
        index -= 1;
    }
    index == 0
}

#[cfg(test)]
mod tests {
    #[test]
    fn truncates_at_character_boundary() {
        let create = super::ConstString::<6>::new;
        assert_eq!(create("abcdef").as_str(), "abcdef");
        assert_eq!(create("abcdefg").as_str(), "abc...");
        assert_eq!(create("abcdefg").push_str("h").as_str(), "abc...");
        assert_eq!(create("ab€€").as_str(), "ab....");
        assert_eq!(create("abcde€").as_str(), "abc...");
    }
}
