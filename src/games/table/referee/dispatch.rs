//! Hands an order to its section of the rules, and then plays on.

use super::vote::{count_votes, vote};
use super::{Referee, actions, decks, ending, sealed, secrets, sequence, trackers};
use crate::engine::{Refusal, Seat};
use crate::games::table::news::News;
use crate::games::table::order::{HostOrder, Order};
use crate::games::table::section;

pub fn carry_out(referee: &mut Referee, seat: Seat, order: Order) -> Result<(), Refusal> {
    match order {
        Order::Vote(options) => vote(referee, seat, options),
        Order::Roll(throw) => actions::roll(referee, seat, &throw),
        Order::Show(number) => secrets::show(referee, seat, number),
        Order::Seal(seats, topic) => sealed::open_round(referee, seat, seats, topic),
        Order::File(round, lines) => sealed::file(referee, seat, round, lines),
        Order::End => ending::move_to_end(referee, seat),
        Order::Continue => ending::play_on(referee, seat),
        _ if referee.state.open.phase.is_none() => Err(before_play()),
        Order::Done => sequence::finish_phase(referee, seat),
        Order::Undone => sequence::resume_phase(referee, seat),
        Order::Do(action, arguments) => actions::act(referee, seat, action, arguments),
        Order::Edit(edit) => trackers::edit(referee, Some(seat), edit),
        Order::Draw { deck, cards } => decks::draw(referee, seat, deck, cards),
        Order::Play(card) => decks::lay_down(referee, seat, &card, true),
        Order::Discard(card) => decks::lay_down(referee, seat, &card, false),
        Order::Pass(card, to) => decks::pass(referee, seat, &card, to),
    }?;
    settle(referee);
    Ok(())
}

pub fn preside(referee: &mut Referee, order: HostOrder) -> Result<(), Refusal> {
    match order {
        HostOrder::Close(round) => sealed::close_by_host(referee, round),
        HostOrder::End(winners) => {
            referee.cx.announce(News::EndedByHost);
            ending::close_table(referee, winners);
            Ok(())
        }
        _ if referee.state.open.phase.is_none() => Err(before_play()),
        HostOrder::Next => {
            sequence::cut_phase_short(referee);
            Ok(())
        }
        HostOrder::Shuffle(deck) => decks::reshuffle(referee, deck),
        HostOrder::Edit(edit) => trackers::edit(referee, None, edit),
    }?;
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

fn before_play() -> Refusal {
    let refusal = Refusal::new("Play begins when the options are settled").rule(section::OPTIONS);
    refusal.hint("Until then you can vote, roll dice and seal orders.")
}
