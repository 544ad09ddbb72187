//! Playing a game again from its journal, and checking each link on the way.

use serde::Serialize;

use super::GameId;
use super::dossier::Dossier;
use crate::engine::{
    Applied, Audience, Digest, Ending, Entry, Event, Fault, Game, Link, Options, Refusal, Ruleset,
    Seed, Span,
};

/// What was fixed before the first order. The journal's chain hangs from its hash.
#[derive(Serialize)]
pub(super) struct Terms<'a> {
    pub id: &'a GameId,
    pub game: &'a str,
    pub rules_version: u32,
    pub scenario: Digest,
    pub options: &'a Options,
    pub commitment: Digest,
    pub words: Vec<&'a str>,
}

impl Dossier {
    pub fn genesis(&self) -> Digest {
        Digest::of_json(&Terms {
            id: self.id(),
            game: &self.record.kind,
            rules_version: self.record.rules_version,
            scenario: self.record.scenario,
            options: &self.record.options,
            commitment: self.record.secret.commitment(),
            words: self.seats.iter().map(|seat| seat.words.as_str()).collect(),
        })
    }
}

/// The first thing in a record that does not hold. Entries are counted from 1.
#[derive(Debug, thiserror::Error)]
pub enum Discrepancy {
    #[error("it has format {0}, which this version of Chancery does not know")]
    Format(u32),
    #[error("the game is not finished, so its secret and its orders are not in the file")]
    Unfinished,
    #[error("its rules cannot be loaded: {0}")]
    Rules(Fault),
    #[error("its seats are not those of its scenario")]
    Seats,
    #[error("the secret is not the one that was committed to")]
    Commitment,
    #[error("the journal does not begin with the start of the game")]
    NoStart,
    #[error("the hash chain breaks at entry {0}")]
    Chain(usize),
    #[error("entry {0} is against the rules: {1}")]
    Illegal(usize, Refusal),
    #[error("the dice of entry {0} do not follow from the seed")]
    Dice(usize),
    #[error("the reports show other dice than were rolled")]
    Reports,
    #[error("the orders lead to another result than the file gives")]
    Result,
    #[error("the journal leads to another position than is stored")]
    Snapshot,
    #[error("the checksum is wrong: a name, a post or a report has been changed")]
    Checksum,
}

impl Discrepancy {
    pub(super) fn unless(self, holds: bool) -> Result<(), Self> {
        holds.then_some(()).ok_or(self)
    }
}

/// A game that has been played again, and so knows its history.
pub(super) struct Replay {
    pub game: Box<dyn Game>,
    pub events: Vec<Event>,
    pub endings: Vec<Ending>,
}

impl Dossier {
    pub fn replay(&self, journal: &[Link]) -> Result<Replay, Discrepancy> {
        let (rules, version) = (self.rules.as_ref(), self.record.rules_version);
        Replay::of(rules, version, self.seed(), self.genesis(), journal)
    }
}

impl Replay {
    pub fn of(
        rules: &dyn Ruleset,
        rules_version: u32,
        seed: Seed,
        genesis: Digest,
        journal: &[Link],
    ) -> Result<Self, Discrepancy> {
        check_chain(genesis, journal)?;
        let started = journal.split_first();
        let started = started.filter(|(first, _)| first.entry == Entry::Start);
        let (first, rest) = started.ok_or(Discrepancy::NoStart)?;
        let (game, applied) = rules.start_under(rules_version, seed);
        let mut replay = Self {
            game,
            events: Vec::new(),
            endings: Vec::new(),
        };
        replay.take(1, first, applied)?;
        for (number, link) in (2..).zip(rest) {
            let applied = replay.game.apply(&link.entry);
            let applied = applied.map_err(|why| Discrepancy::Illegal(number, why))?;
            replay.take(number, link, applied)?;
        }
        Ok(replay)
    }

    fn take(&mut self, number: usize, link: &Link, applied: Applied) -> Result<(), Discrepancy> {
        self.events.extend(applied.events);
        self.endings.extend(applied.endings);
        Discrepancy::Dice(number).unless(applied.rolls == link.rolls)
    }
}

fn check_chain(mut previous: Digest, journal: &[Link]) -> Result<(), Discrepancy> {
    for (number, link) in (1..).zip(journal) {
        let expected = Link::after(previous, link.entry.clone(), link.rolls.clone());
        Discrepancy::Chain(number).unless(*link == expected)?;
        previous = link.hash;
    }
    Ok(())
}

/// Wording may change between versions, so only the dice of two tellings are compared.
pub(super) fn dice_shown<'a>(events: impl IntoIterator<Item = &'a Event>) -> Vec<&'a Span> {
    let events = events.into_iter();
    let public = events.filter(|event| event.audience == Audience::Public);
    let spans = public.flat_map(|event| &event.prose.0);
    spans.filter(|span| matches!(span, Span::Die(_))).collect()
}
