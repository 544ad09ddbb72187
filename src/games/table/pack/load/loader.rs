//! The pack so far, and the checks that every part of it needs.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::engine::{FileError, FileText, fold, is_blank};
use crate::games::table::pack::file::{self, Text};
use crate::games::table::pack::{Pack, titled};
use crate::games::table::text::{self, NAME_CHARS};

pub const TITLE_CHARS: usize = 200;

pub const TEXT_CHARS: usize = 4000;

pub type Loaded<T> = Result<T, FileError>;

pub type Span = Range<usize>;

/// The most that a run of steps can do.
#[derive(Clone, Default)]
pub struct Effects {
    pub steps: u32,
    pub dice: u32,
    /// How deep its runs go.
    pub depth: u32,
    pub needs_actor: bool,
    pub results: BTreeSet<String>,
}

/// The pack so far. Each part may name only those that are loaded before it.
pub struct Loader<'a> {
    pub text: &'a FileText,
    pub file: &'a file::Pack,
    pub pack: Pack,
    /// What each action does, once that has been worked out.
    pub summaries: Vec<Option<Effects>>,
}

impl Loader<'_> {
    /// The ids of a list of things, which must differ and be at most `most`.
    pub fn ids<'t>(
        &self,
        noun: &str,
        most: usize,
        written: impl Iterator<Item = &'t Text>,
    ) -> Loaded<Vec<String>> {
        let (mut ids, mut seen) = (Vec::new(), BTreeSet::new());
        for text in written {
            let id = self.id(text)?;
            let cause = format!("a pack can have at most {most} {noun}s");
            self.ensure(ids.len() < most, text.span(), cause)?;
            let cause = format!("there is another {noun} “{id}”");
            self.ensure(seen.insert(text::words(&id)), text.span(), cause)?;
            ids.push(id);
        }
        Ok(ids)
    }

    pub fn id(&self, text: &Text) -> Loaded<String> {
        let id = fold(&self.line(text, "an id", NAME_CHARS)?);
        let allowed = |c: char| c.is_alphanumeric() || "_-".contains(c);
        let sound = id.chars().all(allowed) && id.contains(char::is_alphanumeric);
        let cause = format!("the id “{id}” may have only letters, digits, - and _");
        self.ensure(sound, text.span(), cause).map(|()| id)
    }

    pub fn title(&self, title: &Option<Text>, id: &str) -> Loaded<String> {
        let written = title
            .as_ref()
            .map(|it| self.line(it, "a title", TITLE_CHARS));
        written.unwrap_or_else(|| Ok(titled(id)))
    }

    /// A few sentences, or none.
    pub fn prose(&self, text: &Option<Text>) -> Loaded<String> {
        let written = text
            .as_ref()
            .filter(|text| !text.get_ref().trim().is_empty());
        written.map_or(Ok(String::new()), |it| self.line(it, "a text", TEXT_CHARS))
    }

    pub fn line(&self, text: &Text, noun: &str, most: usize) -> Loaded<String> {
        self.at(text.span(), self.visible_line(text.get_ref(), noun, most))
    }

    pub fn visible_line(&self, typed: &str, noun: &str, most: usize) -> Result<String, String> {
        let unseen = self.text.is_new() && is_blank(typed);
        text::line(if unseen { "" } else { typed }, noun, most)
    }

    pub fn at<T>(&self, span: Span, result: Result<T, impl ToString>) -> Loaded<T> {
        result.map_err(|cause| self.text.error_at(span, cause.to_string()))
    }

    pub fn ensure(&self, holds: bool, span: Span, cause: impl ToString) -> Loaded<()> {
        self.at(span, holds.then_some(()).ok_or(cause))
    }
}
