//! Carries out an order. Each file is one section of the rules.

mod actions;
mod decks;
mod ending;
mod sealed;
mod secrets;
mod sequence;
mod stage;
mod trackers;
mod vote;

use std::ops::RangeInclusive;

pub use actions::{admit, rehearse};
pub use sealed::MAX_ROUNDS;

use super::RefereedTable;
use super::news::News;
use super::order::{HostOrder, Order};
use super::pack::Pack;
use super::section;
use super::state::State;
use crate::engine::{Context, Refusal, Seat};

pub struct Referee<'a, 'c> {
    pub pack: &'a Pack,
    pub turns: &'a RangeInclusive<u32>,
    pub state: &'a mut State,
    pub cx: &'a mut Context<'c, RefereedTable>,
}

impl Referee<'_, '_> {
    pub fn carry_out(&mut self, seat: Seat, order: Order) -> Result<(), Refusal> {
        match order {
            Order::Vote(options) => self.vote(seat, options),
            Order::Roll(throw) => self.roll(seat, &throw),
            Order::Show(number) => self.show(seat, number),
            Order::Seal(seats, topic) => self.open_round(seat, seats, topic),
            Order::File(round, lines) => self.file(seat, round, lines),
            Order::End => self.move_to_end(seat),
            Order::Continue => self.play_on(seat),
            _ if self.state.open.phase.is_none() => Err(before_play()),
            Order::Done => self.finish_phase(seat),
            Order::Undone => self.resume_phase(seat),
            Order::Do(action, arguments) => self.act(seat, action, arguments),
            Order::Edit(edit) => self.edit(Some(seat), edit),
            Order::Draw { deck, cards } => self.draw(seat, deck, cards),
            Order::Play(card) => self.lay_down(seat, &card, true),
            Order::Discard(card) => self.lay_down(seat, &card, false),
            Order::Pass(card, to) => self.pass(seat, &card, to),
        }
    }

    pub fn preside(&mut self, order: HostOrder) -> Result<(), Refusal> {
        match order {
            HostOrder::Close(round) => self.close_by_host(round),
            HostOrder::End(winners) => {
                self.cx.announce(News::EndedByHost);
                self.close_table(winners);
                Ok(())
            }
            _ if self.state.open.phase.is_none() => Err(before_play()),
            HostOrder::Next => {
                self.cut_phase_short();
                Ok(())
            }
            HostOrder::Shuffle(deck) => self.reshuffle(deck),
            HostOrder::Edit(edit) => self.edit(None, edit),
        }
    }

    /// A new player is bound by nothing that the last one had only said.
    pub fn vacate(&mut self, seat: Seat) {
        let open = &mut self.state.open;
        self.state.private[seat.index()].filed.clear();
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
    pub fn reopen(&mut self) {
        for round in &mut self.state.open.rounds {
            round.unfiled = round.seats;
        }
        for deck in 0..self.pack.decks.len() {
            if !self.state.piles[deck].is_empty() {
                self.shuffle(deck);
            }
        }
    }

    /// Goes on, if nobody is left to wait for.
    fn settle(&mut self) {
        let open = &self.state.open;
        if open.busy.is_empty() && open.rounds.is_empty() {
            match open.phase {
                None => self.count_votes(),
                Some(phase) => self.leave_phase(phase),
            }
        }
    }

    fn ask_anew(&mut self) {
        self.state.open.question += 1;
    }
}

fn before_play() -> Refusal {
    let refusal = Refusal::new("Play begins when the options are settled").rule(section::OPTIONS);
    refusal.hint("Until then you can vote, roll dice and seal orders.")
}
