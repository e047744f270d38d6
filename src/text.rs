//! Reads the text files that operators edit, however their editor saved them.

use std::path::{Path, PathBuf};

const MAX_TEXT_BYTES: u64 = 4 << 20;

/// A fault in a text file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {cause}", path.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct TextError {
    pub path: PathBuf,
    pub line: Option<usize>,
    pub cause: String,
}

pub struct TextFile {
    pub path: PathBuf,
    /// With `\n` between lines.
    pub text: String,
}

/// UTF-8 or UTF-16, with or without a byte-order mark; anything else is taken as Latin-1.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8(bytes.to_vec()).unwrap_or_else(|_| bytes.iter().map(|&byte| char::from(byte)).collect()),
    };
    text.trim_start_matches('\u{feff}')
        .trim_end_matches('\x1a')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ")
}

impl TextFile {
    pub fn new(path: impl Into<PathBuf>, bytes: impl AsRef<[u8]>) -> Self {
        Self { path: path.into(), text: decode(bytes.as_ref()) }
    }

    /// Reads a file, and uses `default` if there is none.
    pub fn read_or(path: &Path, default: &str) -> Result<Self, TextError> {
        if path.exists() { Self::read(path) } else { Ok(Self::new(path, default)) }
    }

    pub fn read(path: &Path) -> Result<Self, TextError> {
        let bytes = crate::read_limited(path, MAX_TEXT_BYTES);
        bytes.map(|bytes| Self::new(path, bytes)).map_err(|cause| TextError {
            path: path.into(),
            line: None,
            cause: cause.to_string(),
        })
    }

    /// Each line's number and its trimmed text, without blank lines and those that start with `#` or `//`.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..)
            .zip(self.text.lines().map(str::trim))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#') && !line.starts_with("//"))
    }

    pub fn fault_on_line(&self, line: usize, cause: impl Into<String>) -> TextError {
        TextError { path: self.path.clone(), line: Some(line), cause: cause.into() }
    }

    pub fn fault_at(&self, offset: usize, cause: impl Into<String>) -> TextError {
        self.fault_on_line(1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count(), cause)
    }

    pub fn toml<T: serde::de::DeserializeOwned>(&self) -> Result<T, TextError> {
        toml::from_str(&self.text).map_err(|error| {
            self.fault_at(error.span().map_or(0, |span| span.start), error.message().trim().replace('\n', "; "))
        })
    }
}

/// A finite number, with a decimal point or a decimal comma.
pub fn parse_number(word: &str) -> Option<f32> {
    word.replace(',', ".").replace('\u{2212}', "-").parse().ok().filter(|number: &f32| number.is_finite())
}
