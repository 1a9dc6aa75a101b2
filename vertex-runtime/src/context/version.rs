use core::fmt;

/// A GL API.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Api {
    /// Desktop OpenGL.
    Gl,
    /// OpenGL ES.
    Es,
    /// WebGL, with its own numbering: 1.0 and 2.0.
    WebGl,
}

/// The version of a context, or one that a program targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Version {
    /// The API.
    pub api: Api,
    /// The major version: 4 in 4.5.
    pub major: u8,
    /// The minor version: 5 in 4.5.
    pub minor: u8,
}

impl Version {
    /// OpenGL 2.1.
    pub const GL_2_1: Self = Self::from_number(Api::Gl, 21);
    /// OpenGL 3.3.
    pub const GL_3_3: Self = Self::from_number(Api::Gl, 33);
    /// OpenGL 4.1, the last on macOS.
    pub const GL_4_1: Self = Self::from_number(Api::Gl, 41);
    /// OpenGL 4.5.
    pub const GL_4_5: Self = Self::from_number(Api::Gl, 45);
    /// OpenGL ES 2.0.
    pub const ES_2_0: Self = Self::from_number(Api::Es, 20);
    /// OpenGL ES 3.0.
    pub const ES_3_0: Self = Self::from_number(Api::Es, 30);
    /// OpenGL ES 3.1.
    pub const ES_3_1: Self = Self::from_number(Api::Es, 31);
    /// WebGL 1.
    pub const WEBGL_1: Self = Self::from_number(Api::WebGl, 10);
    /// WebGL 2.
    pub const WEBGL_2: Self = Self::from_number(Api::WebGl, 20);

    /// Parses the result of `glGetString(GL_VERSION)`.
    ///
    /// ```
    /// use vertex_runtime::Version;
    ///
    /// assert_eq!(Version::parse("OpenGL ES 3.1 Mesa 22.3.6"), Some(Version::ES_3_1));
    /// ```
    #[must_use]
    pub fn parse(text: &str) -> Option<Self> {
        // Emscripten puts an ES version before the WebGL one.
        let (api, numbers) = match (text.split_once("WebGL "), text.strip_prefix("OpenGL ES ")) {
            (Some((_, numbers)), _) => (Api::WebGl, numbers),
            (None, Some(numbers)) => (Api::Es, numbers),
            (None, None) => (Api::Gl, text),
        };
        let (major, rest) = numbers.split_once('.')?;
        // Some Adreno drivers put no space between the number and their own text.
        let minor = rest.split(|character: char| !character.is_ascii_digit()).next()?;
        Some(Self { api, major: major.parse().ok()?, minor: minor.parse().ok()? })
    }

    pub(crate) const fn from_number(api: Api, number: u16) -> Self {
        Self { api, major: (number / 10) as u8, minor: (number % 10) as u8 }
    }

    /// Returns the version number: 45 for 4.5.
    pub(crate) const fn to_number(self) -> u16 {
        self.major as u16 * 10 + self.minor as u16
    }

    /// `minimums` has the version numbers for OpenGL, ES and WebGL.
    pub(crate) const fn is_at_least(self, minimums: [u16; 3]) -> bool {
        self.to_number() >= minimums[self.api as usize]
    }
}

impl_message_part! {
    Version => |Version { api, major, minor }|
        message! { (["OpenGL ", "OpenGL ES ", "WebGL "][api as usize]) (major as usize) "."
            (minor as usize) };
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(message! { (*self) }.as_str())
    }
}

/// The number on a shader's `#version` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GlslVersion {
    /// Desktop GLSL: 110 to 150, 330, or 400 to 460.
    Desktop(u16),
    /// GLSL ES: 100 for ES 2 and WebGL 1, 300 for ES 3.0 and WebGL 2, 310 or 320.
    Es(u16),
}

impl GlslVersion {
    pub(crate) fn is_valid(self) -> bool {
        match self {
            Self::Desktop(number) => {
                number % 10 == 0 && matches!(number, 110..=150 | 330 | 400..=460)
            }
            Self::Es(number) => matches!(number, 100 | 300 | 310 | 320),
        }
    }

    pub(crate) fn is_at_least(self, (desktop, es): (u16, u16)) -> bool {
        match self {
            Self::Desktop(number) => number >= desktop,
            Self::Es(number) => number >= es,
        }
    }
}
