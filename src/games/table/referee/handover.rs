//! Rule 3.7: handing play to another seat in the middle of a phase.

use super::Referee;
use crate::engine::{Seat, Seats};
use crate::games::table::error::OrderError;
use crate::games::table::news::News;
use crate::games::table::state::{Handover, State};

/// So many exchanges in one phase each bring a new deadline. Past that they buy no time.
const MAX_DEADLINES: u32 = 40;

/// Handing play to a seat that waits for this one gives it back.
pub(super) fn hand_over(
    referee: &mut Referee,
    from: Seat,
    to: Option<Seat>,
    why: Option<String>,
) -> Result<(), OrderError> {
    let other = (referee.pack.seats.len() == 2).then(|| Seat(1 - from.0));
    let to = to.or(other).ok_or(OrderError::OverToWhom)?;
    let state = &mut *referee.state;
    if from == to {
        return Err(OrderError::OverToSelf);
    }
    if !state.in_play().contains(from) {
        return Err(OrderError::NotAwaited);
    }
    if state.chain_from(to).any(|seat| seat == from) {
        take_back_play(state, Seats::one(to));
    }
    if state.in_play().contains(from) {
        state.open.handovers.push(Handover {
            from,
            to,
            why: why.clone(),
        });
    }
    exchanged(
        referee,
        News::Over {
            from,
            to: Seats::one(to),
            why,
        },
    );
    Ok(())
}

/// Gives play back to all who handed it to `seat`, and says whether any had.
pub(super) fn hand_back(referee: &mut Referee, seat: Seat) -> bool {
    let to: Seats = referee.state.handovers_to(seat).map(|it| it.from).collect();
    if !to.is_empty() {
        take_back_play(referee.state, to);
        exchanged(
            referee,
            News::Over {
                from: seat,
                to,
                why: None,
            },
        );
    }
    !to.is_empty()
}

/// Whoever had play only through these seats no longer has it to hand on.
fn take_back_play(state: &mut State, seats: Seats) {
    state.open.handovers.retain(|it| !seats.contains(it.from));
    let involved: Seats = state
        .open
        .busy
        .iter()
        .flat_map(|seat| state.chain_from(seat))
        .collect();
    state.open.handovers.retain(|it| involved.contains(it.from));
}

fn exchanged(referee: &mut Referee, news: News) {
    let exchanges = &mut referee.state.open.exchanges;
    *exchanges = MAX_DEADLINES.min(*exchanges + 1);
    referee.cx.announce(news);
    referee.cx.bind();
    referee.ask_anew();
}
