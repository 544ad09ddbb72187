//! Section 9: the end, when every secret opens.

use std::sync::Arc;

use super::{Referee, counters, sealed, secrets};
use crate::engine::{Seat, Seats};
use crate::games::table::error::OrderError;
use crate::games::table::news::News;

pub(super) fn move_to_end(referee: &mut Referee, seat: Seat) -> Result<(), OrderError> {
    let ending = &mut referee.state.open.ending;
    if ending.contains(seat) {
        return Err(OrderError::AlreadyEnding);
    }
    *ending = ending.with(seat);
    referee.cx.announce(News::WouldEnd(seat));
    if *ending == referee.pack.everyone() {
        referee.cx.announce(News::EndedByAgreement);
        close_table(referee, Seats::NONE);
    }
    Ok(())
}

/// Any seat can turn down a proposal to end. With none before the table, this does nothing.
pub(super) fn play_on(referee: &mut Referee, seat: Seat) -> Result<(), OrderError> {
    if !std::mem::take(&mut referee.state.open.ending).is_empty() {
        referee.cx.announce(News::PlaysOn(seat));
    }
    Ok(())
}

pub(super) fn run_out_of_turns(referee: &mut Referee) {
    referee.cx.announce(News::EndedByTime);
    close_table(referee, Seats::NONE);
}

pub fn close_table(referee: &mut Referee, winners: Seats) {
    if !winners.is_empty() {
        referee.cx.announce(News::Won(winners));
    }
    sealed::close_all_rounds(referee);
    let private = &referee.state.private;
    if private
        .iter()
        .any(|it| !it.hand.is_empty() || !it.secrets.is_empty() || !it.face_down.is_empty())
    {
        referee.cx.announce(News::SecretsOpened);
    }
    for seat in referee.pack.everyone().iter() {
        counters::turn_all_up(referee, seat);
        let private = &mut referee.state.private[seat.index()];
        if !private.hand.is_empty() {
            referee.cx.announce(News::Held(seat, private.hand.clone()));
        }
        for secret in Arc::unwrap_or_clone(std::mem::take(&mut private.secrets)) {
            secrets::lay_open(referee, seat, secret);
        }
    }
    referee.cx.reveal();
    let open = &mut referee.state.open;
    (open.winners, open.busy, open.ending) = (Some(winners), Seats::NONE, Seats::NONE);
    open.handovers.clear();
    referee.ask_anew();
}
