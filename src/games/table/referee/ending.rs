//! Section 9: the end, when every secret opens.

use std::sync::Arc;

use super::Referee;
use crate::engine::{Refusal, Seat, Seats};
use crate::games::table::news::News;
use crate::games::table::section;

impl Referee<'_, '_> {
    pub(super) fn move_to_end(&mut self, seat: Seat) -> Result<(), Refusal> {
        let ending = &mut self.state.open.ending;
        if ending.contains(seat) {
            let reason = "You have already agreed to end the game";
            return Err(Refusal::new(reason).rule(section::END));
        }
        *ending = ending.with(seat);
        self.cx.announce(News::WouldEnd(seat));
        if *ending == self.pack.everyone() {
            self.cx.announce(News::EndedByAgreement);
            self.close_table(Seats::NONE);
        }
        Ok(())
    }

    /// Any seat can turn down a proposal to end. With none before the table, this does nothing.
    pub(super) fn play_on(&mut self, seat: Seat) -> Result<(), Refusal> {
        if !std::mem::take(&mut self.state.open.ending).is_empty() {
            self.cx.announce(News::PlaysOn(seat));
        }
        Ok(())
    }

    pub(super) fn run_out_of_turns(&mut self) {
        self.cx.announce(News::EndedByTime);
        self.close_table(Seats::NONE);
    }

    pub fn close_table(&mut self, winners: Seats) {
        if !winners.is_empty() {
            self.cx.announce(News::Won(winners));
        }
        self.close_all_rounds();
        let private = &self.state.private;
        if private
            .iter()
            .any(|it| !it.hand.is_empty() || !it.secrets.is_empty())
        {
            self.cx.announce(News::SecretsOpened);
        }
        for seat in self.pack.everyone().iter() {
            let private = &mut self.state.private[seat.index()];
            if !private.hand.is_empty() {
                self.cx.announce(News::Held(seat, private.hand.clone()));
            }
            for secret in Arc::unwrap_or_clone(std::mem::take(&mut private.secrets)) {
                self.lay_open(seat, secret);
            }
        }
        self.cx.reveal();
        let open = &mut self.state.open;
        (open.winners, open.busy, open.ending) = (Some(winners), Seats::NONE, Seats::NONE);
        self.ask_anew();
    }
}
