//! The names that orders can use at one table.

use std::sync::Arc;

use super::verb::HostVerb;
use super::{Read, Verb};
use crate::engine::{Lexicon, Refusal, Seat, Words, fold};
use crate::games::table::pack::Pack;

pub struct Vocabulary {
    pub(super) pack: Arc<Pack>,
    pub(super) verbs: Lexicon<Verb>,
    pub(super) host_verbs: Lexicon<HostVerb>,
    pub(super) seats: Lexicon<Seat>,
    pub(super) options: Lexicon<String>,
    pub(super) cards: Lexicon<String>,
    pub(super) actions: Subjects,
    pub(super) trackers: Subjects,
    pub(super) decks: Subjects,
}

/// Things of one kind whose id stands second in an order, before its arguments.
pub(super) struct Subjects {
    plural: &'static str,
    ids: Vec<String>,
    pub lexicon: Lexicon<usize>,
}

impl Vocabulary {
    pub fn new(pack: &Arc<Pack>) -> Self {
        let options = pack.options().map(|it| (it.id.clone(), it.id.as_str()));
        let faces = pack.decks.iter().flat_map(|deck| &deck.faces);
        Self {
            pack: Arc::clone(pack),
            verbs: verbs(pack),
            host_verbs: Lexicon::of_variants("a moderator's order"),
            seats: Lexicon::of_seats(&pack.seats),
            options: Lexicon::of("an option of this pack", options),
            cards: Lexicon::of("a card", faces.map(|(name, _)| (fold(name), name.as_str()))),
            actions: Subjects::new("an action", "actions", pack.actions.iter().map(|it| &it.id)),
            trackers: Subjects::new(
                "a tracker",
                "trackers",
                pack.trackers.iter().map(|it| &it.id),
            ),
            decks: Subjects::new("a deck", "decks", pack.decks.iter().map(|it| &it.id)),
        }
    }
}

/// Players have short forms of the older verbs, with which the verbs for counters begin too.
fn verbs(pack: &Pack) -> Lexicon<Verb> {
    let mut verbs = Lexicon::of(
        "an order",
        Verb::all_of(pack).map(|verb| (verb, verb.into())),
    );
    for (verb, short) in [
        (Verb::Play, &["pl", "pla"][..]),
        (Verb::Vote, &["v", "vo"]),
        (Verb::File, &["f"]),
        (Verb::Roll, &["r"]),
    ] {
        verbs.add(verb, verb.into(), short);
    }
    verbs
}

impl Subjects {
    fn new<'a>(
        noun: &'static str,
        plural: &'static str,
        ids: impl Iterator<Item = &'a String>,
    ) -> Self {
        let ids: Vec<_> = ids.cloned().collect();
        Self {
            plural,
            lexicon: Lexicon::of(noun, ids.iter().map(String::as_str).enumerate()),
            ids,
        }
    }

    /// An id typed in full is taken first, so that `do fire 2` cannot mean an action `fire_2`.
    pub fn read(&self, line: &mut Words) -> Read<usize> {
        if self.ids.is_empty() {
            return Err(Refusal::new(format!("This table has no {}", self.plural)));
        }
        let typed = fold(line.unquoted());
        let mut parts = typed.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
        let second = parts.by_ref().filter(|part| !part.is_empty()).nth(1);
        let Some(index) = self.ids.iter().position(|id| Some(id.as_str()) == second) else {
            return line.name(&self.lexicon);
        };
        let mut id = Words::new(&self.ids[index])?;
        while let Some(word) = id.word() {
            line.keyword(&word)?;
        }
        Ok(index)
    }
}
