//! What can be wrong with a file that someone brings.

use std::fmt;

/// What is wrong with a file, and on which line if that is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    pub line: Option<usize>,
    pub cause: String,
}

impl FileError {
    pub fn new(cause: impl Into<String>) -> Self {
        Self {
            line: None,
            cause: cause.into(),
        }
    }

    /// On the line that holds the byte at `offset`.
    pub(super) fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        let before = text.bytes().take(offset);
        Self {
            line: Some(1 + before.filter(|&byte| byte == b'\n').count()),
            cause: cause.into(),
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for FileError {}
