//! Armies: who leads them, who may follow, and how far (rules 6.2 and 6.4).

use super::{Head, Stage, WarError, forts};
use crate::engine::{Rule, list};
use crate::games::hre::{
    Leaders, Owner, Place, Places, Power, Realm, Scenario, Situation, Troops, Unit,
};

/// Leaders and units that move or fight together.
#[derive(Clone, Debug)]
pub struct Army {
    pub place: Place,
    pub leaders: Leaders,
    /// Places among the realm's units, the dearest first.
    pub units: Vec<usize>,
    /// The most that any of them has spent, in half points.
    pub spent: u32,
    pub(super) owners: Vec<Owner>,
    /// The owners of its national units.
    pub(super) nationals: Vec<Owner>,
    pub(super) french_leader: bool,
}

impl Army {
    pub fn new(now: Situation, place: Place, leaders: Leaders, units: Vec<usize>) -> Self {
        let counters = units.iter().map(|&index| &now.realm.units[index]);
        let efforts = counters.clone().map(|unit| unit.effort).chain(
            leaders
                .iter()
                .map(|leader| now.realm.campaign.effort(leader)),
        );
        let distinct = |mut owners: Vec<Owner>| {
            owners.sort();
            owners.dedup();
            owners
        };
        let serving = leaders
            .iter()
            .filter_map(|leader| now.realm.leaders[leader].owner());
        Self {
            place,
            leaders,
            spent: efforts.map(|effort| effort.spent).max().unwrap_or(0),
            owners: distinct(
                counters
                    .clone()
                    .map(|unit| unit.owner)
                    .chain(serving)
                    .collect(),
            ),
            nationals: distinct(counters.filter_map(Unit::nation).collect()),
            french_leader: leaders
                .iter()
                .any(|leader| now.scenario[leader].nation == Some(Power::France.into())),
            units,
        }
    }
}

impl Head {
    /// What an army is called in a sentence.
    pub fn title(self, scenario: &Scenario) -> String {
        match self {
            Self::Leaders(leaders) => {
                list(leaders.iter().map(|leader| &scenario[leader].name), "and")
            }
            Self::Poles(Some(place)) => format!("the Poles in {}", scenario[place].name),
            Self::Poles(None) => "the Poles".to_owned(),
        }
    }
}

/// The leaders on the map that a power can give orders to.
pub fn leaders_of(now: Situation, power: Power) -> Leaders {
    now.realm.leaders.select(|at| {
        at.owner()
            .is_some_and(|owner| now.commander(owner) == Some(power))
    })
}

/// Every army that `power` can give orders to now: each leader, and each stack of Poles.
pub fn heads(now: Situation, power: Power) -> Vec<Head> {
    let poles = Owner::Minor(now.scenario.landmarks.poland);
    let ours = now
        .realm
        .units
        .iter()
        .filter(|unit| unit.owner == poles && now.commander(poles) == Some(power));
    let stacks: Places = ours.map(|unit| unit.place).collect();
    let leaders = leaders_of(now, power)
        .iter()
        .filter(|_| now.realm.campaign.stage != Stage::Poles);
    let leaders = leaders.map(|leader| Head::Leaders(Leaders::one(leader)));
    leaders
        .chain(stacks.iter().map(|place| Head::Poles(Some(place))))
        .collect()
}

/// Where the army that an order names stands, and its leaders.
pub fn locate(now: Situation, power: Power, head: Head) -> Result<(Place, Leaders), WarError> {
    let heads = heads(now, power);
    let Head::Leaders(leaders) = head else {
        let mut stacks = heads.iter().filter(|&&other| {
            matches!(other, Head::Poles(_)) && (other == head || head == Head::Poles(None))
        });
        return match (stacks.next(), stacks.next()) {
            (Some(&Head::Poles(Some(place))), None) => Ok((place, Leaders::NONE)),
            (None, _) => Err(WarError::NoPoles),
            _ => Err(WarError::SeveralPoles),
        };
    };
    if let Some(other) = leaders
        .iter()
        .find(|&leader| !heads.contains(&Head::Leaders(Leaders::one(leader))))
    {
        return Err(WarError::NotYourLeader {
            leader: other,
            open: heads,
        });
    }
    let places: Places = leaders
        .iter()
        .filter_map(|leader| now.realm.leaders[leader].place())
        .collect();
    let only = places.iter().next().filter(|_| places.len() == 1);
    Ok((only.ok_or(WarError::LeadersApart)?, leaders))
}

