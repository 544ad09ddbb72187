//! Printing, and reading the files that commands are given.

use std::io::{ErrorKind, Read, Write};
use std::path::Path;

use crate::engine::{FileError, FileText, MAX_FILE_BYTES};

/// Prints a line. Unlike `println!`, it does not mind a reader that has gone, such as `head`.
pub fn say(line: impl std::fmt::Display) -> std::io::Result<()> {
    match writeln!(std::io::stdout(), "{line}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

/// Reads one byte past `limit` at most, so that the caller can tell a file that is too large.
pub fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| FileError::new(format!("cannot be read: {error}")))?;
    Ok(bytes)
}

pub fn read_toml(path: &Path) -> Result<FileText, FileError> {
    FileText::decode(&read_up_to(path, MAX_FILE_BYTES)?)
}

pub fn complain(path: &Path, cause: impl std::fmt::Display) {
    eprintln!("{}: {cause}", path.display());
}
