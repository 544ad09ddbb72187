//! What terms do, tried on a copy of the realm (rules 5.1 and 1.10).

use super::{Good, RULE, Term};
use crate::engine::{Refusal, Rule, count};
use crate::games::hre::referee::Ruling;
use crate::games::hre::{
    Alliance, Arm, Card, Leader, Owner, Place, Power, Powers, Realm, Scenario, Situation, Status,
    Unit, Whereabouts,
};

/// The realm as a deal would leave it.
#[derive(Clone, Debug)]
pub struct Draft<'a> {
    pub scenario: &'a Scenario,
    pub realm: Realm,
    /// The powers whose consent the terms need.
    pub parties: Powers,
    /// Whether it frees a leader, so that crowns can pass between any powers.
    pub ransom: bool,
}

fn ensure(holds: bool, reason: impl FnOnce() -> String) -> Ruling {
    if holds {
        Ok(())
    } else {
        Err(Refusal::new(reason()).rule(RULE))
    }
}

impl<'a> Situation<'a> {
    /// Checks terms in the order written, and applies them to a copy.
    pub fn after(self, terms: &[Term]) -> Result<Draft<'a>, Refusal> {
        let mut draft = Draft {
            scenario: self.scenario,
            realm: self.realm.clone(),
            parties: Powers::NONE,
            ransom: terms.iter().any(|term| matches!(term, Term::Release(_))),
        };
        terms.iter().try_for_each(|term| draft.apply(term))?;
        Ok(draft)
    }

    pub fn members(self, alliance: Alliance) -> Powers {
        self.alliance.select(|&joined| joined == Some(alliance))
    }

    /// The power that a captive would serve again, itself or through a minor state.
    pub fn homeward(self, leader: Leader) -> Option<Power> {
        self.patron(self.scenario[leader].nation?)
    }

    /// 5.1: to his capital, or as in 4.7 if enemies alone stand there. A mercenary is for hire.
    fn freed(self, leader: Leader) -> Whereabouts {
        let Some(owner) = self.scenario[leader].nation else {
            return Whereabouts::Waiting;
        };
        let home = match owner {
            Owner::Power(power) => Some(self.scenario.powers[power].capital),
            Owner::Minor(card) => match self.cards[card] {
                Status::Conquered(_) | Status::Removed => None,
                _ => (self.scenario.opening.leaders[leader].place())
                    .or_else(|| self.scenario[card].provinces.iter().next()),
            },
            Owner::Marauders => None,
        };
        home.map_or(Whereabouts::Waiting, |home| {
            let mut units = self.land_units_in(home).peekable();
            let lost = units.peek().is_some() && units.all(|unit| self.hostile(owner, unit.owner));
            let refuge = lost.then(|| self.refuge(owner, home)).flatten();
            Whereabouts::Serving(owner, refuge.unwrap_or(home))
        })
    }
}

