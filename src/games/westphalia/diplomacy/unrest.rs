//! Unrest (rule 2.8).

use super::{DiplomacyError, News};
use crate::games::westphalia::news::common::Common;
use crate::games::westphalia::referee::Referee;
use crate::games::westphalia::{Europe, Power, Powers, Sealed, Step, UnrestCard};

pub fn unrest(referee: &mut Referee) {
    referee.announce(Common::Heading("Unrest"));
    referee.ask(Step::Unrest {
        sweden: None,
        france: None,
    });
    skip_impossible_unrest(referee);
}

/// Nobody is asked if 0 is the only answer.
pub fn skip_impossible_unrest(referee: &mut Referee) {
    if referee.now().most_unrest() == 0 {
        referee.announce(News::NoUnrest);
        referee.close_question();
    }
}

pub fn name_unrest(referee: &mut Referee, power: Power, count: u32) -> Result<(), DiplomacyError> {
    let most = referee.now().most_unrest();
    if count > most {
        return Err(DiplomacyError::Unrest { count, most });
    }
    record_unrest(referee.europe, power, Some(count));
    Ok(())
}

pub fn record_unrest(europe: &mut Europe, power: Power, count: Option<u32>) {
    if let Step::Unrest { sweden, france } = &mut europe.step {
        *(if power == Power::Sweden {
            sweden
        } else {
            france
        }) = count;
        let answered = europe.answered;
        europe.answered = if count.is_some() {
            answered.with(power)
        } else {
            answered.without(power)
        };
    }
}

pub fn settle_unrest(referee: &mut Referee, sweden: u32, france: u32) {
    referee.announce(News::UnrestNamed { sweden, france });
    flip(referee, if sweden == france { sweden } else { 0 });
}

pub fn settle_agitation(referee: &mut Referee, card: UnrestCard, more: u32) {
    let willing = referee.unseal(Sealed::Pay);
    if let Some(payer) = referee.europe.earliest(willing) {
        pay_for(referee, card, payer, willing.len() > 1);
        flip(referee, more);
    } else {
        referee.announce(News::UnrestPassed(referee.now().asked()));
        referee.ask(Step::Suppression { card, more });
    }
}

pub fn suppress(referee: &mut Referee, card: UnrestCard, more: u32, pays: bool) {
    if pays {
        pay_for(referee, card, Power::Austria, false);
    } else {
        referee.announce(News::UnrestPassed(Powers::one(Power::Austria)));
    }
    flip(referee, more);
}

/// Flips the next of `count` cards.
fn flip(referee: &mut Referee, count: u32) {
    if count == 0 {
        return referee.close_question();
    }
    if referee.now().most_unrest() == 0 {
        referee.announce(News::UnrestSpent);
        return referee.close_question();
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
