//! Events 21 to 36: famine and plague.

use std::collections::BTreeSet;

use super::{Event, News};
use crate::games::hre::referee::Referee;
use crate::games::hre::{Owner, Place, Situation, Status};

impl Situation<'_> {
    /// The strength that `owner` would lose in a province to a famine.
    pub fn famine_toll(self, place: Place, owner: Owner) -> u32 {
        let (scenario, info) = (self.scenario, &self.scenario[place]);
        let mouths: u32 = self.land_units_in(place).map(|unit| unit.strength).sum();
        if mouths < scenario.events.famine_from {
            return 0;
        }
        let barren = |card| {
            card == scenario.landmarks.poland || matches!(self.cards[card], Status::Conquered(_))
        };
        let worse = is_stricken(self, place) || info.card.is_some_and(barren);
        let provides = |leader| {
            let at = &self.leaders[leader];
            at.place() == Some(place) && at.owner().is_some_and(|his| !self.hostile(his, owner))
        };
        let eased = info.river
            || provides(scenario.notables.gustavus)
            || provides(scenario.notables.wallenstein)
            || self.has_open_port(place, owner);
        (scenario.events.famine_loss + u32::from(worse)).saturating_sub(eased.into())
    }
}

fn is_stricken(now: Situation, place: Place) -> bool {
    now.is_looted(place) || now.is_besieged(place)
}

impl Referee<'_, '_> {
    /// Every toll is worked out before any falls.
    pub(super) fn starve(&mut self, event: Event) {
        let now = self.now();
        let everywhere =
            event == Event::Famine || now.turn >= self.scenario.events.plague_everywhere_from;
        let exposed = now
            .units
            .iter()
            .filter(|unit| unit.arm.is_land() && (everywhere || is_stricken(now, unit.place)));
        let stacks: BTreeSet<_> = exposed.map(|unit| (unit.place, unit.owner)).collect();
        let tolls: Vec<_> = stacks
            .into_iter()
            .map(|(place, owner)| (place, owner, now.famine_toll(place, owner)))
            .collect();
        let mut harmed = false;
        for (place, owner, toll) in tolls {
            harmed |= self.lose_in(owner, place, toll, |unit| unit.arm.is_land());
        }
        if !harmed {
            self.announce(News::Harmless);
        }
    }
}
