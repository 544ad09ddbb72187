//! What seats do unseen. Each secret has a number, by which its seat can show it.

use std::sync::Arc;

use super::Referee;
use crate::engine::{Audience, Seat};
use crate::games::table::error::OrderError;
use crate::games::table::news::News;
use crate::games::table::state::{Secret, Slot, State};
use crate::games::table::work;

/// A seat's older secrets can no longer be shown, but the finished game's export has them all.
const MAX_KEPT: usize = 500;

/// The number that the seat's next secret will have. Everyone is told of each, so it is public.
pub(super) fn next_secret(state: &State, seat: Seat) -> u32 {
    state.private[seat.index()].secrets_made + 1
}

/// Tells a seat alone, and keeps the words for the end.
pub(super) fn confide(referee: &mut Referee, seat: Seat, news: Vec<News>) {
    let secret = Secret {
        number: next_secret(referee.state, seat),
        turn: referee.state.open.turn,
        lines: news
            .iter()
            .map(|news| news.narrate(referee.pack).1)
            .collect(),
    };
    let private = &mut referee.state.private[seat.index()];
    private.secrets_made = secret.number;
    let kept = Arc::make_mut(&mut private.secrets);
    if kept.len() >= MAX_KEPT {
        kept.remove(0);
    }
    kept.push(secret);
    if referee.cx.in_force(work::BOUNDED) {
        let mut bytes = 0;
        let too_old = kept.iter().rposition(|secret| {
            bytes += secret.bytes();
            bytes > work::MAX_SECRET_BYTES
        });
        kept.drain(..too_old.map_or(0, |place| (place + 1).min(kept.len() - 1)));
    }
    for news in news {
        referee.cx.tell(Audience::seat(seat), news);
    }
}

pub(super) fn change_in_secret(referee: &mut Referee, slot: &Slot, news: News) {
    if let Some(seat) = slot.seat {
        let number = next_secret(referee.state, seat);
        referee.cx.announce(News::ChangedInSecret { seat, number });
        confide(referee, seat, vec![news]);
    }
}

pub(super) fn show(referee: &mut Referee, seat: Seat, number: u32) -> Result<(), OrderError> {
    let kept = Arc::make_mut(&mut referee.state.private[seat.index()].secrets);
    let Some(place) = kept.iter().position(|secret| secret.number == number) else {
        return Err(OrderError::NoSuchSecret(number));
    };
    let secret = kept.remove(place);
    referee.cx.bind();
    lay_open(referee, seat, secret);
    Ok(())
}

pub(super) fn lay_open(
    referee: &mut Referee,
    seat: Seat,
    Secret {
        number,
        turn,
        lines,
    }: Secret,
) {
    referee.cx.announce(News::Shown { seat, number, turn });
    for prose in lines {
        referee.cx.announce(News::Retold(prose));
    }
}
