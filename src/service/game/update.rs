//! A game that is being changed, with the changes so far. Dropping it changes nothing.

use super::attendance::PossibleAnswer;
use super::loaded::{LoadedGame, step_of};
use super::notice::Notice;
use super::replay::genesis;
use super::timer::TimerStep;
use crate::engine::{
    Applied, Audience, Chance, Entry, Event, Link, OfferRecord, Prose, Seat, Seats, Secret, Tone,
};
use crate::service::error::{Error, Result};
use crate::service::keys::HmacKey;
use crate::store::{
    Changes, ForumRecord, InvitationRecord, Message, PlayerId, Record, RowChange, Status, Time,
};

/// All that a decision may depend on, besides its game and its command.
pub struct Inputs {
    pub now: Time,
    pub hmac_key: HmacKey,
    /// Ids, nonces and lots are drawn from it. Dice never are.
    pub entropy: Secret,
    pub facts: Facts,
}

/// What was read from the store for one command. Each is left empty unless that command needs it.
#[derive(Default)]
pub struct Facts {
    pub journal: Vec<Link>,
    /// The post that is to be hidden.
    pub post: Option<Message>,
    /// The numbers of the latest message and the latest event.
    pub high_water: (i64, i64),
    /// The unused ones, oldest first.
    pub invitations: Vec<InvitationRecord>,
    pub sends_mail: bool,
    /// The seats whose players get their mail.
    pub reachable: Seats,
    pub forum: Option<ForumRecord>,
    /// Whether anything waits for the forum.
    pub has_unposted: bool,
    /// Those at the table who have blocked the person who writes, or comes for a seat.
    pub blockers: Vec<PlayerId>,
    /// Of the person who comes for a seat.
    pub record: Record,
}

pub struct Update<'a> {
    pub loaded: LoadedGame,
    pub changes: Changes<Notice>,
    pub now: Time,
    pub hmac_key: &'a HmacKey,
    pub facts: &'a Facts,
    pub random: Chance,
    /// The seat whose player is making this write.
    pub actor: Option<Seat>,
    /// The step and the deadline that players were last told.
    pub announced: (Option<TimerStep>, Option<Time>),
    /// What its entries have taken so far, in characters read and written.
    pub work: usize,
    /// What has become of offers, and is not yet in their conversations.
    pub offers: Vec<OfferRecord>,
    pub noticed_by_all: bool,
    noticed_by: Seats,
}

impl<'a> Update<'a> {
    pub fn new(before: &LoadedGame, inputs: &'a Inputs) -> Self {
        let mut loaded = before.fork();
        if let Some(game) = loaded.game.as_deref() {
            loaded.timer.adopt(game.progress().question, step_of(game));
        }
        Self {
            changes: Changes::none(before.record.clone(), inputs.now),
            now: inputs.now,
            hmac_key: &inputs.hmac_key,
            facts: &inputs.facts,
            random: inputs.entropy.seed([]).stream("ids"),
            actor: None,
            announced: (loaded.timer.step, loaded.timer.deadline()),
            work: 0,
            offers: Vec::new(),
            noticed_by_all: false,
            noticed_by: Seats::NONE,
            loaded,
        }
    }

    pub fn write(&mut self, write: RowChange) {
        self.changes.writes.push(write);
    }

    /// Begins play, with the seats' words as they now stand.
    pub fn start(&mut self) {
        self.loaded.record.rules_version = self.loaded.rules.about().version();
        let (game, applied) = self.loaded.rules.start(self.loaded.seed());
        self.loaded.game = Some(game);
        self.loaded.record.status = Status::Playing;
        self.append(Entry::Start, applied);
        for seat in self.loaded.people().iter() {
            self.loaded.note_holdings(seat);
        }
    }

