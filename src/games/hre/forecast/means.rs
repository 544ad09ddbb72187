//! What one power has, as far as it bears on its final score.

use crate::games::hre::scoring::{self, Feat};
use crate::games::hre::{Power, Situation, Status, finances};

#[derive(Clone, Copy, Debug)]
pub struct Means {
    pub score: f64,
    /// The part of the score that no play changes.
    pub handicap: f64,
    /// Cards that an upgrade would make worth more.
    pub influenced: f64,
    pub crowns: f64,
    pub income: f64,
    /// Land units, in strength points.
    pub strength: f64,
}

impl Means {
    pub fn of(now: Situation, power: Power) -> Self {
        let land = now.realm.units.iter().filter(|unit| unit.arm.is_land());
        let own = land.filter(|unit| now.commander(unit.owner) == Some(power));
        let always = now.scenario.bonuses[power]
            .iter()
            .filter(|it| it.feat == Feat::Always);
        let influenced = now
            .realm
            .cards
            .values()
            .filter(|&&it| it == Status::Influenced(power));
        Self {
            score: scoring::score(now, power).into(),
            handicap: always.map(|bonus| f64::from(bonus.points)).sum(),
            influenced: influenced.count() as f64,
            crowns: now.realm.crowns[power].into(),
            income: finances::expected_income(now, power).into(),
            strength: own.map(|unit| f64::from(unit.strength)).sum(),
        }
    }
}
