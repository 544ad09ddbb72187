//! One write to one game. All that it brings about commits together, or not at all.

use std::mem::take;
use std::ops::{Deref, DerefMut};

use super::dossier::Dossier;
use super::game_clock::{Announced, step_of};
use super::notices::Asked;
use super::{Error, Filed, GameId, Office, Result, Seated, Status, Time};
use crate::engine::standing::Book;
use crate::engine::{Applied, Audience, Ending, Entry, Event, Link, Prose, Seat, Seats, Tone};
use crate::store::{SeatRecord, Tx};

/// A [`Dossier`] that is being changed. Dropping it changes nothing.
pub(super) struct Docket {
    pub tx: Tx,
    pub now: Time,
    /// The seat whose player is making this write.
    pub actor: Option<Seat>,
    pub notices: Vec<Filed>,
    pub announced: Announced,
    /// What its entries have taken so far, in characters read and written.
    pub work: usize,
    dossier: Dossier,
    asked_before: Asked,
    seats_before: Vec<SeatRecord>,
    books_before: Vec<Book>,
    links: Vec<(u32, Link)>,
    events: Vec<Event>,
    endings: Vec<Ending>,
    noticed_by_all: bool,
    noticed_by: Seats,
}

impl Office {
    /// Waits for the one writer, then reads the game afresh.
    pub(super) async fn docket(&self, id: &GameId) -> Result<Docket> {
        self.docket_in(self.store.write().await?, id)
    }

    /// Checks, within the transaction, that the seat has not changed hands since its player arrived.
    pub(super) async fn seated_docket(&self, seated: &Seated) -> Result<Docket> {
        let mut docket = self.docket(seated.game()).await?;
        docket.confirm_holder(seated.seat(), seated.player())?;
        docket.actor = Some(seated.seat());
        Ok(docket)
    }

    pub(super) fn docket_in(&self, mut tx: Tx, id: &GameId) -> Result<Docket> {
        let mut dossier = self.dossier(&mut tx, id)?;
        if let Some(game) = dossier.game.as_deref() {
            (dossier.timer).adopt(game.progress().question, step_of(game));
        }
        Ok(Docket {
            tx,
            now: self.now(),
            actor: None,
            notices: Vec::new(),
            work: 0,
            announced: dossier.announced(),
            asked_before: dossier.asked(),
            seats_before: dossier.seats.clone(),
            books_before: dossier.books.clone(),
            dossier,
            links: Vec::new(),
            events: Vec::new(),
            endings: Vec::new(),
            noticed_by_all: false,
            noticed_by: Seats::NONE,
        })
    }
}

impl Docket {
    /// Begins play, with the seats' words as they now stand.
    pub fn start(&mut self) {
        self.record.rules_version = self.rules.about().version();
        let (game, applied) = self.rules.start(self.seed());
        self.game = Some(game);
        self.record.status = Status::Playing;
        self.file(Entry::Start, applied);
    }

