//! Where an army may go and what it may claim (rules 4.2, 4.3 and 4.5).

use std::cmp::Reverse;

use super::Routes;
use crate::games::westphalia::deals::Pledge;
use crate::games::westphalia::{Area, Areas, Army, Power, Powers, Situation};

/// Why an army may not enter an area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    OtherTheatre,
    EnemyHome,
    /// An army of the other camp that is not hostile stands there.
    NotHostile(Power),
    PromisedNotToEnter,
    PromisedNotToAttack(Power),
}

/// Why an army may not claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoClaim {
    NoTerritory,
    NotHostile,
    TooFewUnits { needs: u32 },
    Promised,
}

/// 4.2, and the promises that bind moves and interceptions.
pub fn barrier(now: Situation, army: Army, area: Area) -> Option<Barrier> {
    let power = army.power();
    let foreign = |other: Power| other.camp() != power.camp();
    let mut present = now.europe.armies_in(area).map(Army::power);
    if !now.scenario.theatre(army.theatre()).contains(area) {
        Some(Barrier::OtherTheatre)
    } else if now.scenario[area].home.is_some_and(foreign) {
        Some(Barrier::EnemyHome)
    } else if let Some(other) = present
        .clone()
        .find(|&other| foreign(other) && !now.europe.hostile(power, other))
    {
        Some(Barrier::NotHostile(other))
    } else if now.europe.has_promised(power, &Pledge::NoEnter(area)) {
        Some(Barrier::PromisedNotToEnter)
    } else {
        let spared =
            present.find(|&other| now.europe.has_promised(power, &Pledge::NoAttack(other)));
        spared.map(Barrier::PromisedNotToAttack)
    }
}

/// A shortest legal route to each area that one `move` can reach. `None` off the map.
pub fn routes_of(now: Situation, army: Army) -> Option<Routes> {
    let theatre = army.theatre();
    let open = now
        .scenario
        .theatre(theatre)
        .filter(|area| barrier(now, army, area).is_none());
    let through = open - now.occupied(army.power().camp().other());
    Some(Routes::at(now.europe.at[army]?).spread(now.scenario, theatre, open, through))
}

/// The areas that an army may enter from `from` in one step.
pub fn steps(now: Situation, army: Army, from: Area) -> Areas {
    let neighbours = now.scenario.neighbours(from, army.theatre());
    neighbours.filter(|area| barrier(now, army, area).is_none())
}

/// 4.5: whom `army` would attack by entering: the largest, then the earlier in turn order.
pub fn defender(now: Situation, army: Army, area: Area) -> Option<Army> {
    now.europe
        .armies_in(area)
        .filter(|other| other.power().camp() != army.power().camp())
        .max_by_key(|&other| (now.size(other), Reverse(now.europe.place(other.power()))))
}

/// 4.3 and 4.9: whether `army`, standing in `area`, may take a territory of `victim`.
pub fn may_claim(now: Situation, army: Army, area: Area, victim: Power) -> Result<(), NoClaim> {
    let power = army.power();
    let needs = now.scenario.figures.military.claim_cost + 1;
    let pledges = [Pledge::NoClaimFrom(victim), Pledge::NoClaimIn(area)];
    if now.europe.claims[area].count(victim) == 0 {
        Err(NoClaim::NoTerritory)
    } else if !now.europe.hostile(power, victim) {
        Err(NoClaim::NotHostile)
    } else if now.size(army) < needs {
        Err(NoClaim::TooFewUnits { needs })
    } else if pledges
        .iter()
        .any(|pledge| now.europe.has_promised(power, pledge))
    {
        Err(NoClaim::Promised)
    } else {
        Ok(())
    }
}

/// The powers from which `army` could claim if it stood in `area`.
pub fn victims(now: Situation, army: Army, area: Area) -> Powers {
    let holders = now.europe.claims[area].iter();
    holders
        .filter(|&holder| may_claim(now, army, area, holder).is_ok())
        .collect()
}
