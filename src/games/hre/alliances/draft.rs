//! What terms do, tried on a copy of the realm (rules 5.1 and 1.10).

use super::{AllianceError, Good, Term};
use crate::engine::InForce;
use crate::games::hre::error::ensure;
use crate::games::hre::{
    Alliance, Arm, Card, Leader, Leaders, Owner, Place, Power, Powers, Realm, Scenario, Situation,
    Status, Whereabouts, corrections, ownership, territory, war,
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
    corrections: InForce,
}

/// Checks terms in the order written, and applies them to a copy.
pub fn after<'a>(now: Situation<'a>, terms: &[Term]) -> Result<Draft<'a>, AllianceError> {
    let mut draft = Draft {
        scenario: now.scenario,
        realm: now.realm.clone(),
        parties: Powers::NONE,
        corrections: now.corrections(),
        ransom: terms.iter().any(|term| matches!(term, Term::Release(_))),
    };
    terms.iter().try_for_each(|term| draft.apply(term))?;
    Ok(draft)
}

/// The power that a captive would serve again, itself or through a minor state.
pub fn homeward(now: Situation, leader: Leader) -> Option<Power> {
    now.patron(now.scenario[leader].nation?)
}

/// 5.1: to his capital, or as in 4.7 if enemies alone stand there. A mercenary is for hire.
fn freed(now: Situation, leader: Leader) -> Whereabouts {
    let Some(owner) = now.scenario[leader].nation else {
        return Whereabouts::Waiting;
    };
    let home = match owner {
        Owner::Power(power) => Some(now.scenario.powers[power].capital),
        Owner::Minor(card) => match now.realm.cards[card] {
            Status::Conquered(_) | Status::Removed => None,
            _ => (now.scenario.opening.leaders[leader].place())
                .or_else(|| now.scenario[card].provinces.iter().next()),
        },
        Owner::Marauders => None,
    };
    home.map_or(Whereabouts::Waiting, |home| {
        let mut units = now.realm.land_units_in(home).peekable();
        let lost = units.peek().is_some() && units.all(|unit| now.hostile(owner, unit.owner));
        let alone = war::Army::new(now, home, Leaders::one(leader), Vec::new());
        let is_open = |to| war::may_fall_back(now, &alone, to);
        let refuge = lost
            .then(|| territory::refuge(now, owner, home, is_open))
            .flatten();
        Whereabouts::Serving(owner, refuge.unwrap_or(home))
    })
}