    /// Carries out an entry and adds it to the journal.
    pub fn enter(&mut self, entry: Entry) -> Result<()> {
        if self.loaded.is_full() && !self.is_way_out(&entry)? {
            self.loaded.check_room()?;
        }
        // Nothing can be taken back across a correction, so that waits for the end of the write.
        if !matches!(entry, Entry::TakeBack { .. }) {
            self.take_corrections()?;
        }
        self.apply(entry)
    }

    /// A full journal still takes an entry by which a player leaves, the game ends, or it is restored.
    fn is_way_out(&self, entry: &Entry) -> Result<bool> {
        Ok(match entry {
            Entry::Vacate { .. } | Entry::Abandon | Entry::Restore { .. } => true,
            Entry::Host { .. } => {
                let mut trial = self.loaded.under_way()?.fork();
                trial.apply(entry)?;
                trial.progress().winners.is_some()
            }
            _ => false,
        })
    }

    /// Brings a game in play up to the latest version of its rules.
    pub fn take_corrections(&mut self) -> Result<()> {
        let rules_version = self.loaded.rules.about().version();
        match self.loaded.under_way() {
            Ok(game) if game.rules_version() < rules_version => {
                self.apply(Entry::Upgrade { rules_version })
            }
            _ => Ok(()),
        }
    }

    fn apply(&mut self, entry: Entry) -> Result<()> {
        let answer = PossibleAnswer::of(&self.loaded, &entry);
        let game = self
            .loaded
            .game
            .as_mut()
            .ok_or(Error::NotFound("game in play"))?;
        let applied = game.apply(&entry)?;
        self.append(entry, applied);
        if let Some(answer) = answer {
            answer.count(&mut self.loaded);
        }
        Ok(())
    }

    /// Puts a line about the table, and not the game, into the current report.
    pub fn announce(&mut self, prose: Prose) {
        self.mark_changed(Audience::Public);
        // A finished game's last report is fixed.
        if self.loaded.record.status != Status::Finished {
            self.changes.events.push(Event {
                report: self.loaded.game.as_ref().map_or(1, |game| game.report()),
                audience: Audience::Public,
                tone: Tone::Aside,
                prose,
            });
        }
    }

    /// Tells one seat something that it must not miss, and that is no part of the game's record.
    pub fn tell_privately(&mut self, seat: Seat, prose: Prose) {
        self.mark_changed(Audience::seat(seat));
        self.changes.events.push(Event {
            report: self.loaded.game.as_ref().map_or(1, |game| game.report()),
            audience: Audience::seat(seat),
            tone: Tone::Headline,
            prose,
        });
    }

    /// Notes whose view has changed, so that their version grows and nobody else's.
    pub fn mark_changed(&mut self, audience: Audience) {
        match audience {
            Audience::Public => self.noticed_by_all = true,
            Audience::Only(seats) => self.noticed_by.0 |= seats.0,
        }
    }

    pub(super) fn append(&mut self, entry: Entry, mut applied: Applied) {
        let previous = self
            .loaded
            .record
            .head
            .unwrap_or_else(|| genesis(&self.loaded));
        let link = Link::after(previous, entry, applied.rolls);
        self.loaded.record.head = Some(link.hash);
        self.loaded.record.entries += 1;
        self.changes.links.push((self.loaded.record.entries, link));
        let snapshots = applied.endings.iter().map(|it| it.snapshot.len());
        self.work += applied.work + snapshots.sum::<usize>();
        self.changes.events.append(&mut applied.events);
        self.changes.endings.append(&mut applied.endings);
        self.offers.append(&mut applied.offers);
        if let Some(audience) = applied.noticed {
            self.mark_changed(audience);
        }
        if self
            .loaded
            .game
            .as_ref()
            .is_some_and(|game| game.progress().winners.is_some())
        {
            self.loaded.record.status = Status::Finished;
        }
    }

    pub fn count_versions(&mut self) {
        if self.noticed_by_all {
            self.loaded.record.version += 1;
            self.loaded.record.updated_at = self.now;
        } else {
            for seat in self.noticed_by.iter() {
                self.loaded.seats[seat.index()].version += 1;
            }
        }
    }
}
