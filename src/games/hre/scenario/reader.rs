//! Reads ids and names from a scenario's file, and says on which line an error is.

use std::ops::Range;

use super::file::{File, Word};
use crate::engine::{FileError, FileText, Id, MAX_IDS, Words, plain_name};

const MAX_NAME_CHARS: usize = 40;

/// A file and its text, to say on which line an error is.
pub struct Reader<'a> {
    pub text: &'a FileText,
    pub file: &'a File,
}

/// The ids of one kind of thing, in order.
pub struct Ids<'a> {
    noun: &'static str,
    pub ids: Vec<&'a Word>,
}

impl Reader<'_> {
    pub fn error_at<T>(
        &self,
        span: Range<usize>,
        cause: impl Into<String>,
    ) -> Result<T, FileError> {
        Err(self.text.error_at(span, cause))
    }

    /// Ids are used in orders, so each must be its own slug.
    pub fn ids<'a>(
        &self,
        noun: &'static str,
        ids: impl Iterator<Item = &'a Word>,
    ) -> Result<Ids<'a>, FileError> {
        let mut ids: Vec<_> = ids.collect();
        ids.sort();
        for (index, id) in ids.iter().enumerate() {
            if index >= MAX_IDS {
                return self.error_at(
                    id.span(),
                    format!("there can be at most {MAX_IDS} of these"),
                );
            }
            if self.slug(id)? != *id.get_ref() || ids[..index].contains(id) {
                return self.error_at(
                    id.span(),
                    "an id must be plain words in lower case, joined by hyphens, and used once",
                );
            }
        }
        Ok(Ids { noun, ids })
    }

    pub fn find<T: Id>(&self, ids: &Ids, word: &Word) -> Result<T, FileError> {
        let found = ids.ids.binary_search(&word).map(T::from_index);
        found.or_else(|_| self.error_at(word.span(), format!("“{word}” is not {}", ids.noun)))
    }

    pub fn name(&self, name: &Word) -> Result<String, FileError> {
        let text = plain_name(name.get_ref());
        let plain = |c: char| c.is_alphabetic() || " -'’().".contains(c);
        if !text.starts_with(char::is_alphabetic)
            || !text.chars().all(plain)
            || text.chars().count() > MAX_NAME_CHARS
        {
            return self.error_at(
                name.span(),
                format!("a name must have from 1 to {MAX_NAME_CHARS} letters, spaces and hyphens"),
            );
        }
        Ok(text)
    }

    /// A name as an id.
    pub fn slug(&self, name: &Word) -> Result<String, FileError> {
        let mut words = Words::new(&self.name(name)?)
            .map_err(|why| self.text.error_at(name.span(), why.reason))?;
        let next = || {
            words
                .peek()
                .map(str::to_owned)
                .inspect(|word| _ = words.skip(word))
        };
        Ok(std::iter::from_fn(next).collect::<Vec<_>>().join("-"))
    }
}
