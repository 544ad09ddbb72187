//! Saying yes or no to a deal (section 3).

use super::{Bot, Forecast};
use crate::games::westphalia::deals::{Offer, Pledge, Term};
use crate::games::westphalia::{Power, Powers};

/// The least gain for which it will deal at all.
const LEAST_GAIN: f64 = 0.2;
/// It also wants this part of what the luckiest other party gains, up to [`MOST_ASKED`].
const SHARE: f64 = 0.2;
const MOST_ASKED: f64 = 1.5;
/// What it asks for changing places in the turn order.
const SWAP: f64 = 0.5;

/// Whether a party that gains `gain` should agree, when another gains `theirs`.
pub fn is_fair(gain: f64, theirs: f64) -> bool {
    gain >= (SHARE * theirs).clamp(LEAST_GAIN, MOST_ASKED)
}

impl<'a> Bot<'a> {
    /// Answers the oldest offer that waits for it, or withdraws one of its own that has gone sour.
    pub(super) fn attend_to_offers(&self) -> Option<String> {
        self.view.offers.open().find_map(|offer| {
            let verb = match offer.awaits(self.me.seat()) {
                true if self.accepts(offer) => "accept",
                // A card that it lacks and a price that it dislikes get the same answer.
                true => "decline",
                false if !self.regrets(offer) => return None,
                false if offer.proposer == self.me.seat() => "withdraw",
                false => "decline",
            };
            Some(format!("{verb} {}", offer.code))
        })
    }

    fn accepts(&self, offer: &Offer) -> bool {
        self.weigh(&offer.terms, Powers::seated(offer.parties))
            .is_some_and(|(gain, theirs)| is_fair(gain, theirs))
    }

    /// Whether play has turned a deal that it has agreed to, and that still waits, into a loss.
    fn regrets(&self, offer: &Offer) -> bool {
        offer.accepted.contains(self.me.seat())
            && (self.weigh(&offer.terms, Powers::seated(offer.parties)))
                .is_none_or(|(gain, _)| gain < 0.0)
    }

    /// Its own gain and the greatest of the others'. `None` if it could not do its part.
    fn weigh(&self, terms: &[Term], parties: Powers) -> Option<(f64, f64)> {
        let mut bother = 0.0;
        for term in terms.iter().filter(|it| it.parties().contains(self.me)) {
            match term {
                // It cannot read free words, so it cannot keep them.
                Term::Promise(promise) if matches!(promise.pledge, Pledge::Words(_)) => {
                    return None;
                }
                Term::Swap(..) => bother += SWAP,
                _ => {}
            }
        }
        let after = self.after(terms)?;
        let gain = |power| self.gain_of(power, &after);
        let theirs = parties.without(self.me).iter().map(gain);
        Some((gain(self.me) - bother, theirs.fold(0.0, f64::max)))
    }

    /// The forecast once `terms` have taken effect, if they can.
    pub(super) fn after(&self, terms: &[Term]) -> Option<Forecast<'a>> {
        let draft = self.now.after(terms, self.view.hand.as_deref()).ok()?;
        Some(Forecast::new(
            self.now.scenario,
            &draft.europe,
            self.knowledge,
        ))
    }

    pub(super) fn gain_of(&self, power: Power, after: &Forecast) -> f64 {
        after.worth(power) - self.forecast.worth(power)
    }
}
