//! The offers and possible deals that one viewer sees.

use std::cell::LazyCell;

use super::bargain::parties;
use super::menu::Menu;
use super::{DealError, Draft, Term, draft, news, preview, terms};
use crate::engine::offers::{MAX_TERMS, has_room};
use crate::engine::{self, Answer, Deal, Deals, Quote, Refusal, Seat, Words};
use crate::games::westphalia::forecast::Estimate;
use crate::games::westphalia::{Power, Powers, View, bot};

impl Deals for View {
    fn open(&self) -> Result<(), Refusal> {
        let allowed = self.offers.may_offer(self.proposer()?.seat());
        allowed.map_err(|error| DealError::Offer(error).refusal(&self.scenario))
    }

    fn offers(&self) -> Vec<engine::Offer> {
        let before = LazyCell::new(|| Estimate::of(self, self.situation()));
        let shown = self.offers.open().filter_map(|offer| {
            let after = self.after_offer(&offer.terms)?;
            let parties = Powers::seated(offer.parties);
            Some(offer.shown(preview::deal(
                self,
                &before,
                parties,
                &offer.terms,
                after.situation(),
            )))
        });
        shown.collect()
    }

    fn unanswered(&self, seat: Seat) -> Vec<(String, Seat)> {
        let waiting = self.offers.open().filter(|offer| offer.awaits(seat));
        let shown = waiting.filter(|offer| self.after_offer(&offer.terms).is_some());
        shown
            .map(|offer| (offer.code.to_string(), offer.proposer))
            .collect()
    }

    fn preview(&self, draft: &str) -> Result<Deal, Refusal> {
        let proposer = self.proposer()?;
        let (terms, after) = self.draft(draft)?;
        Ok(preview::deal(
            self,
            &Estimate::of(self, self.situation()),
            parties(proposer, &terms),
            &terms,
            after.situation(),
        ))
    }

    fn read(&self, draft: &str) -> Result<Vec<engine::Term>, Refusal> {
        let terms = self.terms(draft)?;
        Ok(terms
            .iter()
            .map(|it| news::shown(&self.scenario, it))
            .collect())
    }

    fn quote(&self, draft: &str, asker: Seat) -> Quote {
        bot::quote(self, &self.terms(draft).unwrap_or_default(), asker)
    }

    fn objection(&self, code: &str) -> Option<String> {
        bot::objection(self, self.offers.with_code(code)?)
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
    /// The Dutch must see an offer even if they lack the card that it asks for.
    fn after_offer(&self, terms: &[Term]) -> Option<Draft<'_>> {
        let after = |hand| draft::after(self.situation(), terms, hand).ok();
        after(self.hand.as_deref()).or_else(|| after(None))
    }

    fn proposer(&self) -> Result<Power, Refusal> {
        match self.me {
            None => Err(DealError::NotAPower.refusal(&self.scenario)),
            Some(_) if !self.europe.step.is_diplomacy() => {
                Err(DealError::NoNegotiation.refusal(&self.scenario))
            }
            Some(power) => Ok(power),
        }
    }

    fn terms(&self, text: &str) -> Result<Vec<Term>, Refusal> {
        let mut words = Words::new(text)?;
        match words.is_empty() {
            true => Ok(Vec::new()),
            false => terms(&mut words, &self.scenario.names),
        }
    }

    fn draft(&self, text: &str) -> Result<(Vec<Term>, Draft<'_>), Refusal> {
        let terms = self.terms(text)?;
        let after = draft::after(self.situation(), &terms, self.hand.as_deref());
        Ok((
            terms,
            after.map_err(|error| DealError::Term(error).refusal(&self.scenario))?,
        ))
    }

    fn menu(&self, text: &str, one: Seat, other: Seat) -> Option<Menu<'_>> {
        self.open().ok()?;
        let (one, other) = (Power::of(one)?, Power::of(other)?);
        let (terms, draft) = self.draft(text).ok()?;
        let fits = has_room(text, terms.len());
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
