//! Hands an order to its section of the rules, and then plays on.

use super::vote::{count_votes, vote};
use super::{
    Referee, actions, counters, decks, ending, handover, sealed, secrets, sequence, trackers,
};
use crate::engine::Seat;
use crate::games::table::error::OrderError;
use crate::games::table::news::News;
use crate::games::table::order::{HostOrder, Order};

pub fn carry_out(referee: &mut Referee, seat: Seat, order: Order) -> Result<(), OrderError> {
    match order {
        Order::Vote(options) => vote(referee, seat, options)?,
        Order::Roll(throw) => actions::roll(referee, seat, &throw)?,
        Order::Show(number) => secrets::show(referee, seat, number)?,
        Order::Seal(seats, topic) => sealed::open_round(referee, seat, seats, topic)?,
        Order::File(round, lines) => sealed::file(referee, seat, round, lines)?,
        Order::End => ending::move_to_end(referee, seat)?,
        Order::Continue => ending::play_on(referee, seat)?,
        _ if referee.state.open.phase.is_none() => return Err(OrderError::BeforePlay),
        Order::Done => sequence::finish_phase(referee, seat)?,
        Order::Undone => sequence::resume_phase(referee, seat)?,
        Order::Do(action, arguments) => actions::act(referee, seat, action, arguments)?,
        Order::Volley(volley) => actions::fire(referee, seat, volley)?,
        Order::Over(to, why) => handover::hand_over(referee, seat, to, why)?,
        Order::Move(_) if referee.state.moves_are_sealed(referee.pack, seat) => {
            return Err(OrderError::MovesAreSealed);
        }
        Order::Move(order) => counters::make(referee, seat, &order)?,
        Order::Edit(edit) => trackers::edit(referee, Some(seat), edit)?,
        Order::Draw { deck, cards } => decks::draw(referee, seat, deck, cards)?,
        Order::Play(card) => decks::lay_down(referee, seat, &card, true)?,
        Order::Discard(card) => decks::lay_down(referee, seat, &card, false)?,
        Order::Pass(card, to) => decks::pass(referee, seat, &card, to)?,
    }
    settle(referee);
    Ok(())
}

pub fn carry_out_for_host(referee: &mut Referee, order: HostOrder) -> Result<(), OrderError> {
    match order {
        HostOrder::Close(round) => sealed::close_by_host(referee, round)?,
        HostOrder::End(winners) => {
            referee.cx.announce(News::EndedByHost);
            ending::close_table(referee, winners);
        }
        _ if referee.state.open.phase.is_none() => return Err(OrderError::BeforePlay),
        HostOrder::Next => {
            sequence::cut_phase_short(referee);
        }
        HostOrder::Shuffle(deck) => decks::reshuffle(referee, deck)?,
        HostOrder::Edit(edit) => trackers::edit(referee, None, edit)?,
    }
    settle(referee);
    Ok(())
}

/// Goes on, if nobody is left to wait for.
fn settle(referee: &mut Referee) {
    let open = &referee.state.open;
    if open.winners.is_none() && open.busy.is_empty() && open.rounds.is_empty() {
        match open.phase {
            None => count_votes(referee),
            Some(phase) => sequence::leave_phase(referee, phase),
        }
    }
}
