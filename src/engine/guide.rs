//! What a game has for a newcomer: a primer for each power, lessons and a glossary.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::SeatInfo;

/// It names no figure that a scenario can change.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Guide {
    /// Lessons are given up to this report, by which most questions have been asked once.
    pub taught_reports: u32,
    pub primers: Vec<Primer>,
    /// By the key of the prompt that each is about.
    pub lessons: BTreeMap<String, String>,
    /// By the term, in lower case.
    pub glossary: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Primer {
    /// The power's id.
    pub power: String,
    pub name: String,
    pub needs: String,
    pub sells: String,
    pub buyers: String,
    /// The terms of a worked deal, as order text.
    pub deal: String,
    /// Why both sides would sign it.
    pub reason: String,
}

impl Primer {
    pub fn is_for(&self, seat: &SeatInfo) -> bool {
        self.power == seat.id || seat.powers.iter().any(|arms| arms.name == self.name)
    }
}

impl Guide {
    pub const NONE: &Self = &Self {
        taught_reports: 0,
        primers: Vec::new(),
        lessons: BTreeMap::new(),
        glossary: BTreeMap::new(),
    };

    /// For a file that is built into the program.
    pub fn built_in(file: &str) -> Self {
        toml::from_str(file).expect("the shipped guides are tested")
    }

    /// `text` in pieces, with the meaning of each that is a term's first use.
    pub fn glossed<'a>(&'a self, text: &'a str) -> Vec<(&'a str, Option<&'a str>)> {
        let lower = text.to_ascii_lowercase();
        let uses = self
            .glossary
            .iter()
            .filter_map(|(term, meaning)| Some((first_use(&lower, term)?, meaning)));
        let mut uses = Vec::from_iter(uses);
        uses.sort_by_key(|(place, _)| (place.start, usize::MAX - place.end));
        let (mut pieces, mut done) = (Vec::new(), 0);
        for (place, meaning) in uses {
            if place.start >= done {
                pieces.push((&text[done..place.start], None));
                done = place.end;
                pieces.push((&text[place], Some(meaning.as_str())));
            }
        }
        pieces.push((&text[done..], None));
        pieces
    }
}

/// As a whole word, or as its plural.
fn first_use(text: &str, term: &str) -> Option<Range<usize>> {
    // Most terms are absent, and `contains` finds that out far sooner.
    if !text.contains(term) {
        return None;
    }
    text.match_indices(term).find_map(|(start, _)| {
        let end = start + term.len();
        let end = end + usize::from(text[end..].starts_with('s'));
        let is_whole = !text[..start].ends_with(char::is_alphabetic)
            && !text[end..].starts_with(char::is_alphabetic);
        is_whole.then_some(start..end)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_is_explained_once_and_only_as_a_whole_word() {
        let terms = [("card", "A"), ("commerce card", "B"), ("debt", "C")];
        let glossary = terms
            .map(|(term, meaning)| (term.to_owned(), meaning.to_owned()))
            .into();
        let guide = Guide {
            glossary,
            ..Guide::default()
        };
        assert_eq!(
            guide.glossed("Indebted Münster: Commerce cards pay debt, and debt stays."),
            [
                ("Indebted Münster: ", None),
                ("Commerce cards", Some("B")),
                (" pay ", None),
                ("debt", Some("C")),
                (", and debt stays.", None)
            ]
        );
    }
}
