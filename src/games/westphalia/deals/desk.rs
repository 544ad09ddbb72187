//! The bargaining table as one viewer sees it.

use super::bargain::{may_offer, parties};
use super::menu::Menu;
use super::{Draft, MAX_PROMISE_CHARS, MAX_TERMS, Term, preview, terms};
use crate::engine::{self, Answer, Deal, Deals, MAX_LINE_CHARS, Refusal, Seat, Words};
use crate::games::westphalia::objection::Objection;
use crate::games::westphalia::{Power, View};

/// Room on the line for `offer public` and the longest term that a menu adds.
const ROOM: usize = MAX_PROMISE_CHARS + 64;

impl Deals for View {
    fn open(&self) -> Result<(), Refusal> {
        self.proposer()?;
        may_offer(&self.europe, self.made.iter()).map_err(|why| why.refusal(&self.scenario))
    }

    fn offers(&self) -> Vec<engine::Offer> {
        let shown = self.offers.iter().filter_map(|offer| {
            let after = self.situation().after(&offer.terms, self.hand.as_deref());
            // The Dutch must see an offer even if they lack the card that it asks for.
            let after = after
                .or_else(|_| self.situation().after(&offer.terms, None))
                .ok()?;
            Some(engine::Offer {
                code: offer.code.to_string(),
                proposer: offer.proposer.seat(),
                accepted: offer.accepted.seats(),
                public: offer.public,
                deal: preview::deal(self, offer.parties, &offer.terms, after.situation()),
            })
        });
        shown.collect()
    }

    fn preview(&self, draft: &str) -> Result<Deal, Refusal> {
        let proposer = self.proposer()?;
        let (terms, after) = self.draft(draft)?;
        Ok(preview::deal(
            self,
            parties(proposer, &terms),
            &terms,
            after.situation(),
        ))
    }

    fn gifts(&self, draft: &str, giver: Seat, taker: Seat) -> Vec<Answer> {
        self.menu(draft, giver, taker)
            .map(|menu| menu.gifts())
            .unwrap_or_default()
    }

    fn pacts(&self, draft: &str, one: Seat, other: Seat) -> Vec<Answer> {
        self.menu(draft, one, other)
            .map(|menu| menu.pacts())
            .unwrap_or_default()
    }
}

impl View {
    fn proposer(&self) -> Result<Power, Refusal> {
        match self.me {
            None => Err(Refusal::new("Only a power can make an offer")),
            Some(_) if !self.europe.step.is_diplomacy() => {
                Err(Objection::NoNegotiation.refusal(&self.scenario))
            }
            Some(power) => Ok(power),
        }
    }

    fn draft(&self, text: &str) -> Result<(Vec<Term>, Draft<'_>), Refusal> {
        let mut words = Words::new(text)?;
        let terms = if words.is_empty() {
            Vec::new()
        } else {
            terms(&mut words, &self.scenario.names)?
        };
        let after = self.situation().after(&terms, self.hand.as_deref());
        Ok((
            terms,
            after.map_err(|flaw| Objection::Term(flaw).refusal(&self.scenario))?,
        ))
    }

    fn menu(&self, text: &str, one: Seat, other: Seat) -> Option<Menu<'_>> {
        self.open().ok()?;
        let (one, other) = (Power::of(one)?, Power::of(other)?);
        let (terms, draft) = self.draft(text).ok()?;
        let fits = terms.len() < MAX_TERMS && text.chars().count() + ROOM <= MAX_LINE_CHARS;
        let parties = parties(self.me?, &terms);
        (fits && one != other).then(|| Menu {
            draft,
            parties,
            room: MAX_TERMS - terms.len(),
            one,
            other,
        })
    }
}
