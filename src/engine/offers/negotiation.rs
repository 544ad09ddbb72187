//! The life of an offer: it is made, answered, and then struck as a deal or left to lapse.

use std::mem::take;

use super::{Handle, OfferError, Offers, Proposal, Reply};
use crate::engine::{Audience, Prose, Seat};
use crate::prose;

/// What has happened to an offer with terms `T`. Only its audience is told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OfferNews<T, TermError> {
    Made(Proposal<T>),
    Replied {
        offer: Proposal<T>,
        by: Seat,
        reply: Reply,
    },
    Lapsed(Proposal<T>, Lapse<TermError>),
}

/// Why an offer closed unanswered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lapse<TermError> {
    /// Its terms can no longer be met.
    Impossible(TermError),
    /// The time for deals is over.
    Expired,
    /// One of its parties has a new player.
    Vacated,
}

impl<TermError> Lapse<TermError> {
    /// `title` names the offer within a sentence, and `reason` gives a sentence without its full stop.
    pub fn prose(&self, title: String, reason: impl FnOnce(&TermError) -> String) -> Prose {
        match self {
            Self::Impossible(error) => {
                prose!["After that, ", title, " lapses. ", reason(error), "."]
            }
            Self::Expired => prose!["The talks close, and ", title, " lapses."],
            Self::Vacated => prose!["A party has a new player, so ", title, " lapses."],
        }
    }
}

/// A game's referee says what its terms do, and gets the rest of an offer's life from here.
pub trait Negotiation {
    type Term: Clone;
    /// What carrying out an offer would change.
    type Outcome;
    /// Why an offer's terms cannot be met.
    type TermError;
    type Error: From<OfferError> + From<Self::TermError>;

    fn offers(&mut self) -> &mut Offers<Self::Term>;

    /// Tries the terms on a copy of the position. It must not consult [`Negotiation::offers`].
    fn try_out(&self, offer: &Proposal<Self::Term>) -> Result<Self::Outcome, Self::TermError>;

    /// Carries out an offer that every party has accepted.
    fn strike(&mut self, offer: &Proposal<Self::Term>, outcome: Self::Outcome);

    /// Calls [`Context::bind`](crate::engine::Context::bind).
    fn bind(&mut self);

    fn report(&mut self, audience: Audience, news: OfferNews<Self::Term, Self::TermError>);

    /// Puts an offer from [`Offers::make`] to its parties. One that needs no other seat is struck.
    fn submit(&mut self, offer: Proposal<Self::Term>, outcome: Self::Outcome) {
        self.bind();
        if offer.is_agreed() {
            self.strike(&offer, outcome);
        } else {
            self.report(offer.audience(), OfferNews::Made(offer));
        }
    }

    /// Accepts, declines or withdraws an offer. The last acceptance strikes the deal.
    fn reply(&mut self, by: Seat, reply: Reply, handle: &Handle) -> Result<(), Self::Error> {
        let offer = self.offers().reply(by, reply, handle)?;
        self.bind();
        if reply == Reply::Accept {
            let outcome = self.try_out(&offer)?;
            if offer.is_agreed() {
                self.strike(&offer, outcome);
                return Ok(());
            }
        }
        self.report(offer.audience(), OfferNews::Replied { offer, by, reply });
        Ok(())
    }

    /// Call it after every change, so that an open offer is always one that could be struck.
    fn lapse_impossible_offers(&mut self) {
        let mut offers = take(self.offers());
        let lapsed = offers.lapse(|offer| self.try_out(offer).err());
        *self.offers() = offers;
        for (offer, error) in lapsed {
            self.report(
                offer.audience(),
                OfferNews::Lapsed(offer, Lapse::Impossible(error)),
            );
        }
    }

    /// A seat's new player inherits no offer.
    fn lapse_offers_of(&mut self, seat: Seat) {
        for offer in self.offers().lapse_with(seat) {
            self.report(offer.audience(), OfferNews::Lapsed(offer, Lapse::Vacated));
        }
    }

    /// Ends the round's offers.
    fn expire_offers(&mut self) {
        for offer in self.offers().expire() {
            self.report(offer.audience(), OfferNews::Lapsed(offer, Lapse::Expired));
        }
    }
}
