//! The offers and possible deals that one viewer sees.

use super::menu::Menu;
use super::order::terms;
use super::{AllianceError, Draft, Term, bargain, draft, preview};
use crate::engine::{self, Answer, Deal, Deals, Quote, Refusal, Seat, Words};
use crate::games::hre::error::OrderError;
use crate::games::hre::{View, bot};

impl Deals for View {
    fn open(&self) -> Result<(), Refusal> {
        let allowed = self.offers.may_offer(self.proposer()?);
        allowed.map_err(|error| AllianceError::Offer(error).refusal(&self.scenario))
    }

    fn offers(&self) -> Vec<engine::Offer> {
        let now = self.situation();
        let shown = self.offers.open().filter_map(|offer| {
            let after = bargain::after_offer(now, offer).ok()?;
            Some(offer.shown(preview::deal(self, offer.parties, &offer.terms, &after)))
        });
        shown.collect()
    }

    fn unanswered(&self, seat: Seat) -> Vec<(String, Seat)> {
        let waiting = self.offers.open().filter(|offer| offer.awaits(seat));
        let shown = waiting.filter(|offer| bargain::after_offer(self.situation(), offer).is_ok());
        shown
            .map(|offer| (offer.code.to_string(), offer.proposer))
            .collect()
    }

    fn preview(&self, draft: &str) -> Result<Deal, Refusal> {
        let proposer = self.proposer()?;
        let (terms, after) = self.draft(draft)?;
        let parties = self.scenario.seating.seats(after.parties).with(proposer);
        Ok(preview::deal(self, parties, &terms, &after))
    }

    fn read(&self, draft: &str) -> Result<Vec<engine::Term>, Refusal> {
        Ok(self
            .terms(draft)?
            .iter()
            .map(|it| it.shown(&self.scenario))
            .collect())
    }

    fn quote(&self, draft: &str, asker: Seat) -> Quote {
        bot::quote(self, &self.terms(draft).unwrap_or_default(), asker)
    }

    fn objection(&self, code: &str) -> Option<String> {
        bot::objection(self, self.offers.with_code(code)?)
    }

    fn gifts(&self, draft: &str, giver: Seat, taker: Seat) -> Vec<Answer> {
        Menu::new(self, draft, giver, taker).map_or_else(Vec::new, |menu| menu.gifts())
    }

    fn pacts(&self, draft: &str, one: Seat, other: Seat) -> Vec<Answer> {
        Menu::new(self, draft, one, other).map_or_else(Vec::new, |menu| menu.pacts())
    }
}

impl View {
    fn proposer(&self) -> Result<Seat, Refusal> {
        let seat = (self.seat).ok_or_else(|| OrderError::NotAPower.refusal(&self.scenario))?;
        if self.situation().realm.is_talks() {
            Ok(seat)
        } else {
            Err(AllianceError::NotTheTalks.refusal(&self.scenario))
        }
    }

    fn terms(&self, text: &str) -> Result<Vec<Term>, Refusal> {
        let mut words = Words::new(text)?;
        match words.is_empty() {
            true => Ok(Vec::new()),
            false => terms(&mut words, &self.scenario.names),
        }
    }

    pub(super) fn draft(&self, text: &str) -> Result<(Vec<Term>, Draft<'_>), Refusal> {
        let terms = self.terms(text)?;
        let after = draft::after(self.situation(), &terms);
        Ok((terms, after.map_err(|error| error.refusal(&self.scenario))?))
    }
}
