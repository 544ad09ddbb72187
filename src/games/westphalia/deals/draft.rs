//! What terms do to a position, and why one may be impossible.

use super::{Good, Pledge, Promise, Term, TermError};
use crate::games::westphalia::{
    Area, Europe, Power, Powers, Scenario, Situation, Step, Track, TradedCard,
};

/// A copy of the position with some terms applied.
#[derive(Clone, Debug)]
pub struct Draft<'a> {
    scenario: &'a Scenario,
    pub europe: Europe,
    /// The secret Dutch cards. If they are not known, a term that asks for one is not checked.
    pub hand: Option<Vec<u32>>,
}

/// Applies terms, in the order written, to a copy of the position.
pub fn after<'a>(
    now: Situation<'a>,
    terms: &[Term],
    hand: Option<&[u32]>,
) -> Result<Draft<'a>, TermError> {
    let mut draft = Draft {
        scenario: now.scenario,
        europe: now.europe.clone(),
        hand: hand.map(Vec::from),
    };
    terms.iter().try_for_each(|term| draft.apply(term))?;
    if draft.europe.units[Power::France] != now.europe.units[Power::France] {
        // 2.9
        draft.europe.french_armies = None;
    }
    Ok(draft)
}

impl Draft<'_> {
    pub fn situation(&self) -> Situation<'_> {
        Situation::new(self.scenario, &self.europe)
    }

    fn apply(&mut self, term: &Term) -> Result<(), TermError> {
        match *term {
            Term::Transfer {
                from: one,
                to: other,
                ..
            }
            | Term::Swap(one, other)
            | Term::Truce(one, other)
                if one == other =>
            {
                Err(TermError::WithItself(one))
            }
            Term::Transfer { good, from, to } => self.transfer(good, from, to),
            Term::Swap(one, other) => self.swap(one, other),
            Term::Track { track, by, with } => self.shift(track, by, with),
            Term::Truce(one, other) => self.truce(one, other),
            Term::Peace if self.europe.peace => {
                Err(TermError::NotHostile(Power::Spain, Power::Dutch))
            }
            Term::Peace => {
                self.europe.peace = true;
                Ok(())
            }
            Term::Promise(ref promise) => self.promise(promise),
            Term::With(_) => Ok(()),
        }
    }

    fn transfer(&mut self, good: Good, from: Power, to: Power) -> Result<(), TermError> {
        let (held, count) = match good {
            Good::Units(count) => (&mut self.europe.units, count),
            Good::Prestige(count) => (&mut self.europe.prestige, count),
            Good::Debt(count) => (&mut self.europe.debt, count),
            Good::Ships(count) => return self.hand_over_ships(count, from, to),
            Good::Card(value) => return self.pass_card(value, from, to),
            Good::Claim(area) => return self.cede(area, from, to),
        };
        if count == 0 {
            return Err(TermError::Nothing);
        }
        let has = held[from];
        held[from] = has.checked_sub(count).ok_or(TermError::Lacks {
            power: from,
            good,
            has,
        })?;
        held[to] += count;
        Ok(())
    }

    /// Only the Dutch have a fleet, so to anyone else its ships are units.
    fn hand_over_ships(&mut self, count: u32, from: Power, to: Power) -> Result<(), TermError> {
        if count == 0 {
            return Err(TermError::Nothing);
        }
        let has = if from == Power::Dutch {
            self.europe.ships
        } else {
            0
        };
        self.europe.ships = has.checked_sub(count).ok_or(TermError::Lacks {
            power: from,
            good: Good::Ships(count),
            has,
        })?;
        self.europe.units[to] += count;
        Ok(())
    }

    /// A face-up card goes before a secret one of the same value.
    fn pass_card(&mut self, value: u32, from: Power, to: Power) -> Result<(), TermError> {
        let face_up = TradedCard {
            holder: from,
            value,
        };
        match self.europe.traded.iter().position(|card| *card == face_up) {
            Some(index) => _ = self.europe.traded.remove(index),
            None if from == Power::Dutch => self.take_from_hand(value)?,
            None => {
                return Err(TermError::Lacks {
                    power: from,
                    good: Good::Card(value),
                    has: 0,
                });
            }
        }
        self.europe.traded.push(TradedCard { holder: to, value });
        self.europe.traded.sort_unstable();
        Ok(())
    }

    fn take_from_hand(&mut self, value: u32) -> Result<(), TermError> {
        match &mut self.hand {
            Some(hand) => {
                let index = hand.iter().position(|&card| card == value);
                hand.remove(index.ok_or(TermError::NotInHand(value))?);
            }
            None if self.scenario.commerce.contains(&value) => {}
            None => return Err(TermError::NoSuchCard(value)),
        }
        self.europe.hand_size = self.europe.hand_size.saturating_sub(1);
        Ok(())
    }

    fn cede(&mut self, area: Area, from: Power, to: Power) -> Result<(), TermError> {
        if self.europe.claims[area].count(from) == 0 {
            return Err(TermError::Lacks {
                power: from,
                good: Good::Claim(area),
                has: 0,
            });
        }
        if let Some(&theatre) = self.scenario[area]
            .theatres
            .iter()
            .find(|theatre| !theatre.admits(to))
        {
            return Err(TermError::Barred {
                power: to,
                area,
                theatre,
            });
        }
        self.europe.claims[area].transfer(from, to);
        Ok(())
    }

    fn swap(&mut self, one: Power, other: Power) -> Result<(), TermError> {
        if self.europe.step == Step::Opening {
            return Err(TermError::BeforeInitiative);
        }
        let (one, other) = (self.europe.place(one), self.europe.place(other));
        self.europe.turn_order.swap(one, other);
        Ok(())
    }

    fn shift(&mut self, track: Track, by: i32, with: Power) -> Result<(), TermError> {
        if !track.partners().contains(&with) {
            return Err(TermError::WrongPartner(track));
        }
        if by == 0 {
            return Err(TermError::Nothing);
        }
        let at = self.europe.track(track);
        let moved = at
            .checked_add_signed(by)
            .filter(|&to| to <= self.scenario.figures.tracks.top);
        *self.europe.track_mut(track) = moved.ok_or(TermError::OffTrack { track, at, by })?;
        Ok(())
    }

    fn truce(&mut self, one: Power, other: Power) -> Result<(), TermError> {
        let pair = Powers::pair(one, other);
        if !self.europe.hostile(one, other) {
            return Err(TermError::NotHostile(one, other));
        }
        if pair == Term::Peace.parties() {
            return Err(TermError::NeedsPeace);
        }
        self.europe.truces.push(pair);
        Ok(())
    }

    fn promise(&mut self, promise: &Promise) -> Result<(), TermError> {
        if let Pledge::NoClaimFrom(power) | Pledge::NoAttack(power) | Pledge::NoIntercept(power) =
            promise.pledge
            && power == promise.by
        {
            return Err(TermError::WithItself(power));
        }
        if !self.europe.promises.contains(promise) {
            self.europe.promises.push(promise.clone());
        }
        Ok(())
    }
}
