//! The open offers of one round, and the closed ones that still count towards its limits.

use serde::{Deserialize, Serialize};

use super::proposal::audience;
use super::{Code, Handle, MAX_OFFERS, MAX_OPEN_OFFERS, MAX_TERMS, OfferError, Proposal, Reply};
use crate::engine::{Audience, Seat, Seats};

/// Oldest first. Closed offers stay, since they count towards their proposers' limits and codes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Offers<T>(Vec<Proposal<T>>);

impl<T> Default for Offers<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Offers<T> {
    pub fn open(&self) -> impl Iterator<Item = &Proposal<T>> + Clone {
        self.0.iter().filter(|offer| offer.open)
    }

    /// The open one.
    pub fn with_code(&self, code: &str) -> Option<&Proposal<T>> {
        self.open().find(|offer| offer.code.to_string() == code)
    }

    /// Open or not.
    pub fn made_by(&self, seat: Seat) -> impl Iterator<Item = &Proposal<T>> + Clone {
        self.0.iter().filter(move |offer| offer.proposer == seat)
    }

    /// The open offers that a reader may see, and all its own. `None` has no seat.
    #[must_use]
    pub fn seen_by(&self, reader: Option<Seat>) -> Self {
        let seen = self.0.iter().filter(|offer| {
            Some(offer.proposer) == reader || (offer.open && offer.audience().includes(reader))
        });
        Self(seen.cloned().collect())
    }

    /// The open offers that a reader may see, as if no other had been made in `round`.
    #[must_use]
    pub fn redealt(&self, reader: Option<Seat>, round: u32) -> Self {
        let mut kept = Self::default();
        for offer in self.open().filter(|it| it.audience().includes(reader)) {
            let code = kept.next_code(round, offer.proposer, offer.audience());
            kept.0.push(Proposal {
                code,
                ..offer.clone()
            });
        }
        kept
    }

    fn next_code(&self, round: u32, proposer: Seat, audience: Audience) -> Code {
        let earlier = (self.made_by(proposer)).filter(|offer| offer.audience() == audience);
        Code::new(round, proposer, audience, earlier.count())
    }

    pub fn may_offer(&self, seat: Seat) -> Result<(), OfferError> {
        if self.made_by(seat).count() >= MAX_OFFERS {
            Err(OfferError::TooMany)
        } else if self.made_by(seat).filter(|offer| offer.open).count() >= MAX_OPEN_OFFERS {
            Err(OfferError::TooManyOpen)
        } else {
            Ok(())
        }
    }

    /// Whether `seat` could make an offer of so many terms.
    pub fn has_room(&self, seat: Seat, terms: usize) -> bool {
        self.may_offer(seat).is_ok() && terms <= MAX_TERMS
    }

    /// Making an offer is accepting it, so one with no other party is agreed at once.
    pub fn make(
        &mut self,
        round: u32,
        proposer: Seat,
        others: Seats,
        public: bool,
        terms: Vec<T>,
    ) -> Result<Proposal<T>, OfferError> {
        self.may_offer(proposer)?;
        let parties = others.with(proposer);
        let offer = Proposal {
            code: self.next_code(round, proposer, audience(public, parties)),
            proposer,
            parties,
            accepted: Seats::one(proposer),
            public,
            open: parties.len() > 1,
            terms: terms.into(),
        };
        Ok(self.0.push_mut(offer).clone())
    }

    /// Records a reply, and gives the offer as it then stands.
    pub fn reply(
        &mut self,
        seat: Seat,
        reply: Reply,
        handle: &Handle,
    ) -> Result<Proposal<T>, OfferError> {
        let index = self.find(seat, reply, handle)?;
        let offer = &mut self.0[index];
        if reply == Reply::Accept {
            offer.accepted = offer.accepted.with(seat);
        }
        offer.open = reply == Reply::Accept && !offer.is_agreed();
        Ok(offer.clone())
    }

    /// Closes each open offer for which `cause` finds one.
    pub fn lapse<C>(
        &mut self,
        mut cause: impl FnMut(&Proposal<T>) -> Option<C>,
    ) -> Vec<(Proposal<T>, C)> {
        let open = self.0.iter_mut().filter(|offer| offer.open);
        open.filter_map(|offer| {
            let cause = cause(offer)?;
            offer.open = false;
            Some((offer.clone(), cause))
        })
        .collect()
    }

    /// Closes the open offers to which `seat` is a party.
    pub fn lapse_with(&mut self, seat: Seat) -> Vec<Proposal<T>> {
        let lapsed = self.lapse(|offer| offer.parties.contains(seat).then_some(()));
        lapsed.into_iter().map(|(offer, ())| offer).collect()
    }

    /// Ends the round, and gives the offers that were still open.
    pub fn expire(&mut self) -> Vec<Proposal<T>> {
        self.0.drain(..).filter(|offer| offer.open).collect()
    }

    /// Looks only among the offers that `seat` can see, so that it learns of no other.
    fn find(&self, seat: Seat, reply: Reply, handle: &Handle) -> Result<usize, OfferError> {
        let seen = (self.0.iter().enumerate())
            .filter(|(_, offer)| offer.open && offer.audience().includes(Some(seat)));
        let mut named = seen.clone().filter(|(_, offer)| match handle {
            Handle::Code(code) => offer.code.to_string() == *code,
            Handle::Proposer(proposer) => offer.proposer == *proposer,
        });
        let takes = |(_, offer): &(usize, &Proposal<T>)| offer.takes(seat, reply);
        let label = |(_, offer): (usize, &Proposal<T>)| (offer.code, offer.proposer);
        let found: Vec<_> = named.clone().filter(takes).collect();
        match (&found[..], named.next()) {
            ([(index, _)], _) => Ok(*index),
            ([], Some((_, offer))) => Err(wrong_reply(offer, seat, reply)),
            ([], None) => Err(OfferError::NoSuchOffer(
                seen.filter(takes).map(label).collect(),
            )),
            _ => Err(OfferError::Several(found.into_iter().map(label).collect())),
        }
    }
}

fn wrong_reply<T>(offer: &Proposal<T>, seat: Seat, reply: Reply) -> OfferError {
    if !offer.parties.contains(seat) {
        OfferError::NotAParty(offer.code)
    } else if offer.proposer == seat {
        OfferError::OwnOffer(offer.code)
    } else if reply == Reply::Accept {
        OfferError::AlreadyAccepted(offer.code)
    } else {
        OfferError::NotTheProposer(offer.code)
    }
}
