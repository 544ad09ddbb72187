//! Finding a deal that helps both sides: one term, and debt to even it out.

use super::bargain::is_fair;
use super::{Bot, Forecast, best};
use crate::engine::Chance;
use crate::games::westphalia::Power;
use crate::games::westphalia::deals::{Good, Term};

/// The most offers that it makes in a phase, and the most of them to one power.
pub const OFFERS_A_PHASE: usize = 4;
const OFFERS_TO_ONE: usize = 2;
/// The most debt that changes hands.
const MOST_DEBT: u32 = 10;
/// Both sides must gain at least this much, or the offer is not worth anyone's time.
const WORTH_ASKING: f64 = 0.6;

impl Bot<'_> {
    /// Its next offer of this phase, if it has one to make.
    pub(super) fn offer(&self, chance: &mut Chance) -> Option<String> {
        if self.view.offers.made_by(self.me.seat()).count() >= OFFERS_A_PHASE {
            return None;
        }
        let partners = Power::EVERY.without(self.me).iter();
        let deals = partners
            .filter(|&partner| self.may_approach(partner))
            .flat_map(|partner| self.deals_with(partner));
        // A little whim keeps its choice from spelling out its secrets.
        let whim = |(terms, merit)| (terms, merit * f64::from(80 + chance.below(41)));
        let (terms, _) = best(deals.map(whim))?;
        let terms: Vec<_> = terms.iter().map(|it| it.text(self.now.scenario)).collect();
        Some(format!("offer {}", terms.join("; ")))
    }

    /// It does not press a power that has yet to answer it.
    fn may_approach(&self, partner: Power) -> bool {
        let made = self.view.offers.made_by(self.me.seat());
        let mut made = made.filter(|offer| offer.parties.contains(partner.seat()));
        made.clone().count() < OFFERS_TO_ONE && made.all(|offer| !offer.open)
    }

    /// Each deal worth offering to `partner`, with its merit.
    fn deals_with(&self, partner: Power) -> impl Iterator<Item = (Vec<Term>, f64)> {
        let wares = self.wares(partner).into_iter().map(|term| vec![term]);
        // A major power may simply pay a minor's debts.
        let needs = |one: Power, other| one.dependants().contains(other);
        let subsidy = (needs(self.me, partner) || needs(partner, self.me)).then(Vec::new);
        let deals = wares.chain(subsidy);
        let deals = deals.filter_map(move |terms| self.priced(terms, partner));
        let fresh = deals.filter(|(terms, _)| !self.has_asked_in_vain(&terms[0]));
        fresh.map(|(terms, merit)| match self.guess_in(&terms[0]) {
            Some(value) => (terms, merit * self.chance_in_hand(value)),
            None => (terms, merit),
        })
    }

    /// Whether it has asked for the same thing in this phase, in any amount and at any price,
    /// without getting it.
    fn has_asked_in_vain(&self, wanted: &Term) -> bool {
        let same = |term: &Term| match (term, wanted) {
            // Another guess is another thing.
            _ if self.guess_in(wanted).is_some() => term == wanted,
            (Term::Transfer { good, .. }, Term::Transfer { good: other, .. }) => {
                std::mem::discriminant(good) == std::mem::discriminant(other)
                    && (good == other || !matches!(good, Good::Claim(_)))
                    && term.parties() == wanted.parties()
            }
            (Term::Track { track, .. }, Term::Track { track: other, .. }) => {
                track == other && term.parties() == wanted.parties()
            }
            _ => term == wanted,
        };
        let mut made = self.view.offers.made_by(self.me.seat());
        made.any(|offer| !offer.is_agreed() && offer.terms.first().is_some_and(same))
    }

    /// Adds the debt that best shares out the gain from `terms`, if there is any gain to share.
    fn priced(&self, mut terms: Vec<Term>, partner: Power) -> Option<(Vec<Term>, f64)> {
        let gains = |after: &Forecast| (self.gain_of(self.me, after), self.gain_of(partner, after));
        let unpriced = self.after(&terms)?;
        let (mine, theirs) = gains(&unpriced);
        if !terms.is_empty() && mine + theirs < 0.0 {
            return None;
        }
        // Whoever gains more takes over debt. In a subsidy, that is the major power.
        let pays = mine > theirs || (terms.is_empty() && self.me.is_major());
        let (from, to) = if pays {
            (partner, self.me)
        } else {
            (self.me, partner)
        };
        let prices = (0..=MOST_DEBT).map_while(|debt| {
            let (mine, theirs) = gains(&unpriced.with_debt_moved(debt, from, to)?);
            let payers = if pays { mine } else { theirs };
            // Goods that are too dear at one price are too dear at the next.
            (terms.is_empty() || payers >= WORTH_ASKING).then_some((debt, mine, theirs))
        });
        let fair = prices.filter(|&(_, mine, theirs)| {
            is_fair(mine, theirs) && is_fair(theirs, mine) && mine.min(theirs) >= WORTH_ASKING
        });
        let (debt, merit) = best(fair.map(|(debt, mine, theirs)| (debt, mine * theirs)))?;
        let good = Good::Debt(debt);
        terms.extend((debt > 0).then_some(Term::Transfer { good, from, to }));
        Some((terms, merit))
    }
}
