//! Playing a game again from its journal, and checking each link on the way.

use serde::Serialize;

use super::loaded::LoadedGame;
use crate::engine::{
    Applied, Audience, Digest, Ending, Entry, Event, Game, Link, Options, Ruleset, Seed, Span,
};
use crate::service::discrepancy::Discrepancy;
use crate::store::GameId;

/// What was fixed before the first order. The journal's chain hangs from its hash.
#[derive(Serialize)]
pub struct Genesis<'a> {
    pub id: &'a GameId,
    pub game: &'a str,
    pub rules_version: u32,
    pub scenario: Digest,
    pub options: &'a Options,
    pub commitment: Digest,
    pub words: Vec<&'a str>,
}

pub fn genesis(loaded: &LoadedGame) -> Digest {
    Digest::of_json(&Genesis {
        id: loaded.id(),
        game: &loaded.record.kind,
        rules_version: loaded.record.rules_version,
        scenario: loaded.record.scenario,
        options: &loaded.record.options,
        commitment: loaded.record.secret.commitment(),
        words: loaded
            .seats
            .iter()
            .map(|seat| seat.words.as_str())
            .collect(),
    })
}

/// A game that has been played again, and so knows its history.
pub struct Replay {
    pub game: Box<dyn Game>,
    pub events: Vec<Event>,
    pub endings: Vec<Ending>,
}

pub fn replay(loaded: &LoadedGame, journal: &[Link]) -> Result<Replay, Discrepancy> {
    let (rules, version) = (loaded.rules.as_ref(), loaded.record.rules_version);
    Replay::of(rules, version, loaded.seed(), genesis(loaded), journal)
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
pub fn dice_shown<'a>(events: impl IntoIterator<Item = &'a Event>) -> Vec<&'a Span> {
    let events = events.into_iter();
    let public = events.filter(|event| event.audience == Audience::Public);
    let spans = public.flat_map(|event| &event.prose.0);
    spans.filter(|span| matches!(span, Span::Die(_))).collect()
}
