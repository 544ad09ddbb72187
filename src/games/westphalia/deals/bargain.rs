//! The referee's part in a deal (section 3).

use super::{DealError, Draft, News, Offer, Offers, Term, TermError, draft};
use crate::engine::Audience;
use crate::engine::offers::{Negotiation, OfferError, OfferNews};
use crate::games::westphalia::referee::Referee;
use crate::games::westphalia::{Europe, Power, Powers, Step, diplomacy};

/// The proposer, and every power that the terms name.
pub fn parties(proposer: Power, terms: &[Term]) -> Powers {
    terms
        .iter()
        .map(Term::parties)
        .fold(Powers::one(proposer), |all, more| all | more)
}

impl Negotiation for Referee<'_, '_> {
    type Term = Term;
    /// With the Dutch hand, if it counted.
    type Outcome = (Europe, Option<Vec<u32>>);
    type TermError = TermError;
    type Error = DealError;

    fn offers(&mut self) -> &mut Offers {
        &mut self.secrets.offers
    }

    /// The Dutch hand counts only once the Dutch have accepted.
    fn try_out(&self, offer: &Offer) -> Result<Self::Outcome, TermError> {
        let committed = offer.accepted.contains(Power::Dutch.seat());
        let hand = committed.then_some(&self.secrets.hand[..]);
        let Draft { europe, hand, .. } = draft::after(self.now(), &offer.terms, hand)?;
        Ok((europe, hand))
    }

    fn strike(&mut self, offer: &Offer, (europe, hand): Self::Outcome) {
        *self.europe = europe;
        if let Some(hand) = hand.filter(|hand| *hand != self.secrets.hand) {
            self.secrets.hand = hand;
            self.cx.reveal();
        }
        self.announce(News::Struck(offer.clone()));
        for term in offer.terms.iter() {
            self.announce(News::Term(term.clone()));
        }
        reconsider(self);
    }

    fn bind(&mut self) {
        self.cx.bind();
    }

    fn report(&mut self, audience: Audience, news: OfferNews<Term, TermError>) {
        self.cx.tell(audience, News::Offer(news).into());
    }
}

pub fn offer(
    referee: &mut Referee,
    proposer: Power,
    public: bool,
    terms: Vec<Term>,
) -> Result<(), DealError> {
    let (round, parties) = (referee.europe.round, parties(proposer, &terms).seats());
    let offer = (referee.offers()).make(round, proposer.seat(), parties, public, terms)?;
    let outcome = referee.try_out(&offer)?;
    if parties.len() < 2 {
        return Err(OfferError::OneParty.into());
    }
    referee.submit(offer, outcome);
    Ok(())
}

/// A deal can undo an answer already given, or leave a question with only one.
fn reconsider(referee: &mut Referee) {
    match referee.europe.step {
        Step::Ships => diplomacy::skip_fixed_fleet(referee),
        Step::Italy { amount } => {
            // Whatever it had sealed: keeping only a `debt` would tell which it was.
            for power in (referee.europe.answered - referee.now().asked()).iter() {
                referee.secrets.sealed[power] = None;
                referee.europe.answered = referee.europe.answered.without(power);
            }
            if referee.now().awaiting().is_empty() {
                diplomacy::settle_italy(referee, amount);
            }
        }
        Step::Unrest { sweden, france } => {
            let most = referee.now().most_unrest();
            for (power, count) in [(Power::Sweden, sweden), (Power::France, france)] {
                if most > 0 && count > Some(most) {
                    diplomacy::record_unrest(referee.europe, power, None);
                    referee.announce(News::AskedAgain(power));
                }
            }
            diplomacy::skip_impossible_unrest(referee);
        }
        Step::Closing => {
            let cleared = referee.europe.readiness().clear_after_deal();
            if !cleared.is_empty() {
                referee.announce(News::ReadyCleared(cleared));
            }
        }
        _ => {}
    }
}
