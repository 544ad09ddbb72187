//! Where an army may go and at what cost (rules 5.2 and 6.3, and section 8).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Army, forts};
use crate::engine::Per;
use crate::games::hre::{Border, Card, Owner, Place, Places, Power, Realm, Situation, territory};

/// Why an army may not enter a place, or attack there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    Swiss,
    PolesStay,
    DutchStay,
    FrenchStay,
    SwedenBound,
    Turkey,
    Ban,
    Truce,
    Treaty,
    NoUnits,
}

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

/// Section 8: whether Sweden is still tied to its war with Poland.
pub fn sweden_is_bound(now: Situation) -> bool {
    !now.realm.campaign.sweden_is_free
        && now.patron_of(now.scenario.landmarks.poland) != Some(Power::Sweden)
}

/// Why `power` may not attack `victim`'s units or garrison in a place.
pub fn restraint(
    now: Situation,
    power: Power,
    victim: Owner,
    place: Place,
    card: Option<Card>,
) -> Option<Barrier> {
    let landmarks = now.scenario.landmarks;
    let is = |state: Card| victim == Owner::Minor(state) || card == Some(state);
    if now.realm.turn == 1 && (is(landmarks.denmark) || is(landmarks.united_provinces)) {
        Some(Barrier::Treaty)
    } else if now.realm.has_truce() && now.scenario[place].in_empire {
        Some(Barrier::Truce)
    } else {
        (power == Power::Sweden && sweden_is_bound(now) && !is(landmarks.poland))
            .then_some(Barrier::SwedenBound)
    }
}

/// Why `power` may not attack the units that stand in the field there.
pub fn field_restraint(now: Situation, power: Power, place: Place) -> Option<Barrier> {
    let mut afield = now
        .realm
        .units_in(place)
        .filter(|unit| forts::bars(now, unit, power.into()));
    afield.find_map(|unit| restraint(now, power, unit.owner, place, None))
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
        let (now, scenario) = (self.now, self.now.scenario);
        let (landmarks, info) = (scenario.landmarks, &scenario[to]);
        let is = |card| info.card == Some(card);
        let national = |power: Power| army.nationals.contains(&power.into());
        let netherlands = || {
            scenario[landmarks.united_provinces].provinces
                | scenario[landmarks.spanish_netherlands].provinces
        };
        let foreigners = [Power::France, Power::Spain, Power::Sweden];
        if let Some(&owner) = army
            .owners
            .iter()
            .find(|&&owner| !now.scenario.admits(to, owner))
        {
            Some(if owner == Owner::Minor(landmarks.poland) {
                Barrier::PolesStay
            } else {
                Barrier::Swiss
            })
        } else if army
            .owners
            .contains(&Owner::Minor(landmarks.united_provinces))
            && !(netherlands() | scenario.around(netherlands())).contains(to)
        {
            Some(Barrier::DutchStay)
        } else if french_stay(now.realm)
            && (army.french_leader || national(Power::France))
            && !is(landmarks.france)
        {
            Some(Barrier::FrenchStay)
        } else if self.power == Power::Sweden
            && sweden_is_bound(now)
            && !self.friendly.contains(to)
            && !is(landmarks.poland)
        {
            Some(Barrier::SwedenBound)
        } else if is(landmarks.turkey)
            && (army.leaders.is_empty() || (army.units.len() as u32) < scenario.war.turkey_units)
        {
            Some(Barrier::Turkey)
        } else if now.realm.has_ban()
            && info.in_empire
            && foreigners
                .into_iter()
                .any(|power| national(power) && now.master(to) != Some(power))
        {
            Some(Barrier::Ban)
        } else if !self.defended.contains(to) {
            None
        } else if army.units.is_empty() {
            Some(Barrier::NoUnits)
        } else {
            field_restraint(now, self.power, to)
        }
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

/// Section 8.
pub(super) fn french_stay(realm: &Realm) -> bool {
    realm.turn == 1 && !realm.campaign.france_was_invaded
}

/// Half points as people write them: "2½".
pub fn points(halves: u32) -> String {
    match (halves / 2, halves % 2) {
        (0, 1) => "½".to_owned(),
        (whole, 1) => format!("{whole}½"),
        (whole, _) => whole.to_string(),
    }
}
