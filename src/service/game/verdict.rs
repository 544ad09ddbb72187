//! What the end of a game does for its people: their names are told, and their results kept.

use std::mem::take;

use super::attendance::{close_account, owner, results};
use super::loaded::LoadedGame;
use super::mentions::naming;
use super::update::Update;
use crate::engine::{Audience, Event, Seat, Seats, Tone};
use crate::prose;
use crate::store::{Record, Status};

pub fn conclude(update: &mut Update, before: &LoadedGame) {
    let has_ended =
        update.loaded.record.status == Status::Finished && before.record.status != Status::Finished;
    let Some(game) = update
        .loaded
        .game
        .as_deref()
        .filter(|_| has_ended && !before.is_sandbox())
    else {
        return;
    };
    let (report, winners) = (game.report(), game.progress().winners.unwrap_or_default());
    for seat in (0..before.seats.len() as u8).map(Seat) {
        update
            .changes
            .records
            .extend(close_account(&mut update.loaded, seat));
        name_player(update, seat, report, winners);
    }
    if !update.loaded.timer.abandoned {
        update.changes.results = results(&mut update.loaded, winners);
        let finished = Record {
            finished: 1,
            ..Record::default()
        };
        let finishers = update
            .changes
            .results
            .iter()
            .map(|it| (it.player, finished));
        update.changes.records.extend(finishers);
    }
}

/// The last report names each winner, all whose names were hidden, and all whose result is not theirs.
fn name_player(update: &mut Update, seat: Seat, report: u32, winners: Seats) {
    let owner = owner(&mut update.loaded, seat);
    let record = &mut update.loaded.seats[seat.index()];
    let was_hidden = !record.hidden_name.is_empty();
    if was_hidden {
        record.name = take(&mut record.hidden_name);
    }
    let (player, name, won) = (record.player, record.name.clone(), winners.contains(seat));
    let Some(player) = player
        .filter(|it| was_hidden || won || (owner != Some(*it) && !update.loaded.timer.abandoned))
    else {
        return;
    };
    let verb = if won { " wins as " } else { " played " };
    let end = match owner {
        _ if owner == Some(player) || update.loaded.timer.abandoned => ".",
        Some(_) => {
            ". An earlier player gave most of its answers, and has the result on their record."
        }
        None => ". A bot gave most of its answers, so the result is on nobody’s record.",
    };
    let rest = prose![verb, update.loaded.mention(seat), end];
    let prose = naming(update, player, ("", &name, rest));
    update.changes.events.push(Event {
        report,
        audience: Audience::Public,
        tone: Tone::Aside,
        prose,
    });
}
