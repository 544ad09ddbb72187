//! How often a power earns each of its bonuses (rule 7.2).

use super::{Bonus, Feat};
use crate::games::hre::{Cards, Faith, Owner, Party, Places, Power, Scenario, Situation, Unit};

/// How many times a power earns a bonus.
pub(super) fn times_earned(now: Situation, power: Power, bonus: &Bonus) -> usize {
    let (scenario, places) = (now.scenario, bonus.places);
    let held_of = |test: fn(&Faith) -> bool| {
        now.realm
            .held_by(power)
            .filter(|card| now.faiths(card).iter().any(test))
            .len()
    };
    let emperor_among = |party| {
        now.emperor()
            .is_some_and(|emperor| now.belongs(emperor, party))
    };
    match bonus.feat {
        Feat::Occupied => (places & occupied_by(now, power)).len(),
        Feat::NeighbourOccupied => neighbours_occupied(now, power).len(),
        Feat::Mastered => mastered(now, power, places).len(),
        Feat::NotMastered => (places - mastered(now, power, places)).len(),
        Feat::Patrolled => {
            let ours =
                |unit: &Unit| !unit.arm.is_land() && now.commander(unit.owner) == Some(power);
            places
                .filter(|place| now.realm.units_in(place).any(ours))
                .len()
        }
        Feat::Road => has_road(now, power, places).into(),
        Feat::CatholicCard => held_of(|faith| *faith == Faith::Catholic),
        Feat::ProtestantCard => held_of(|faith| faith.is_protestant()),
        Feat::Elector => now
            .realm
            .held_by(power)
            .filter(|card| scenario[card].elector)
            .len(),
        Feat::Always => 1,
        Feat::Emperor => (now.emperor() == Some(power)).into(),
        Feat::NotEmperor => (now.emperor() != Some(power)).into(),
        Feat::CatholicEmperor => emperor_among(Party::Catholics).into(),
        Feat::ProtestantEmperor => emperor_among(Party::Protestants).into(),
    }
}

/// A fleet in port occupies nothing (6.10).
fn occupied_by(now: Situation, power: Power) -> Places {
    let own = now
        .realm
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
    let open = provinces_on(now.scenario, now.realm.held_by(power));
    let mut reached = ends.iter().take(1).collect::<Places>() & open;
    loop {
        match now.scenario.around(reached) & open {
            further if further.is_empty() => return (ends - reached).is_empty(),
            further => reached = reached | further,
        }
    }
}
