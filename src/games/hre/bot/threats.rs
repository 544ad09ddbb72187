//! Which hostile armies could reach a province in one move, and whether it would fall to them.

use crate::games::hre::{Owner, Place, Places, Power, Situation, war};

/// What an army three or four provinces away counts for, against one that is nearer.
const FAR: f64 = 0.6;
/// The chance that a besieged city falls before help can come.
const SIEGE: f64 = 0.6;

/// The hostile armies that have a leader, and so can move.
pub struct Threats(Vec<Threat>);

struct Threat {
    strength: f64,
    /// Within two, four and six provinces.
    near: Places,
    far: Places,
    farthest: Places,
}

impl Threats {
    pub fn to(now: Situation, power: Power) -> Self {
        let fellows = now.scenario.seating.fellows(power);
        let is_tied = |rival| rival == Power::Sweden && war::sweden_is_bound(now);
        let rivals = (Power::EVERY - now.realm.side(power) - fellows)
            .iter()
            .filter(|&it| !is_tied(it));
        let armies = rivals.flat_map(|rival| {
            let leaders = war::leaders_of(now, rival);
            let posts: Places = leaders
                .iter()
                .filter_map(|it| now.realm.leaders[it].place())
                .collect();
            posts.iter().map(move |place| {
                let poles = Owner::Minor(now.scenario.landmarks.poland);
                let units = now
                    .realm
                    .land_units_in(place)
                    .filter(|unit| unit.owner != poles && now.commander(unit.owner) == Some(rival));
                let led = units.take(now.scenario.command(leaders & now.realm.leaders_in(place)));
                let widen = |places: Places| places | now.scenario.around(places);
                let near = widen(widen(Places::one(place)));
                let far = widen(widen(near));
                Threat {
                    strength: led.map(|unit| f64::from(unit.strength)).sum(),
                    near,
                    far,
                    farthest: widen(widen(far)),
                }
            })
        });
        Self(armies.collect())
    }

    /// The strength of the worst of them. A capital is worth a long march.
    pub fn at(&self, now: Situation, place: Place) -> f64 {
        let is_capital = now.scenario.powers.values().any(|it| it.capital == place);
        let weighed = self.0.iter().map(|it| match it.near.contains(place) {
            true => it.strength,
            false if is_capital => it.strength * f64::from(it.farthest.contains(place)),
            false => it.strength * FAR * f64::from(it.far.contains(place)),
        });
        weighed.fold(0.0, f64::max)
    }

    /// The chance that a province falls if it is attacked, with so many units beside its garrison.
    pub fn chance_to_fall(&self, now: Situation, place: Place, units: u32) -> f64 {
        let (attack, defence) = (
            self.at(now, place),
            f64::from(war::garrison(now, place.into()) + units),
        );
        let outnumbered = (attack / (defence + 0.5) - 1.0).clamp(0.0, 1.0);
        match now.scenario[place].cities.is_empty() {
            true => outnumbered.sqrt(),
            false if attack < defence || attack == 0.0 => 0.0,
            false => SIEGE + (1.0 - SIEGE) * outnumbered,
        }
    }
}
