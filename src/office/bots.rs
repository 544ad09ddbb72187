//! Standing orders and bots take their turns within the write that gives them something to do.

use super::docket::Docket;
use super::{Error, PauseCause, Result, Status};
use crate::engine::{Chance, Entry, Hand, Seat, standing};
use crate::prose;

/// A game of bots alone takes far fewer orders than this.
const MAX_ORDERS: usize = 20_000;
/// What bots that only pass may do in one write, in characters read and written.
const MAX_WORK: usize = 1_000_000;

impl Docket {
    /// Bots cannot play an edition, whose board is elsewhere. Alone, they would pass for ever.
    pub(super) fn confirm_room_for_a_person(&self) -> Result<()> {
        if self.rules.edition().is_some() && self.seats.iter().all(|seat| seat.bot.is_some()) {
            return Err(Error::refused(
                "A bot only passes in this game, so at least one seat must be left for a person",
            ));
        }
        Ok(())
    }

    pub(super) fn let_bots_play(&mut self) -> Result<()> {
        let Ok(game) = self.under_way() else {
            return Ok(());
        };
        let mut chance = game.seed().stream(&format!("bots/{}", self.record.entries));
        let (work_before, mut stop_at) = (self.work, None);
        let cause = self.timer.pause.map(|pause| pause.cause);
        if cause == Some(PauseCause::Unattended) && self.unattended_turn().is_none() {
            self.resume();
            self.proclaim(prose!["A person is awaited, so the game is resumed."]);
        }
        for _ in 0..MAX_ORDERS {
            if !self.is_full() {
                standing::answer_all(self);
            }
            if self.record.status != Status::Playing || self.is_full() {
                break;
            }
            if let Some((turn, phase)) = self.unattended_turn() {
                let turn_passed = (turn, phase) >= *stop_at.get_or_insert((turn + 1, phase));
                if turn_passed || self.work - work_before > MAX_WORK {
                    self.pause(PauseCause::Unattended);
                    self.proclaim(prose![
                        "Bots have played on with no person awaited, so the game pauses itself. \
                         The moderator can hand a seat to a person, or resume it for another turn."
                    ]);
                    break;
                }
            }
            if !self.one_bot_acts(&mut chance)? {
                break;
            }
        }
        Ok(())
    }

    /// Where the game stands, if it waits only for bots that only pass.
    fn unattended_turn(&self) -> Option<(u32, usize)> {
        let progress = self.under_way().ok()?.progress();
        let is_bot = |seat: Seat| self.seats[seat.index()].bot.is_some();
        progress
            .turn
            .filter(|_| progress.awaiting.iter().all(is_bot))
    }

    fn one_bot_acts(&mut self, chance: &mut Chance) -> Result<bool> {
        let bots: Vec<_> = self
            .seats
            .iter()
            .filter_map(|seat| Some((seat.seat, seat.bot?)))
            .collect();
        for (seat, style) in bots {
            let view = self.in_play()?.view(Some(seat));
            let text = style.orders(view.as_ref(), seat, self.rules.seats(), chance);
            if text.is_some_and(|text| self.bot_orders(seat, text)) {
                return Ok(true);
            }
            // A fault in a bot must not stall the game, nor undo a person's order.
            if self.in_play()?.progress().awaiting.contains(seat) {
                self.give_default(seat)?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn bot_orders(&mut self, seat: Seat, text: String) -> bool {
        let by = Hand::Bot;
        let taken = self.enter(Entry::Orders { seat, by, text }).is_ok();
        if !taken {
            tracing::warn!(game = %self.id(), "a bot's order was refused");
        }
        taken
    }
}
