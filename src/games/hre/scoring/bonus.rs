//! Dynastic bonus points (rule 7.2).

use serde::Deserialize;

use crate::games::hre::{Cards, Faith, Owner, Party, Places, Power, Scenario, Situation, Unit};

/// So many points for each time that a power has a feat to its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bonus {
    pub points: i32,
    pub feat: Feat,
    /// For a feat that [needs places](Feat::needs_places).
    pub places: Places,
    /// Completes "2 points for …".
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feat {
    /// Each of the places where it has land units, or at sea a fleet.
    Occupied,
    /// Each state that borders its home provinces, and in which it has land units.
    NeighbourOccupied,
    /// Each of the places that it occupies, has taken or has the card of.
    Mastered,
    NotMastered,
    /// Each of the places with a fleet that it commands.
    Patrolled,
    /// Once, if the provinces of the cards that it holds link all the places.
    Road,
    CatholicCard,
    ProtestantCard,
    Elector,
    Emperor,
    NotEmperor,
    CatholicEmperor,
    ProtestantEmperor,
}

impl Feat {
    pub fn needs_places(self) -> bool {
        matches!(
            self,
            Self::Occupied | Self::Mastered | Self::NotMastered | Self::Patrolled | Self::Road
        )
    }
}

impl Situation<'_> {
    /// How many times a power earns a bonus.
    pub(super) fn times_earned(self, power: Power, bonus: &Bonus) -> usize {
        let (scenario, places) = (self.scenario, bonus.places);
        let held_of = |test: fn(&Faith) -> bool| {
            self.held_by(power)
                .filter(|card| self.faiths(card).iter().any(test))
                .len()
        };
        let emperor_among = |party| {
            self.emperor()
                .is_some_and(|emperor| self.belongs(emperor, party))
        };
        match bonus.feat {
            Feat::Occupied => (places & occupied_by(self, power)).len(),
            Feat::NeighbourOccupied => neighbours_occupied(self, power).len(),
            Feat::Mastered => mastered(self, power, places).len(),
            Feat::NotMastered => (places - mastered(self, power, places)).len(),
            Feat::Patrolled => {
                let ours =
                    |unit: &Unit| !unit.arm.is_land() && self.commander(unit.owner) == Some(power);
                places.filter(|place| self.units_in(place).any(ours)).len()
            }
            Feat::Road => has_road(self, power, places).into(),
            Feat::CatholicCard => held_of(|faith| *faith == Faith::Catholic),
            Feat::ProtestantCard => held_of(|faith| faith.is_protestant()),
            Feat::Elector => self
                .held_by(power)
                .filter(|card| scenario[card].elector)
                .len(),
            Feat::Emperor => (self.emperor() == Some(power)).into(),
            Feat::NotEmperor => (self.emperor() != Some(power)).into(),
            Feat::CatholicEmperor => emperor_among(Party::Catholics).into(),
            Feat::ProtestantEmperor => emperor_among(Party::Protestants).into(),
        }
    }
}

/// A fleet in port occupies nothing (6.10).
fn occupied_by(now: Situation, power: Power) -> Places {
    let own = now
        .units
        .iter()
        .filter(|unit| unit.owner == Owner::Power(power));
    own.filter(|unit| unit.arm.is_land() || now.scenario[unit.place].is_sea)
        .map(|unit| unit.place)
        .collect()
}

fn mastered(now: Situation, power: Power, places: Places) -> Places {
    (places & occupied_by(now, power)) | places.filter(|place| now.master(place) == Some(power))
}

fn provinces_on(scenario: &Scenario, cards: Cards) -> Places {
    cards
        .iter()
        .fold(Places::NONE, |all, card| all | scenario[card].provinces)
}

fn neighbours_occupied(now: Situation, power: Power) -> Cards {
    let (scenario, occupied) = (now.scenario, occupied_by(now, power));
    let home = provinces_on(
        now.scenario,
        scenario.cards.select(|card| card.home_of() == Some(power)),
    );
    let neighbours: Cards = scenario
        .around(home)
        .iter()
        .filter_map(|place| scenario[place].card)
        .collect();
    neighbours.filter(|card| !(scenario[card].provinces & occupied).is_empty())
}

fn has_road(now: Situation, power: Power, ends: Places) -> bool {
    let open = provinces_on(now.scenario, now.held_by(power));
    let mut reached = ends.iter().take(1).collect::<Places>() & open;
    loop {
        match now.scenario.around(reached) & open {
            further if further.is_empty() => return (ends - reached).is_empty(),
            further => reached = reached | further,
        }
    }
}