impl Draft<'_> {
    pub fn situation(&self) -> Situation<'_> {
        Situation::new(self.scenario, &self.realm)
    }

    /// Whether `good` could pass between these powers, if the giver had it.
    pub(super) fn may_pass(&self, good: Good, from: Power, to: Power) -> Ruling {
        let (giver, taker) = (from.as_subject(), to.in_sentence());
        ensure(from != to, || format!("{giver} cannot give to itself"))?;
        let ransom = self.ransom && matches!(good, Good::Crowns(_));
        ensure(ransom || self.realm.allied(from, to), || {
            format!("{giver} can give nothing to {taker}, which is not its ally")
        })
        .map_err(|why| why.hint("Put an alliance earlier in the same offer."))?;
        let seating = &self.scenario.seating;
        let restricted = seating.players() > 2 && seating.fellows(from).contains(to);
        let reason = match good {
            Good::Card(_) if restricted => "One player's powers pass no cards to each other",
            Good::Crowns(_) if restricted && !seating.is_dominant(from) => {
                "Among one player's powers, crowns pass only from the dominant one"
            }
            _ => return Ok(()),
        };
        Err(Refusal::new(reason).rule(Rule("1.10")))
    }

    /// What `card` would be in the hands of `to`.
    pub(super) fn passed(&self, card: Card, from: Power, to: Power) -> Result<Status, Refusal> {
        let info = &self.scenario[card];
        ensure(card != self.scenario.landmarks.hre, || {
            "The imperial crown changes hands only by election".into()
        })?;
        if info.is_reserve() {
            let reason = format!("{} is a reserve card, and never changes hands", info.name);
            return Err(Refusal::new(reason).rule(Rule("1.3")));
        }
        match self.realm.cards[card] {
            Status::Conquered(power) if power == from => Ok(Status::Conquered(to)),
            Status::Influenced(power) if power == from => Ok(Status::Influenced(to)),
            Status::Controlled(power) if power == from => Ok(Status::Controlled(to)),
            _ => {
                let reason = format!("{} does not have {}", from.as_subject(), info.name);
                Err(Refusal::new(reason).rule(RULE))
            }
        }
    }

    fn apply(&mut self, term: &Term) -> Ruling {
        match *term {
            Term::Alliance(alliance, ref powers) => self.ally(alliance, powers)?,
            Term::Transfer { good, from, to } => {
                self.may_pass(good, from, to)?;
                self.parties = self.parties.with(from).with(to);
                match good {
                    Good::Crowns(crowns) => self.pay(crowns, from, to)?,
                    Good::Card(card) => self.cede(card, from, to)?,
                    Good::Units(units, arm, place) => self.lend(units, arm, place, from, to)?,
                }
            }
            Term::Release(leader) => self.release(leader)?,
            Term::Promise(power, _) | Term::With(power) => self.parties.insert(power),
            Term::Peace => {
                ensure(!self.realm.congress.peace, || {
                    "Peace has already been agreed".into()
                })?;
                (self.realm.congress.peace, self.parties) = (true, Power::EVERY);
            }
        }
        Ok(())
    }

    fn ally(&mut self, alliance: Alliance, powers: &[Power]) -> Ruling {
        let before = self.situation().members(alliance);
        for &power in powers {
            let old = self.realm.alliance[power].replace(alliance);
            if let Some(other) = old.filter(|&old| old != alliance) {
                let (power, other) = (power.as_subject(), other.name());
                let reason = format!("{power} is in the {other}, and can be in only one alliance");
                return Err(Refusal::new(reason).rule(RULE).hint("It must leave first."));
            }
        }
        let (members, name) = (self.situation().members(alliance), alliance.name());
        ensure(members.len() > 1, || {
            format!("The {name} needs at least two members")
        })?;
        ensure(members != before, || {
            format!("Every power named is already in the {name}")
        })?;
        self.parties = self.parties | members;
        Ok(())
    }

    fn pay(&mut self, crowns: u32, from: Power, to: Power) -> Ruling {
        let held = self.realm.crowns[from];
        ensure(crowns > 0, || "At least 1 crown must change hands".into())?;
        ensure(crowns <= held, || {
            let (giver, held) = (from.as_subject(), count(held, "crown"));
            format!("{giver} has {held}, and cannot give {crowns}")
        })?;
        self.realm.crowns[from] -= crowns;
        self.realm.crowns[to] = self.realm.crowns[to].saturating_add(crowns);
        Ok(())
    }

    /// The provinces that the giver has taken go with the card.
    fn cede(&mut self, card: Card, from: Power, to: Power) -> Ruling {
        let status = self.passed(card, from, to)?;
        self.realm.set_card(self.scenario, card, status);
        for place in self.scenario[card].provinces.iter() {
            if self.realm.taken[place] == Some(from) {
                self.realm.taken[place] = Some(to);
            }
        }
        Ok(())
    }

    fn lend(&mut self, units: u32, arm: Arm, place: Place, from: Power, to: Power) -> Ruling {
        let fits = |unit: &Unit| {
            unit.mercenary && (unit.owner, unit.arm, unit.place) == (from.into(), arm, place)
        };
        let held = self.realm.units.iter().filter(|unit| fits(unit)).count() as u32;
        ensure(units > 0, || "At least 1 unit must change hands".into())?;
        ensure(units <= held, || {
            let held = Good::Units(held, arm, place).describe(self.scenario);
            format!("{} has {held}, and cannot give {units}", from.as_subject())
        })?;
        let theirs = self.realm.units.iter_mut().filter(|unit| fits(unit));
        for unit in theirs.take(units as usize) {
            unit.owner = to.into();
        }
        Ok(())
    }

    fn release(&mut self, leader: Leader) -> Ruling {
        let Whereabouts::Captive(captor) = self.realm.leaders[leader] else {
            let reason = format!("{} is not a captive", self.scenario[leader].name);
            return Err(Refusal::new(reason).rule(RULE));
        };
        let now = self.situation();
        let (home, whereabouts) = (now.homeward(leader), now.freed(leader));
        self.parties = self.parties.with(captor).with(home.unwrap_or(captor));
        self.realm.leaders[leader] = whereabouts;
        Ok(())
    }
}
