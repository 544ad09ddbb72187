//! Offers are made, answered, struck and lapse (rule 5.1).

use super::news::Lapse;
use super::{Draft, News, Offer, RULE, Term};
use crate::engine::offers::{Handle, Hitch, Reply};
use crate::engine::{Refusal, Seat};
use crate::games::hre::referee::{Referee, Ruling};
use crate::games::hre::{Power, Powers, Realm, Scenario, Situation};

impl Scenario {
    /// All the powers of these seats.
    pub(super) fn powers_of(&self, seats: impl IntoIterator<Item = Seat>) -> Powers {
        let powers = seats.into_iter().flat_map(|seat| self.seating.powers(seat));
        powers.copied().collect()
    }

    pub(super) fn refuse(&self, hitch: &Hitch) -> Refusal {
        let name = |seat| self.mention_all(self.powers_of([seat])).to_string();
        hitch.refusal(name).rule(RULE)
    }
}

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

impl<'a> Situation<'a> {
    /// What an open offer would do now. It cannot bind a seat to which it was not made.
    pub fn after_offer(self, offer: &Offer) -> Result<Draft<'a>, Refusal> {
        let draft = self.after(&offer.terms)?;
        let strangers = draft.parties - self.scenario.powers_of(offer.parties.iter());
        if strangers.is_empty() {
            return Ok(draft);
        }
        let strangers = self.scenario.mention_all(strangers);
        Err(Refusal::new(format!("It would now need the consent of {strangers}")).rule(RULE))
    }
}

impl Referee<'_, '_> {
    pub(super) fn offer(&mut self, proposer: Power, public: bool, terms: Vec<Term>) -> Ruling {
        let (scenario, seating) = (self.scenario, &self.scenario.seating);
        let draft = self.now().after(&terms)?;
        let (parties, realm) = (draft.signatories(proposer), draft.realm);
        if parties.len() < 2 {
            return Err(scenario.refuse(&Hitch::OneParty));
        }
        let (seat, seats) = (seating.seat(proposer), seating.seats(parties));
        let made = (self.offers).make(self.realm.turn, seat, seats, public, terms);
        let offer = made.map_err(|hitch| scenario.refuse(&hitch))?;
        self.cx.bind();
        if offer.is_agreed() {
            self.strike(&offer, parties, realm);
        } else {
            self.cx.tell(offer.audience(), News::Offered(offer).into());
        }
        Ok(())
    }

    pub(super) fn reply(&mut self, power: Power, reply: Reply, handle: &Handle) -> Ruling {
        let (scenario, by) = (self.scenario, self.scenario.seating.seat(power));
        let offer = (self.offers.reply(by, reply, handle)).map_err(|why| scenario.refuse(&why))?;
        self.cx.bind();
        if offer.is_agreed() {
            let Draft { realm, parties, .. } = self.now().after_offer(&offer)?;
            let named = scenario.seating.seats(parties);
            let unnamed = offer.parties.iter().filter(|&seat| !named.contains(seat));
            self.strike(&offer, parties | scenario.powers_of(unnamed), realm);
        } else {
            let audience = offer.audience();
            (self.cx).tell(audience, News::Replied { offer, by, reply }.into());
        }
        Ok(())
    }

    /// A deal clears every `ready` but a `ready firm`.
    fn strike(&mut self, offer: &Offer, parties: Powers, realm: Realm) {
        *self.realm = realm;
        self.announce(News::Struck(parties));
        for term in offer.terms.iter() {
            self.announce(News::Term(term.clone()));
        }
        let cleared = self.realm.answered - self.realm.congress.firm;
        self.realm.answered = self.realm.answered - cleared;
        if !cleared.is_empty() {
            self.announce(News::ReadyCleared(cleared));
        }
        self.lapse_impossible_offers();
    }

    /// Follows every change in the pause, so that an open offer is one that could be struck.
    pub fn lapse_impossible_offers(&mut self) {
        let now = Situation::new(self.scenario, self.realm);
        for (offer, why) in self.offers.lapse(|offer| now.after_offer(offer).err()) {
            self.tell_lapse(offer, Lapse::Impossible(why.reason));
        }
    }

    /// 12.2: a new player inherits no offer, and no `ready firm`.
    pub fn lapse_offers_of(&mut self, power: Power) {
        self.realm.congress.firm.remove(power);
        for offer in self.offers.lapse_with(self.scenario.seating.seat(power)) {
            self.tell_lapse(offer, Lapse::Vacated);
        }
    }

    pub fn expire_offers(&mut self) {
        for offer in self.offers.expire() {
            self.tell_lapse(offer, Lapse::Expired);
        }
    }

    fn tell_lapse(&mut self, offer: Offer, why: Lapse) {
        (self.cx).tell(offer.audience(), News::Lapsed(offer, why).into());
    }
}
