//! The referee's part in a deal (rule 5.1).

use super::{AllianceError, Draft, News, Offer, Offers, Term, draft};
use crate::engine::Audience;
use crate::engine::offers::{Negotiation, OfferError, OfferNews};
use crate::games::hre::referee::Referee;
use crate::games::hre::{Power, Powers, Realm, Situation};

impl Draft<'_> {
    /// Those whom the terms name, and the proposer unless another of its player's powers is named.
    pub(super) fn signatories(&self, proposer: Power) -> Powers {
        if (self.parties & self.scenario.seating.fellows(proposer)).is_empty() {
            self.parties.with(proposer)
        } else {
            self.parties
        }
    }
}

/// What an open offer would do now. It cannot bind a seat to which it was not made.
pub fn after_offer<'a>(now: Situation<'a>, offer: &Offer) -> Result<Draft<'a>, AllianceError> {
    let draft = draft::after(now, &offer.terms)?;
    let strangers = draft.parties - now.scenario.powers_of(offer.parties.iter());
    if strangers.is_empty() {
        return Ok(draft);
    }
    Err(AllianceError::NeedsConsent(strangers))
}

impl Negotiation for Referee<'_, '_> {
    type Term = Term;
    /// With the powers that sign.
    type Outcome = (Realm, Powers);
    type TermError = AllianceError;
    type Error = AllianceError;

    fn offers(&mut self) -> &mut Offers {
        self.offers
    }

    fn try_out(&self, offer: &Offer) -> Result<Self::Outcome, AllianceError> {
        let Draft { realm, parties, .. } = after_offer(self.now(), offer)?;
        let named = self.scenario.seating.seats(parties);
        let unnamed = offer.parties.iter().filter(|&seat| !named.contains(seat));
        Ok((realm, parties | self.scenario.powers_of(unnamed)))
    }

    fn strike(&mut self, offer: &Offer, (realm, parties): Self::Outcome) {
        *self.realm = realm;
        self.announce(News::Struck(offer.clone(), parties));
        for term in offer.terms.iter() {
            self.announce(News::Term(term.clone()));
        }
        let cleared = self.realm.readiness().clear_after_deal();
        if !cleared.is_empty() {
            self.announce(News::ReadyCleared(cleared));
        }
        self.lapse_impossible_offers();
    }

    fn bind(&mut self) {
        self.cx.bind();
    }

    fn report(&mut self, audience: Audience, news: OfferNews<Term, AllianceError>) {
        self.cx.tell(audience, News::Offer(news).into());
    }
}

pub(super) fn offer(
    referee: &mut Referee,
    proposer: Power,
    public: bool,
    terms: Vec<Term>,
) -> Result<(), AllianceError> {
    let seating = &referee.scenario.seating;
    let draft = draft::after(referee.now(), &terms)?;
    let (parties, realm) = (draft.signatories(proposer), draft.realm);
    if parties.len() < 2 {
        return Err(OfferError::OneParty.into());
    }
    let (seat, seats) = (seating.seat(proposer), seating.seats(parties));
    let offer = (referee.offers).make(referee.realm.turn, seat, seats, public, terms)?;
    referee.submit(offer, (realm, parties));
    Ok(())
}