impl Draft<'_> {
    pub fn situation(&self) -> Situation<'_> {
        Situation::under(self.corrections, self.scenario, &self.realm)
    }

    /// Whether `good` could pass between these powers, if the giver had it.
    pub(super) fn may_pass(&self, good: Good, from: Power, to: Power) -> Result<(), AllianceError> {
        ensure(from != to, AllianceError::GivesToItself(from))?;
        let ransom = self.ransom && matches!(good, Good::Crowns(_));
        ensure(
            ransom || self.realm.allied(from, to),
            AllianceError::NotAllied { from, to },
        )?;
        let seating = &self.scenario.seating;
        let restricted = seating.players() > 2 && seating.fellows(from).contains(to);
        match good {
            Good::Card(_) if restricted => Err(AllianceError::CardAmongFellows),
            Good::Crowns(_) if restricted && !seating.is_dominant(from) => {
                Err(AllianceError::CrownsFromLesserFellow)
            }
            _ => Ok(()),
        }
    }

    /// What `card` would be in the hands of `to`.
    pub(super) fn passed(
        &self,
        card: Card,
        from: Power,
        to: Power,
    ) -> Result<Status, AllianceError> {
        ensure(
            card != self.scenario.landmarks.hre,
            AllianceError::ImperialCrown,
        )?;
        ensure(
            !self.scenario[card].is_reserve(),
            AllianceError::ReserveCard(card),
        )?;
        match self.realm.cards[card] {
            Status::Conquered(power) if power == from => Ok(Status::Conquered(to)),
            Status::Influenced(power) if power == from => Ok(Status::Influenced(to)),
            Status::Controlled(power) if power == from => Ok(Status::Controlled(to)),
            _ => Err(AllianceError::CardNotHeld(from, card)),
        }
    }

    fn apply(&mut self, term: &Term) -> Result<(), AllianceError> {
        match *term {
            Term::Alliance(alliance, ref powers) => self.ally(alliance, powers)?,
            Term::Transfer { good, from, to } => {
                self.may_pass(good, from, to)?;
                self.parties = self.parties.with(from).with(to);
                match good {
                    Good::Crowns(crowns) => self.pay(crowns, from, to)?,
                    Good::Card(card) => self.cede(card, from, to)?,
                    Good::Units(units, arm, place) => {
                        let nationals_too = self.situation().in_force(corrections::NATIONAL_UNITS);
                        let stack = self.stack(from, arm, place, nationals_too);
                        let held = Good::Units(stack.len() as u32, arm, place);
                        self.lend(units, (&stack, held), from, to)?
                    }
                    Good::Mercenaries(units, arm, place) => {
                        let stack = self.stack(from, arm, place, false);
                        let held = Good::Mercenaries(stack.len() as u32, arm, place);
                        self.lend(units, (&stack, held), from, to)?
                    }
                }
            }
            Term::Release(leader) => self.release(leader)?,
            Term::Promise(power, _) | Term::With(power) => self.parties.insert(power),
            Term::Peace => {
                ensure(!self.realm.congress.peace, AllianceError::PeaceAgreed)?;
                (self.realm.congress.peace, self.parties) = (true, Power::EVERY);
            }
        }
        Ok(())
    }

    fn ally(&mut self, alliance: Alliance, powers: &[Power]) -> Result<(), AllianceError> {
        let before = self.situation().realm.members(alliance);
        for &power in powers {
            let old = self.realm.alliance[power].replace(alliance);
            if let Some(other) = old.filter(|&old| old != alliance) {
                return Err(AllianceError::InAnother(power, other));
            }
        }
        let members = self.situation().realm.members(alliance);
        ensure(members.len() > 1, AllianceError::AllianceOfOne(alliance))?;
        ensure(members != before, AllianceError::AlreadyMembers(alliance))?;
        self.parties = self.parties | members;
        Ok(())
    }

    fn pay(&mut self, crowns: u32, from: Power, to: Power) -> Result<(), AllianceError> {
        let held = self.realm.crowns[from];
        ensure(crowns > 0, AllianceError::NoCrowns)?;
        if crowns > held {
            return Err(AllianceError::TooFewCrowns {
                power: from,
                held,
                crowns,
            });
        }
        self.realm.crowns[from] -= crowns;
        self.realm.crowns[to] = self.realm.crowns[to].saturating_add(crowns);
        Ok(())
    }

    /// The provinces that the giver has taken go with the card.
    fn cede(&mut self, card: Card, from: Power, to: Power) -> Result<(), AllianceError> {
        let status = self.passed(card, from, to)?;
        let votes = self.scenario[card].elector
            && status.holder().is_some()
            && self.situation().in_force(corrections::VOTES_FIRST);
        if votes && self.realm.congress.giver_of(card).is_none() {
            self.realm.congress.traded_electors.push((card, from));
        }
        ownership::set_card(&mut self.realm, self.scenario, card, status);
        for place in self.scenario[card].provinces.iter() {
            if self.realm.taken[place] == Some(from) {
                self.realm.taken[place] = Some(to);
            }
        }
        Ok(())
    }

    /// A power's units of one type in a province, mercenaries first.
    fn stack(&self, power: Power, arm: Arm, place: Place, nationals_too: bool) -> Vec<usize> {
        let mut units = self.realm.pick_units(|unit| {
            (unit.mercenary || nationals_too)
                && (unit.owner, unit.arm, unit.place) == (power.into(), arm, place)
        });
        units.sort_by_key(|&index| !self.realm.units[index].mercenary);
        units
    }

    fn lend(
        &mut self,
        units: u32,
        (stack, held): (&[usize], Good),
        from: Power,
        to: Power,
    ) -> Result<(), AllianceError> {
        ensure(units > 0, AllianceError::NoUnits)?;
        let power = from;
        let given = stack
            .get(..units as usize)
            .ok_or(AllianceError::TooFewUnits { power, held, units })?;
        given
            .iter()
            .for_each(|&index| self.realm.units[index].pass_to(to));
        Ok(())
    }

    fn release(&mut self, leader: Leader) -> Result<(), AllianceError> {
        let Whereabouts::Captive(captor) = self.realm.leaders[leader] else {
            return Err(AllianceError::NotACaptive(leader));
        };
        let now = self.situation();
        let (home, whereabouts) = (homeward(now, leader), freed(now, leader));
        self.parties = self.parties.with(captor).with(home.unwrap_or(captor));
        self.realm.leaders[leader] = whereabouts;
        Ok(())
    }
}
