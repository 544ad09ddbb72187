//! The commands, through the real binary.

mod bad_files;
mod check;
mod referee;
mod simulate;

use tempfile::NamedTempFile;

fn file(text: &str) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}
