//! Where in a file the cause of its refusal lies.

use std::fmt;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::engine::{FileError, FileText};

/// Why a draft cannot be played yet.
#[derive(Clone, Debug)]
pub struct Fault {
    pub error: FileError,
    /// Of each value that begins on its line, with dots between keys and a list's items by number.
    paths: Vec<String>,
    /// With names in the place of ids.
    cause: String,
}

impl Fault {
    pub fn new(text: &FileText, error: FileError) -> Self {
        let (mut paths, mut cause) = (Vec::new(), error.cause.replace('`', ""));
        if let (Some(line), Ok(table)) = (error.line, DeTable::parse(text.as_str())) {
            let mut lengths = text.as_str().split_inclusive('\n').map(str::len);
            let start: usize = lengths.by_ref().take(line - 1).sum();
            let span = start..start + lengths.next().unwrap_or(0);
            for (key, value) in table.get_ref() {
                let before = paths.len();
                collect(key.get_ref(), value, &span, &mut paths);
                if paths.len() > before {
                    cause = with_names(&cause, value.get_ref());
                }
            }
        }
        Self {
            error,
            paths,
            cause,
        }
    }

    /// Whether it lies at `path`, and at nothing within it.
    pub fn is_exactly_at(&self, path: &str) -> bool {
        self.paths.last().is_some_and(|it| it == path)
    }

    /// Whether it lies at `path`, or within what is there.
    pub fn is_at(&self, path: &str) -> bool {
        let within = |rest: &str| rest.is_empty() || rest.starts_with('.');
        self.paths
            .iter()
            .any(|it| it.strip_prefix(path).is_some_and(within))
    }
}

/// Its cause as a sentence, for someone who has not seen the file.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cause = crate::prose![self.cause.clone()].capitalised().to_string();
        write!(
            f,
            "{cause}{}",
            if cause.ends_with(['.', '?']) { "" } else { "." }
        )
    }
}

fn collect(path: &str, value: &Spanned<DeValue>, line: &Range<usize>, paths: &mut Vec<String>) {
    if line.contains(&value.span().start) {
        paths.push(path.to_owned());
    }
    match value.get_ref() {
        DeValue::Table(table) => {
            for (key, value) in table {
                collect(&format!("{path}.{}", key.get_ref()), value, line, paths);
            }
        }
        DeValue::Array(items) => {
            for (index, value) in items.iter().enumerate() {
                collect(&format!("{path}.{index}"), value, line, paths);
            }
        }
        _ => {}
    }
}

/// Each word that is the key of one of `entries` becomes that one's `name`.
fn with_names(cause: &str, entries: &DeValue) -> String {
    let name = |id| entries.get(id)?.get_ref().get("name")?.get_ref().as_str();
    Vec::from_iter(cause.split(' ').map(|word| name(word).unwrap_or(word))).join(" ")
}
