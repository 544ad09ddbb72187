//! Offers are made, answered, struck and lapse.

use super::{Code, Draft, Flaw, MAX_OFFERS, MAX_OPEN_OFFERS, Offer, Term};
use crate::games::westphalia::event::Bargain;
use crate::games::westphalia::objection::Objection;
use crate::games::westphalia::referee::{Referee, Ruling};
use crate::games::westphalia::{Europe, Power, Powers, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Accept,
    Decline,
    Withdraw,
}

/// How an order points at an offer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Handle {
    Code(String),
    Proposer(Power),
}

/// The proposer, and every power that the terms name.
pub fn parties(proposer: Power, terms: &[Term]) -> Powers {
    terms
        .iter()
        .map(Term::parties)
        .fold(Powers::one(proposer), Powers::union)
}

/// Whether a power that has `made` these offers in the phase may make another.
pub fn may_offer<'a>(europe: &Europe, made: impl Iterator<Item = &'a Offer> + Clone) -> Ruling {
    if !europe.step.is_diplomacy() {
        Err(Objection::NoNegotiation)
    } else if made.clone().count() >= MAX_OFFERS {
        Err(Objection::TooManyOffers)
    } else if made.filter(|offer| offer.open).count() >= MAX_OPEN_OFFERS {
        Err(Objection::TooManyOpenOffers)
    } else {
        Ok(())
    }
}

impl Referee<'_, '_> {
    pub fn offer(&mut self, proposer: Power, public: bool, terms: Vec<Term>) -> Ruling {
        let made = self
            .secrets
            .offers
            .iter()
            .filter(|offer| offer.proposer == proposer);
        may_offer(self.europe, made.clone())?;
        let parties = parties(proposer, &terms);
        let audience = Offer::audience_of(public, parties);
        let earlier = made.filter(|offer| offer.audience() == audience).count();
        let offer = Offer {
            code: Code::new(self.europe.round, proposer, audience, earlier),
            proposer,
            parties,
            accepted: Powers::one(proposer),
            public,
            open: true,
            terms: terms.into(),
        };
        self.try_out(&offer)?;
        if parties.len() < 2 {
            return Err(Objection::OneParty);
        }
        self.cx.bind();
        self.cx
            .tell(audience, Bargain::Offered(offer.clone()).into());
        self.secrets.offers.push(offer);
        Ok(())
    }

    /// The Dutch hand counts only once the Dutch have accepted.
    fn try_out(&self, offer: &Offer) -> Result<Draft<'_>, Flaw> {
        let hand = offer
            .accepted
            .contains(Power::Dutch)
            .then_some(&self.secrets.hand[..]);
        self.now().after(&offer.terms, hand)
    }

    pub fn reply(&mut self, power: Power, reply: Reply, handle: &Handle) -> Ruling {
        if !self.europe.step.is_diplomacy() {
            return Err(Objection::NoNegotiation);
        }
        let index = self.find_offer(power, reply, handle)?;
        let mut offer = self.secrets.offers[index].clone();
        let mut outcome = None;
        if reply == Reply::Accept {
            offer.accepted = offer.accepted.with(power);
            let Draft { europe, hand, .. } = self.try_out(&offer)?;
            outcome = (offer.accepted == offer.parties).then_some((europe, hand));
        }
        offer.open = reply == Reply::Accept && outcome.is_none();
        self.secrets.offers[index] = offer.clone();
        self.cx.bind();
        match outcome {
            Some((europe, hand)) => self.strike(&offer, europe, hand),
            None => self.cx.tell(
                offer.audience(),
                Bargain::Replied {
                    offer,
                    by: power,
                    reply,
                }
                .into(),
            ),
        }
        Ok(())
    }

    /// Looks only among the offers that `power` can see, so that it learns of no other.
    fn find_offer(&self, power: Power, reply: Reply, handle: &Handle) -> Result<usize, Objection> {
        let offers = self.secrets.offers.iter().enumerate();
        let seen =
            offers.filter(|(_, offer)| offer.open && offer.audience().includes(Some(power.seat())));
        let named = seen.clone().filter(|(_, offer)| match handle {
            Handle::Code(code) => offer.code.to_string() == *code,
            Handle::Proposer(proposer) => offer.proposer == *proposer,
        });
        let takes = |(_, offer): &(usize, &Offer)| match reply {
            Reply::Accept => offer.awaits(power),
            Reply::Decline => offer.parties.contains(power) && offer.proposer != power,
            Reply::Withdraw => offer.proposer == power,
        };
        let label = |(_, offer): (usize, &Offer)| (offer.code, offer.proposer);
        let found: Vec<_> = named.clone().filter(takes).collect();
        match (&found[..], named.clone().next()) {
            ([(index, _)], _) => Ok(*index),
            ([], Some((_, offer))) => Err(Objection::WrongReply {
                power,
                reply,
                offer: offer.clone(),
            }),
            ([], None) => Err(Objection::NoSuchOffer {
                open: seen.filter(takes).map(label).collect(),
            }),
            _ => Err(Objection::SeveralOffers(
                found.into_iter().map(label).collect(),
            )),
        }
    }

    fn strike(&mut self, offer: &Offer, europe: Europe, hand: Option<Vec<u32>>) {
        *self.europe = europe;
        if let Some(hand) = hand.filter(|hand| *hand != self.secrets.hand) {
            self.secrets.hand = hand;
            self.cx.reveal();
        }
        self.announce(Bargain::Struck(offer.parties));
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
        for index in 0..self.secrets.offers.len() {
            let offer = &self.secrets.offers[index];
            if offer.open
                && let Err(flaw) = self.try_out(offer)
            {
                let (audience, news) = (offer.audience(), Bargain::Impossible(offer.clone(), flaw));
                self.cx.tell(audience, news.into());
                self.secrets.offers[index].open = false;
            }
        }
    }

    pub fn expire_offers(&mut self) {
        for offer in self.secrets.offers.drain(..).filter(|offer| offer.open) {
            self.cx
                .tell(offer.audience(), Bargain::Expired(offer).into());
        }
    }
}
