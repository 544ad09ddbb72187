//! Standing orders and bots take their turns within the write that gives them something to do.

use super::docket::Docket;
use super::{Error, Result, Status};
use crate::engine::{Chance, Entry, Hand, Seat, standing};

/// A game of bots alone takes far fewer orders than this.
const MAX_ORDERS: usize = 20_000;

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
        let mut chance = self.seed().stream(&format!("bots/{}", self.record.entries));
        for _ in 0..MAX_ORDERS {
            if !self.is_full() {
                standing::answer_all(self);
            }
            if self.record.status != Status::Playing
                || self.is_full()
                || !self.one_bot_acts(&mut chance)?
            {
                break;
            }
        }
        Ok(())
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
