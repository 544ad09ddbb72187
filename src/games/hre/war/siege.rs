//! When a city can be besieged, and what the die must show (rule 6.8).

use super::forts::{self, strength};
use super::{Assault, Fort, Head, WarError, assault};
use crate::games::hre::referee::SIDES;
use crate::games::hre::{Arm, Power, Scenario, Situation};

/// 6.8: what is added to the die of a siege.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SiegeRoll {
    pub rating: u32,
    pub guns: u32,
    pub earlier_turns: u32,
    /// Subtracted.
    pub open_port: u32,
}

impl SiegeRoll {
    pub fn modifier(self) -> i32 {
        (self.rating + self.guns + self.earlier_turns) as i32 - self.open_port as i32
    }

    /// What the modifier is made of, in brackets.
    pub fn reasons(self) -> String {
        let parts = [
            (self.rating, "+", "leader"),
            (self.guns, "+", "heavy artillery"),
            (self.earlier_turns, "+", "earlier turns"),
            (self.open_port, "−", "open port"),
        ];
        let parts: Vec<_> = parts
            .into_iter()
            .filter(|part| part.0 > 0)
            .map(|(by, sign, why)| format!("{why} {sign}{by}"))
            .collect();
        if parts.is_empty() {
            String::new()
        } else {
            format!(" ({})", parts.join(", "))
        }
    }
}

/// 6.8
pub fn may_besiege(
    now: Situation,
    power: Power,
    head: Head,
    fort: impl Fn(Fort) -> bool,
) -> Result<(Assault, SiegeRoll), WarError> {
    let assault = assault::may_storm(now, power, head, fort)?;
    let units = assault
        .army
        .units
        .iter()
        .map(|&index| &now.realm.units[index]);
    let (ours, theirs) = (strength(units.clone()), forts::defence(now, assault.fort));
    if ours < theirs {
        let fort = assault.fort;
        return Err(WarError::TooWeakToBesiege { fort, ours, theirs });
    }
    let figures = &now.scenario.war;
    let siege = now
        .realm
        .campaign
        .sieges
        .iter()
        .find(|siege| siege.fort == assault.fort && now.realm.allied(siege.by, power));
    let roll = SiegeRoll {
        rating: now.scenario.best_rating(assault.army.leaders),
        guns: (units.filter(|unit| unit.arm == Arm::HeavyArtillery).count() as u32)
            .min(figures.siege_guns),
        earlier_turns: siege.map_or(0, |siege| now.realm.turn - siege.began),
        open_port: u32::from(forts::has_open_port(
            now,
            assault.fort.place,
            assault.keeper,
        )) * figures.siege_fleet,
    };
    Ok((assault, roll))
}

/// The chance in percent that a city falls to this roll.
pub fn siege_odds(scenario: &Scenario, roll: SiegeRoll) -> u32 {
    let falls = (1..=SIDES)
        .filter(|&die| die as i32 + roll.modifier() >= scenario.war.siege_falls_on as i32);
    falls.count() as u32 * 100 / SIDES
}
