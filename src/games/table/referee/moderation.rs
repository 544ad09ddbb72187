//! The referee's part in a moderator's acts.

use super::{Referee, decks};
use crate::engine::Seat;
use crate::games::table::state::State;

/// A new player is bound by nothing that the last one had only said.
pub fn vacate(state: &mut State, seat: Seat) {
    let open = &mut state.open;
    state.private[seat.index()].filed.clear();
    for round in open
        .rounds
        .iter_mut()
        .filter(|round| round.seats.contains(seat))
    {
        round.unfiled = round.unfiled.with(seat);
    }
    open.ending = open.ending.without(seat);
    if open.phase.is_none() {
        (open.ballots[seat.index()], open.busy) = (None, open.busy.with(seat));
    }
}

/// After a restore, what a seat has filed stands as its default.
pub fn reopen(referee: &mut Referee) {
    for round in &mut referee.state.open.rounds {
        round.unfiled = round.seats;
    }
    for deck in 0..referee.pack.decks.len() {
        if !referee.state.piles[deck].is_empty() {
            decks::shuffle(referee, deck);
        }
    }
}