/// 6.2: the units that these leaders could take with them, the dearest first. A minor state's
/// go only with its own leader.
pub fn followers(now: Situation, power: Power, place: Place, leaders: Leaders) -> Vec<usize> {
    let began_here = leaders.iter().any(|leader| {
        now.realm
            .campaign
            .effort(leader)
            .origin
            .is_none_or(|origin| origin == place)
    });
    let picks_up = began_here
        || !((now.realm.leaders_in(place) & leaders_of(now, power)) - leaders).is_empty();
    let follows = |unit: &Unit| match unit.owner {
        _ if leaders.is_empty() => unit.owner == Owner::Minor(now.scenario.landmarks.poland),
        Owner::Minor(_) => leaders
            .iter()
            .any(|leader| now.realm.leaders[leader].owner() == Some(unit.owner)),
        owner => {
            owner == power.into()
                && (picks_up
                    || unit
                        .effort
                        .with
                        .is_some_and(|leader| leaders.contains(leader)))
        }
    };
    let mut units = now.realm.pick_units(|unit| {
        unit.place == place && unit.arm.is_land() && !unit.effort.halted && follows(unit)
    });
    units.sort_by_cached_key(|&index| {
        (
            now.scenario.dearness(&now.realm.units[index]),
            now.realm.units[index].effort.spent,
        )
    });
    units
}

/// Why an army cannot set out at all.
pub fn may_set_out(
    now: Situation,
    power: Power,
    place: Place,
    leaders: Leaders,
) -> Result<(), WarError> {
    let minors = leaders
        .iter()
        .filter_map(|leader| now.realm.leaders[leader].owner());
    if leaders.iter().any(|leader| now.realm.campaign.effort(leader).halted) {
        Err(WarError::Halted)
    } else if now.realm.in_city.contains(place) && forts::shelter(now, place, power.into()).is_some() {
        Err(WarError::InsideCity)
    } else if minors.into_iter().any(|owner| matches!(owner, Owner::Minor(card) if now.realm.campaign.willing.contains(&(card, false)))) {
        Err(WarError::Unwilling)
    } else {
        Ok(())
    }
}

/// 6.4: the half points that these leaders may spend in the turn, with a forced march or without.
pub fn allowance(now: Situation, leaders: Leaders, forced: bool) -> u32 {
    let fresh = !leaders.is_empty()
        && leaders
            .iter()
            .all(|leader| !now.realm.campaign.effort(leader).forced);
    now.scenario.war.march_halves
        + if forced && fresh {
            now.scenario.war.forced_halves
        } else {
            0
        }
}

/// 6.4: what is added to the die of a march that overspends by `over` half points.
pub fn forced_modifier(now: Situation, army: &Army, over: u32) -> i32 {
    let slowest = army
        .units
        .iter()
        .map(|&index| now.scenario.arms[now.realm.units[index].arm].march)
        .max();
    slowest.unwrap_or(0) - now.scenario.best_rating(army.leaders) as i32
        + i32::from(over > now.scenario.war.forced_hard_above)
}

/// Those of `units` that an order names.
pub(super) fn choose(
    realm: &Realm,
    units: &[usize],
    troops: Troops,
    rule: Rule,
) -> Result<Vec<usize>, WarError> {
    let mut chosen = Vec::new();
    for (arm, count) in troops.iter() {
        let before = chosen.len();
        chosen.extend(
            units
                .iter()
                .filter(|&&index| realm.units[index].arm == arm)
                .take(count as usize),
        );
        if chosen.len() - before < count as usize {
            let open = units.iter().map(|&index| &realm.units[index]).collect();
            return Err(WarError::TooFewUnits {
                count,
                arm,
                open,
                rule,
            });
        }
    }
    Ok(chosen)
}
