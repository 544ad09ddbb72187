//! Unrest (rule 2.8).

use super::News;
use crate::games::westphalia::error::OrderError;
use crate::games::westphalia::news::common::Common;
use crate::games::westphalia::referee::Referee;
use crate::games::westphalia::{Power, Powers, Sealed, Step, UnrestCard};

impl Referee<'_, '_> {
    pub fn unrest(&mut self) {
        self.announce(Common::Heading("Unrest"));
        self.ask(Step::Unrest {
            sweden: None,
            france: None,
        });
        self.skip_impossible_unrest();
    }

    /// Nobody is asked if 0 is the only answer.
    pub fn skip_impossible_unrest(&mut self) {
        if self.now().most_unrest() == 0 {
            self.announce(News::NoUnrest);
            self.closing_pause();
        }
    }

    pub fn name_unrest(&mut self, power: Power, count: u32) -> Result<(), OrderError> {
        let most = self.now().most_unrest();
        if count > most {
            return Err(OrderError::Unrest { count, most });
        }
        self.record_unrest(power, Some(count));
        self.settle();
        Ok(())
    }

    pub fn record_unrest(&mut self, power: Power, count: Option<u32>) {
        if let Step::Unrest { sweden, france } = &mut self.europe.step {
            *(if power == Power::Sweden {
                sweden
            } else {
                france
            }) = count;
            let answered = self.europe.answered;
            self.europe.answered = if count.is_some() {
                answered.with(power)
            } else {
                answered.without(power)
            };
        }
    }

    pub fn settle_unrest(&mut self, sweden: u32, france: u32) {
        self.announce(News::UnrestNamed { sweden, france });
        flip(self, if sweden == france { sweden } else { 0 });
    }

    pub fn settle_agitation(&mut self, card: UnrestCard, more: u32) {
        let willing = self.unseal(Sealed::Pay);
        if let Some(payer) = self.europe.earliest(willing) {
            pay_for(self, card, payer, willing.len() > 1);
            flip(self, more);
        } else {
            self.announce(News::UnrestPassed(self.now().asked()));
            self.ask(Step::Suppression { card, more });
        }
    }

    pub fn suppress(&mut self, card: UnrestCard, more: u32, pays: bool) {
        if pays {
            pay_for(self, card, Power::Austria, false);
        } else {
            self.announce(News::UnrestPassed(Powers::one(Power::Austria)));
        }
        flip(self, more);
    }
}

/// Flips the next of `count` cards.
fn flip(referee: &mut Referee, count: u32) {
    if count == 0 {
        return referee.closing_pause();
    }
    if referee.now().most_unrest() == 0 {
        referee.announce(News::UnrestSpent);
        return referee.closing_pause();
    }
    let card = referee.secrets.decks.unrest.remove(0);
    let units = referee.scenario.figures.diplomacy.unrest_units;
    referee.cx.reveal();
    referee.europe.unrest_left -= 1;
    referee.europe.units[Power::Sweden] -= units;
    referee.europe.units[Power::France] -= units;
    referee.announce(News::UnrestFlipped { card, units });
    referee.ask(Step::Agitation {
        card,
        more: count - 1,
    });
}

/// Austria's payment lowers the track, and anyone else's raises it.
fn pay_for(referee: &mut Referee, card: UnrestCard, power: Power, both: bool) {
    let step = referee.scenario.figures.diplomacy.unrest_step as i32;
    let shift = referee.force(
        card.track,
        if power == Power::Austria { -step } else { step },
    );
    let debt = referee.borrow(power, card.debt);
    referee.announce(News::UnrestPaid {
        power,
        both,
        added: card.debt,
        debt,
        shift,
    });
}
