//! Offers are made, answered, struck and lapse.

use super::{Draft, Flaw, Offer, Term};
use crate::engine::offers::{Handle, Hitch, Reply};
use crate::games::westphalia::event::Bargain;
use crate::games::westphalia::objection::Objection;
use crate::games::westphalia::referee::{Referee, Ruling};
use crate::games::westphalia::{Europe, Power, Powers, Situation, Step};

/// The proposer, and every power that the terms name.
pub fn parties(proposer: Power, terms: &[Term]) -> Powers {
    terms
        .iter()
        .map(Term::parties)
        .fold(Powers::one(proposer), Powers::union)
}

/// The Dutch hand counts only once the Dutch have accepted.
fn try_out<'a>(now: Situation<'a>, offer: &Offer, hand: &[u32]) -> Result<Draft<'a>, Flaw> {
    let committed = offer.accepted.contains(Power::Dutch.seat());
    now.after(&offer.terms, committed.then_some(hand))
}

impl Referee<'_, '_> {
    pub fn offer(&mut self, proposer: Power, public: bool, terms: Vec<Term>) -> Ruling {
        if !self.europe.step.is_diplomacy() {
            return Err(Objection::NoNegotiation);
        }
        let (round, parties) = (self.europe.round, parties(proposer, &terms).seats());
        let offers = &mut self.secrets.offers;
        let offer = offers.make(round, proposer.seat(), parties, public, terms)?;
        try_out(self.now(), &offer, &self.secrets.hand)?;
        if parties.len() < 2 {
            return Err(Hitch::OneParty.into());
        }
        self.cx.bind();
        self.cx
            .tell(offer.audience(), Bargain::Offered(offer).into());
        Ok(())
    }

    pub fn reply(&mut self, by: Power, reply: Reply, handle: &Handle) -> Ruling {
        if !self.europe.step.is_diplomacy() {
            return Err(Objection::NoNegotiation);
        }
        let offer = self.secrets.offers.reply(by.seat(), reply, handle)?;
        self.cx.bind();
        if reply == Reply::Accept {
            let Draft { europe, hand, .. } = try_out(self.now(), &offer, &self.secrets.hand)?;
            if offer.is_agreed() {
                self.strike(&offer, europe, hand);
                return Ok(());
            }
        }
        let audience = offer.audience();
        self.cx
            .tell(audience, Bargain::Replied { offer, by, reply }.into());
        Ok(())
    }

    fn strike(&mut self, offer: &Offer, europe: Europe, hand: Option<Vec<u32>>) {
        *self.europe = europe;
        if let Some(hand) = hand.filter(|hand| *hand != self.secrets.hand) {
            self.secrets.hand = hand;
            self.cx.reveal();
        }
        self.announce(Bargain::Struck(Powers::seated(offer.parties)));
        for term in offer.terms.iter() {
            self.announce(Bargain::Term(term.clone()));
        }
        self.reconsider();
    }

    /// A deal can undo an answer already given, or leave a question with only one.
    fn reconsider(&mut self) {
        match self.europe.step {
            Step::Ships => self.skip_fixed_fleet(),
            Step::Italy { .. } => {
                // Whatever it had sealed: keeping only a `debt` would tell which it was.
                for power in self.europe.answered.minus(self.now().asked()).iter() {
                    self.secrets.sealed[power] = None;
                    self.europe.answered = self.europe.answered.without(power);
                }
                self.settle();
            }
            Step::Unrest { sweden, france } => {
                let most = self.now().most_unrest();
                for (power, count) in [(Power::Sweden, sweden), (Power::France, france)] {
                    if most > 0 && count > Some(most) {
                        self.record_unrest(power, None);
                        self.announce(Bargain::AskedAgain(power));
                    }
                }
                self.skip_impossible_unrest();
            }
            Step::Closing => {
                let cleared = self.europe.answered.minus(self.europe.firm);
                self.europe.answered = self.europe.firm;
                if !cleared.is_empty() {
                    self.announce(Bargain::ReadyCleared(cleared));
                }
            }
            _ => {}
        }
    }

    /// Run after every order, so that an open offer is always one that could be struck.
    pub fn lapse_impossible_offers(&mut self) {
        let (now, hand) = (
            Situation::new(self.scenario, self.europe),
            &self.secrets.hand,
        );
        for (offer, flaw) in (self.secrets.offers).lapse(|offer| try_out(now, offer, hand).err()) {
            self.cx
                .tell(offer.audience(), Bargain::Impossible(offer, flaw).into());
        }
    }

    pub fn expire_offers(&mut self) {
        for offer in self.secrets.offers.expire() {
            self.cx
                .tell(offer.audience(), Bargain::Expired(offer).into());
        }
    }
}
