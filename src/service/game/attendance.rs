//! Counting who answers for each seat, and turning that into records and results.

use std::mem::take;

use super::loaded::{LoadedGame, step_of};
use crate::engine::{Author, Entry, Seat, Seats};
use crate::store::{PlayerId, Record, SeatResult};

/// An entry that may answer what its seat owes.
pub struct PossibleAnswer {
    seat: Seat,
    by: Author,
    /// The report and the step.
    step: (u32, u32),
    meets_deadline: bool,
}

impl PossibleAnswer {
    /// `loaded` is the game before the entry.
    pub fn of(loaded: &LoadedGame, entry: &Entry) -> Option<Self> {
        let &Entry::Orders { seat, by, .. } = entry else {
            return None;
        };
        let (step, timer) = (step_of(loaded.game.as_deref()?), &loaded.timer);
        loaded.pending().contains(seat).then_some(Self {
            seat,
            by,
            step: (step.report, step.number),
            meets_deadline: by == Author::Player && timer.deadline().is_some() && !timer.extended,
        })
    }

    /// `loaded` is the game after it. A step counts once, however often its answer is taken back.
    pub fn count(self, loaded: &mut LoadedGame) {
        let step = loaded
            .game
            .as_deref()
            .map(step_of)
            .map(|it| (it.report, it.number));
        let still_owes = step == Some(self.step) && loaded.pending().contains(self.seat);
        let counts = loaded.record.attendance.of(self.seat);
        if still_owes || self.step <= counts.last {
            return;
        }
        counts.last = self.step;
        counts.kept += u32::from(self.meets_deadline);
        match self.by {
            Author::Player | Author::Standing => counts.answers += 1,
            Author::Bot => counts.by_bots += 1,
            Author::Default => {}
        }
    }
}

/// Ends the present player's time in a seat, and gives the deadlines that go on their record.
/// Those of a game with no other person in it do not.
pub fn close_account(loaded: &mut LoadedGame, seat: Seat) -> Option<(PlayerId, Record)> {
    let (player, missed) = (
        loaded.seats[seat.index()].player?,
        loaded.seats[seat.index()].missed,
    );
    let counts = loaded.record.attendance.of(seat);
    let (answers, kept) = (take(&mut counts.answers), take(&mut counts.kept));
    let former = &mut loaded.record.attendance.former;
    former.push((seat, player, answers));
    let present = loaded.seats.iter().filter_map(|it| it.player);
    let mut everyone = present.chain(former.iter().map(|(_, player, _)| *player));
    let record = Record {
        kept,
        missed,
        ..Record::default()
    };
    everyone
        .any(|other| other != player)
        .then_some((player, record))
}

/// A result for each seat that people played more than bots did. Every account must be closed.
pub fn results(loaded: &mut LoadedGame, winners: Seats) -> Vec<SeatResult> {
    let owners =
        Vec::from_iter((0..loaded.seats.len() as u8).map(|seat| owner(loaded, Seat(seat))));
    let is_first = |(index, owner): (usize, &Option<PlayerId>)| {
        owner.is_some() && !owners[..index].contains(owner)
    };
    let edition = loaded.rules.edition();
    // A table's winners are whoever its moderator names.
    let rated = edition.is_none() && owners.iter().enumerate().all(is_first);
    let played = edition.map_or(loaded.rules.about().name, |it| &it.title);
    let seats = loaded.rules.seats().iter().zip(&owners);
    let results = seats.filter_map(|(info, owner)| {
        Some(SeatResult {
            player: (*owner)?,
            played: played.to_owned(),
            power: info.name.clone(),
            won: winners.contains(info.seat),
            winners: winners.len() as u32,
            rated,
        })
    });
    results.collect()
}

/// Whoever answered most for a seat, or of equals the latest.
pub fn owner(loaded: &mut LoadedGame, seat: Seat) -> Option<PlayerId> {
    let attendance = &mut loaded.record.attendance;
    let by_bots = attendance.of(seat).by_bots;
    let spells = attendance.former.iter().filter(|(held, ..)| *held == seat);
    let answers_of = |player| -> u32 {
        let own = spells.clone().filter(|(_, other, _)| *other == player);
        own.map(|(.., answers)| answers).sum()
    };
    let by_people: u32 = spells.clone().map(|(.., answers)| answers).sum();
    let players = spells.clone().map(|(_, player, _)| *player);
    players
        .max_by_key(|&player| answers_of(player))
        .filter(|_| by_people >= by_bots)
}