    /// Carries out an entry and adds it to the journal.
    pub fn enter(&mut self, entry: Entry) -> Result<()> {
        if self.is_full() && !self.is_way_out(&entry)? {
            self.check_room()?;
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
                let mut trial = self.restore(&self.under_way()?.snapshot())?;
                trial.apply(entry)?;
                trial.progress().winners.is_some()
            }
            _ => false,
        })
    }

    /// Brings a game in play up to the latest version of its rules.
    pub fn take_corrections(&mut self) -> Result<()> {
        let rules_version = self.rules.about().version();
        match self.under_way() {
            Ok(game) if game.rules_version() < rules_version => {
                self.apply(Entry::Upgrade { rules_version })
            }
            _ => Ok(()),
        }
    }

    fn apply(&mut self, entry: Entry) -> Result<()> {
        let game = self.game.as_mut().ok_or(Error::NotFound("game in play"))?;
        let applied = game.apply(&entry)?;
        self.file(entry, applied);
        Ok(())
    }

    /// Puts a line about the table, and not the game, into the current report.
    pub fn announce(&mut self, prose: Prose) {
        self.notice(Audience::Public);
        // A finished game's last report is fixed.
        if self.record.status != Status::Finished {
            self.events.push(Event {
                report: self.game.as_ref().map_or(1, |game| game.report()),
                audience: Audience::Public,
                tone: Tone::Aside,
                prose,
            });
        }
    }

    /// Tells one seat something that is no part of the game's record.
    pub fn confide(&mut self, seat: Seat, prose: Prose) {
        self.notice(Audience::seat(seat));
        self.events.push(Event {
            report: self.game.as_ref().map_or(1, |game| game.report()),
            audience: Audience::seat(seat),
            tone: Tone::Aside,
            prose,
        });
    }

    /// Notes whose view has changed, so that their version grows and nobody else's.
    pub fn notice(&mut self, audience: Audience) {
        match audience {
            Audience::Public => self.noticed_by_all = true,
            Audience::Only(seats) => self.noticed_by.0 |= seats.0,
        }
    }

    fn file(&mut self, entry: Entry, mut applied: Applied) {
        let previous = self.record.head.unwrap_or_else(|| self.genesis());
        let link = Link::after(previous, entry, applied.rolls);
        self.record.head = Some(link.hash);
        self.record.entries += 1;
        self.links.push((self.record.entries, link));
        let snapshots = applied.endings.iter().map(|it| it.snapshot.len());
        self.work += applied.work + snapshots.sum::<usize>();
        self.events.append(&mut applied.events);
        self.endings.append(&mut applied.endings);
        if let Some(audience) = applied.noticed {
            self.notice(audience);
        }
        if self
            .game
            .as_ref()
            .is_some_and(|game| game.progress().winners.is_some())
        {
            self.record.status = Status::Finished;
        }
    }

    /// Ends a request that repeats an earlier one, once that one is on the disk.
    pub async fn unchanged(self) -> Result<Dossier> {
        self.tx.commit().await?;
        Ok(self.dossier)
    }

    /// Writes everything, and waits for the disk.
    pub async fn commit(self) -> Result<Dossier> {
        let (tx, dossier) = self.close()?;
        tx.commit().await?;
        Ok(dossier)
    }

    /// Lets standing orders and bots answer, writes everything, and hands the transaction on.
    pub fn close(mut self) -> Result<(Tx, Dossier)> {
        self.take_corrections()?;
        self.count_votes();
        if self.noticed_by_all || !self.links.is_empty() || self.books != self.books_before {
            self.let_bots_play()?;
            let before = take(&mut self.books_before);
            self.file_books(&before)?;
        }
        if !self.links.is_empty() {
            self.record.snapshot = self.game.as_ref().map(|game| game.snapshot());
        }
        self.wind_timer();
        self.record.wake_at = self.timer.wake_at();
        self.record.timer = serde_json::to_string(&self.timer).expect("a timer is plain data");
        let (asked_before, endings) = (take(&mut self.asked_before), take(&mut self.endings));
        self.notify_changes(&asked_before, &endings)?;
        self.file_notices()?;
        self.count_versions();
        let Self {
            mut tx,
            now,
            dossier,
            ..
        } = self;
        let id = dossier.id();
        for (seq, link) in &self.links {
            tx.append_link(id, *seq, link, now)?;
        }
        for event in &self.events {
            tx.add_event(id, event, now)?;
        }
        for ending in &endings {
            tx.fix_report(id, ending, now)?;
        }
        for (seat, before) in dossier.seats.iter().zip(&self.seats_before) {
            if seat != before {
                tx.update_seat(id, before, seat)?;
            }
        }
        tx.update_game(&dossier.record)?;
        Ok((tx, dossier))
    }

    fn file_notices(&mut self) -> Result<()> {
        for mut filed in take(&mut self.notices) {
            filed.due = self.timer.deadline();
            self.tx.add_notice(&filed)?;
            self.send_to_forum(&filed)?;
            filed.queue_mail(&mut self.tx)?;
        }
        Ok(())
    }

    fn count_versions(&mut self) {
        if self.noticed_by_all {
            self.record.version += 1;
            self.record.updated_at = self.now;
        } else {
            for seat in self.noticed_by.iter() {
                self.seats[seat.index()].version += 1;
            }
        }
    }
}

impl Deref for Docket {
    type Target = Dossier;

    fn deref(&self) -> &Dossier {
        &self.dossier
    }
}

impl DerefMut for Docket {
    fn deref_mut(&mut self) -> &mut Dossier {
        &mut self.dossier
    }
}
