//! Checking a finished game from its export alone, by playing it again.

use serde::Serialize;

use super::dossier::Dossier;
use super::export::Opened;
use super::{Export, GameId, shelf};
use crate::engine::{
    Audience, Digest, Entry, Event, Fault, Game, Link, Options, Refusal, Ruleset, Span,
};

/// What was fixed before the first order. The journal's chain hangs from its hash.
#[derive(Serialize)]
struct Terms<'a> {
    id: &'a GameId,
    game: &'a str,
    rules_version: u32,
    scenario: Digest,
    options: &'a Options,
    commitment: Digest,
    words: Vec<&'a str>,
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

/// What a replay confirmed.
#[derive(Debug)]
pub struct Verified {
    pub entries: usize,
    pub dice: usize,
    pub winners: Vec<String>,
}

/// The first thing in an export that does not hold. Entries are counted from 1.
#[derive(Debug, thiserror::Error)]
pub enum Discrepancy {
    #[error("it has format {0}, which this version of Chancery does not know")]
    Format(u32),
    #[error("the game is not finished, so its secret and its orders are not in the file")]
    Unfinished,
    #[error("its rules cannot be loaded: {0}")]
    Rules(Fault),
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
    #[error("the checksum is wrong: a name, a post or a report has been changed")]
    Checksum,
}

/// A game played again from its journal.
struct Replay {
    game: Box<dyn Game>,
    events: Vec<Event>,
}

impl Export {
    pub fn verify(mut self) -> Result<Verified, Discrepancy> {
        ensure(
            self.format == Self::FORMAT,
            Discrepancy::Format(self.format),
        )?;
        let intact = self.seal() == self.checksum;
        let opened = self.opened.as_ref().ok_or(Discrepancy::Unfinished)?;
        let rules = shelf::load(
            &self.game,
            self.rules_version,
            &self.scenario,
            &self.options,
        )
        .map_err(Discrepancy::Rules)?;
        ensure(
            opened.secret.commitment() == self.commitment,
            Discrepancy::Commitment,
        )?;
        self.check_chain(opened)?;
        let Replay { game, events } = replay(rules.as_ref(), opened)?;

        let reported = self.reports.iter().flat_map(|report| &report.events);
        ensure(
            dice_shown(reported) == dice_shown(&events),
            Discrepancy::Reports,
        )?;
        let winners = game.progress().winners.ok_or(Discrepancy::Result)?;
        let winners = winners.iter().map(|seat| &rules.seats()[seat.index()].id);
        let same = winners.eq(&opened.winners) && game.view(None).position() == self.position;
        ensure(same, Discrepancy::Result)?;
        ensure(intact, Discrepancy::Checksum)?;

        let rolls = opened.journal.iter().flat_map(|link| &link.rolls);
        Ok(Verified {
            entries: opened.journal.len(),
            dice: rolls.map(|roll| roll.dice.len()).sum(),
            winners: opened.winners.clone(),
        })
    }

    fn check_chain(&self, opened: &Opened) -> Result<(), Discrepancy> {
        let mut previous = Digest::of_json(&Terms {
            id: &self.id,
            game: &self.game,
            rules_version: self.rules_version,
            scenario: Digest::of(&self.scenario),
            options: &self.options,
            commitment: self.commitment,
            words: opened.words.iter().map(String::as_str).collect(),
        });
        for (number, link) in (1..).zip(&opened.journal) {
            let expected = Link::after(previous, link.entry.clone(), link.rolls.clone());
            ensure(*link == expected, Discrepancy::Chain(number))?;
            previous = link.hash;
        }
        Ok(())
    }
}

fn replay(rules: &dyn Ruleset, opened: &Opened) -> Result<Replay, Discrepancy> {
    let started = opened
        .journal
        .split_first()
        .filter(|(first, _)| first.entry == Entry::Start);
    let (first, rest) = started.ok_or(Discrepancy::NoStart)?;
    let (mut game, applied) =
        rules.start(opened.secret.seed(opened.words.iter().map(String::as_str)));
    ensure(applied.rolls == first.rolls, Discrepancy::Dice(1))?;
    let mut events = applied.events;
    for (number, link) in (2..).zip(rest) {
        let applied = game
            .apply(&link.entry)
            .map_err(|why| Discrepancy::Illegal(number, why))?;
        ensure(applied.rolls == link.rolls, Discrepancy::Dice(number))?;
        events.extend(applied.events);
    }
    Ok(Replay { game, events })
}

/// Wording may change between versions, so only the dice of two tellings are compared.
fn dice_shown<'a>(events: impl IntoIterator<Item = &'a Event>) -> Vec<&'a Span> {
    let public = events
        .into_iter()
        .filter(|event| event.audience == Audience::Public);
    let spans = public.flat_map(|event| &event.prose.0);
    spans.filter(|span| matches!(span, Span::Die(_))).collect()
}

fn ensure(holds: bool, otherwise: Discrepancy) -> Result<(), Discrepancy> {
    holds.then_some(()).ok_or(otherwise)
}
