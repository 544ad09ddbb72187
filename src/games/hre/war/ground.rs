//! Where an army may go and at what cost (rule 6.3).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::limits::{self, Barrier};
use super::{Army, forts};
use crate::engine::Per;
use crate::games::hre::{Border, Place, Places, Power, Situation, territory};

/// The map as one power finds it. Make it once, and ask it about many armies.
#[derive(Clone, Copy, Debug)]
pub struct Ground<'a> {
    pub now: Situation<'a>,
    pub power: Power,
    pub friendly: Places,
    /// Where hostile units stand in the field.
    pub defended: Places,
}

/// The cheapest way to each province that an army can reach.
#[derive(Clone, Debug)]
pub struct Reach {
    /// The cost in half points, and the province before.
    steps: Per<Place, Option<(u32, Place)>>,
}

impl Reach {
    pub fn destinations(&self) -> Places {
        self.steps.select(Option::is_some)
    }

    /// In half points.
    pub fn cost(&self, place: Place) -> Option<u32> {
        self.steps[place].map(|(cost, _)| cost)
    }

    /// The province from which `place` is entered.
    pub fn before(&self, place: Place) -> Option<Place> {
        self.steps[place].map(|(_, before)| before)
    }

    /// The provinces entered on the way, ending with `place`.
    pub fn route(&self, mut place: Place) -> Vec<Place> {
        let mut route = Vec::new();
        while let Some((_, previous)) = self.steps[place] {
            route.push(place);
            place = previous;
        }
        route.reverse();
        route
    }
}

impl<'a> Ground<'a> {
    pub fn new(now: Situation<'a>, power: Power) -> Self {
        let barring = now
            .realm
            .units
            .iter()
            .filter(|unit| forts::bars(now, unit, power.into()));
        Self {
            now,
            power,
            friendly: territory::friendly(now, power.into()),
            defended: barring.map(|unit| unit.place).collect(),
        }
    }

    /// 6.3, in half points.
    pub fn cost(&self, from: Place, to: Place) -> u32 {
        let (scenario, info) = (self.now.scenario, &self.now.scenario[to]);
        let figures = &scenario.war;
        if self.friendly.contains(to) {
            let polish = info.card == Some(scenario.landmarks.poland);
            return figures
                .friendly_halves
                .max(if polish { figures.polish_halves } else { 0 });
        }
        let border = matches!(info.border(from), Border::River | Border::Mountain);
        figures.hostile_halves
            + u32::from(info.forest) * figures.forest_halves
            + u32::from(border) * figures.border_halves
    }

    /// 6.3 and section 8: whether a march ends on entering.
    pub fn stops(&self, place: Place) -> bool {
        self.defended.contains(place) || self.is_closed_pass(place)
    }

    pub(super) fn is_closed_pass(&self, place: Place) -> bool {
        let valtelline = self.now.scenario.landmarks.valtelline;
        self.now.scenario[place].card == Some(valtelline)
            && self.now.realm.cards[valtelline].controller() != Some(self.power)
    }

    pub fn barrier(&self, army: &Army, to: Place) -> Option<Barrier> {
        limits::on_land(self.now, army, to).or_else(|| match self.defended.contains(to) {
            false => None,
            true if army.units.is_empty() => Some(Barrier::NoUnits),
            true => limits::field_restraint(self.now, self.power, to),
        })
    }

    /// Where an army can go for at most `halves`.
    pub fn reach(&self, army: &Army, halves: u32) -> Reach {
        let mut steps = self.now.scenario.places.map(|_, _| None);
        let mut frontier = BinaryHeap::from([Reverse((0, army.place))]);
        while let Some(Reverse((spent, from))) = frontier.pop() {
            if from != army.place && self.stops(from) {
                continue;
            }
            for to in self.now.scenario[from].adjacent.without(army.place).iter() {
                let cost = spent + self.cost(from, to);
                let better = cost <= halves && steps[to].is_none_or(|(best, _)| cost < best);
                if better && self.barrier(army, to).is_none() {
                    steps[to] = Some((cost, from));
                    frontier.push(Reverse((cost, to)));
                }
            }
        }
        Reach { steps }
    }
}

/// Half points as people write them: "2½".
pub fn points(halves: u32) -> String {
    match (halves / 2, halves % 2) {
        (0, 1) => "½".to_owned(),
        (whole, 1) => format!("{whole}½"),
        (whole, _) => whole.to_string(),
    }
}
