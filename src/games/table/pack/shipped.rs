//! The packs that come with the server: every file in `data/table/`, named by its id.

use std::sync::LazyLock;

use super::Pack;
use crate::engine::{Choice, FileError, FileText, list};

/// A table with only seats, dice and sealed orders.
pub const PLAIN: &str = include_str!("../../../../data/table/plain.toml");

#[derive(rust_embed::Embed)]
#[folder = "data/table"]
struct Folder;

/// Each pack's id and text.
static FILES: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let file = |name: std::borrow::Cow<str>| {
        let text = String::from_utf8(Folder::get(&name)?.data.into_owned()).ok()?;
        Some((name.strip_suffix(".toml")?.to_owned(), text))
    };
    let mut files: Vec<_> = Folder::iter().filter_map(file).collect();
    files.sort_by_key(|(id, text)| (text != PLAIN, id.clone()));
    files
});

pub fn text(id: &str) -> Result<&'static str, FileError> {
    let named = |(other, _): &&(String, String)| other.eq_ignore_ascii_case(id.trim());
    let found = FILES.iter().find(named).map(|(_, text)| text.as_str());
    found.ok_or_else(|| {
        let known = list(FILES.iter().map(|(id, _)| id), "or");
        FileError::new(format!("the pack must be {known}"))
    })
}

/// Each pack as a host is offered it.
pub fn choices() -> Vec<Choice> {
    static CHOICES: LazyLock<Vec<Choice>> = LazyLock::new(|| {
        let choice = |(id, text): &(String, String)| {
            let pack = Pack::load(&FileText::decode(text.as_bytes()).ok()?, None).ok()?;
            Some(Choice::new(id, pack.edition.title).note(pack.edition.summary))
        };
        FILES.iter().filter_map(choice).collect()
    });
    CHOICES.clone()
}
