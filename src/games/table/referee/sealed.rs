//! Section 8: sealed orders.

use super::{Referee, counters};
use crate::engine::{Audience, Seat, Seats};
use crate::games::table::error::OrderError;
use crate::games::table::news::News;
use crate::games::table::state::{Round, State};

/// The most rounds that can be open at once.
pub const MAX_ROUNDS: usize = 8;

pub(super) fn open_round(
    referee: &mut Referee,
    by: Seat,
    seats: Seats,
    topic: Option<String>,
) -> Result<(), OrderError> {
    if seats.is_empty() {
        return Err(OrderError::RoundWithoutSeats);
    }
    let open = &mut referee.state.open;
    if open.rounds.len() >= MAX_ROUNDS {
        return Err(OrderError::TooManyRounds { most: MAX_ROUNDS });
    }
    open.rounds_opened += 1;
    let round = Round {
        number: open.rounds_opened,
        topic,
        seats,
        unfiled: seats,
    };
    open.rounds.push(round.clone());
    referee.cx.announce(News::RoundOpened(by, round));
    referee.cx.bind();
    referee.ask_anew();
    Ok(())
}

/// Others learn of a seat's first filing, and nothing of a rewriting.
pub(super) fn file(
    referee: &mut Referee,
    seat: Seat,
    number: Option<u32>,
    lines: Vec<String>,
) -> Result<(), OrderError> {
    let place = round_of(referee.state, seat, number)?;
    let number = referee.state.open.rounds[place].number;
    // What was filed before a restore is the default, even if its moves would now lapse.
    if referee.state.private[seat.index()].filed.get(&number) != Some(&lines) {
        counters::rehearse_sealed(referee.pack, referee.state, seat, &lines)?;
    }
    let round = &mut referee.state.open.rounds[place];
    referee.state.private[seat.index()]
        .filed
        .insert(number, lines);
    if !round.unfiled.contains(seat) {
        referee.cx.tell(Audience::seat(seat), News::Rewrote(number));
        return Ok(());
    }
    round.unfiled = round.unfiled.without(seat);
    referee.cx.announce(News::Filed(seat, number));
    if round.unfiled.is_empty() {
        close_round(referee, place);
    }
    Ok(())
}

fn round_of(state: &State, seat: Seat, number: Option<u32>) -> Result<usize, OrderError> {
    let rounds = state.open.rounds.iter().enumerate();
    let meant =
        |round: &Round| round.seats.contains(seat) && number.is_none_or(|it| it == round.number);
    match &rounds.filter(|(_, round)| meant(round)).collect::<Vec<_>>()[..] {
        [(place, _)] => Ok(*place),
        [] => Err(OrderError::NotInRound(number)),
        several => {
            let numbers = several.iter().map(|(_, round)| round.number);
            Err(OrderError::SeveralRounds(numbers.collect()))
        }
    }
}

pub(super) fn close_by_host(referee: &mut Referee, number: u32) -> Result<(), OrderError> {
    let place = referee
        .state
        .open
        .rounds
        .iter()
        .position(|round| round.number == number);
    let place = place.ok_or(OrderError::RoundNotOpen(number))?;
    referee.cx.announce(News::RoundCutShort(number));
    close_round(referee, place);
    Ok(())
}

pub(super) fn close_all_rounds(referee: &mut Referee) {
    while !referee.state.open.rounds.is_empty() {
        close_round(referee, 0);
    }
}

/// All of a round's orders appear together.
fn close_round(referee: &mut Referee, place: usize) {
    let round = referee.state.open.rounds.remove(place);
    referee.cx.reveal();
    referee.cx.announce(News::RoundRevealed(round.clone()));
    for seat in round.seats.iter() {
        let lines = referee.state.private[seat.index()]
            .filed
            .remove(&round.number);
        let lines = lines.unwrap_or_default();
        referee.cx.announce(News::OrdersOf {
            seat,
            any: !lines.is_empty(),
        });
        for line in lines {
            counters::open_line(referee, seat, line);
        }
    }
    if referee.state.open.rounds.is_empty() {
        referee.ask_anew();
    }
}
