//! Two sides meet in the field (rules 6.5 to 6.7).

use super::forts::{self, strength};
use super::{
    Army, Clash, CombatNews, Effort, Engagement, Question, Refuge, Side, WarError, aftermath,
    combat, conquest, force, invasions, limits,
};
use crate::games::hre::error::OrderError;
use crate::games::hre::forces::Cause;
use crate::games::hre::referee::Referee;
use crate::games::hre::{
    Leaders, Owner, Place, Places, Powers, Realm, Situation, Step, Unit, corrections, forces,
    territory,
};

pub(super) fn on(side: Side) -> impl Fn(&Unit) -> bool {
    move |unit| unit.effort.engaged == Some(side)
}

/// 6.7: where a beaten defender may go, its default first: the city, or else the nearest to
/// its capital, then by id.
pub fn refuges(now: Situation, clash: &Clash) -> Vec<Refuge> {
    let leaders = force::leaders_with(now, clash.defender, clash.place);
    let beaten = Army::new(
        now,
        clash.place,
        leaders,
        now.realm.pick_units(on(Side::Defender)),
    );
    if clash.defender == Owner::Marauders && now.in_force(corrections::MARAUDERS) {
        return Vec::new();
    }
    let city = forts::shelter(now, clash.place, clash.defender).map(|_| Refuge::City);
    let provinces = ways_out(now, clash.defender, &beaten).into_iter();
    city.into_iter()
        .chain(provinces.map(Refuge::Province))
        .collect()
}

/// The provinces that a beaten army may go to, the nearest to its capital first.
fn ways_out(now: Situation, owner: Owner, beaten: &Army) -> Vec<Place> {
    let open = now.scenario[beaten.place].adjacent - now.occupied_against(owner);
    let open = open.filter(|place| {
        beaten
            .units
            .iter()
            .all(|&index| now.scenario.admits(place, now.realm.units[index].owner))
            && limits::may_fall_back(now, beaten, place)
    });
    let friendly = open.filter(|place| territory::is_friendly(now, place, owner));
    let open = if friendly.is_empty() { open } else { friendly };
    let home = match owner {
        Owner::Power(power) => Some(now.scenario.powers[power].capital),
        Owner::Minor(card) => now.scenario[card].provinces.iter().next(),
        Owner::Marauders => None,
    };
    let mut provinces: Vec<Place> = open.iter().collect();
    let distance = |place| {
        now.scenario
            .rings(home?)
            .position(|ring| ring.contains(place))
    };
    provinces.sort_by_cached_key(|&place| distance(place).unwrap_or(usize::MAX));
    provinces
}

pub fn engaged_strength(realm: &Realm, side: Side) -> u32 {
    strength(realm.units.iter().filter(|unit| on(side)(unit)))
}

/// The units that are marked as attackers have come to `place`, and meet whoever is there.
pub(super) fn arrive(
    referee: &mut Referee,
    attacker: Owner,
    leaders: Leaders,
    place: Place,
    from: Option<Place>,
    by_sea: bool,
) {
    let now = referee.now();
    match force::defender(now, place, attacker)
        .filter(|_| from.is_some() && engaged_strength(now.realm, Side::Attacker) > 0)
    {
        Some(defender) => meet(
            referee,
            Clash {
                place,
                attacker,
                leaders,
                defender,
                from,
                by_sea,
            },
        ),
        None => aftermath::conclude(referee, attacker, place),
    }
}

/// 6.5
pub(super) fn meet(referee: &mut Referee, clash: Clash) {
    for index in referee
        .realm
        .pick_units(|unit| force::defends(referee.now(), unit, &clash))
    {
        referee.realm.units[index].effort.engaged = Some(Side::Defender);
    }
    let now = referee.now();
    let [attackers, defenders] = Side::BOTH.map(|side| engaged_strength(now.realm, side));
    let engagement = Engagement::from(clash);
    let may_withdraw = engagement.may_withdraw(now, Side::Defender);
    let planners = engagement.planners(now);
    let decider = now.commander(clash.defender);
    aftermath::note_attack(referee, clash.attacker, clash.defender, clash.place);
    referee.announce(CombatNews::Met {
        clash,
        attackers,
        defenders,
    });
    match decider {
        None if may_withdraw && defenders < attackers => withdraw(referee, clash),
        _ if !planners.is_empty() => ask(referee, Question::Plan(engagement), planners),
        Some(power) if may_withdraw => ask(referee, Question::Meet(clash), Powers::one(power)),
        _ => battle(referee, clash),
    }
}

pub(super) fn ask(referee: &mut Referee, question: Question, who: Powers) {
    referee.realm.campaign.question = question;
    referee.ask(Step::Movement, who);
}

pub(super) fn withdraw(referee: &mut Referee, clash: Clash) {
    referee.realm.in_city.insert(clash.place);
    referee.announce(CombatNews::Withdrew {
        owner: clash.defender,
        place: clash.place,
    });
    aftermath::conclude(referee, clash.attacker, clash.place);
}

/// 6.6
pub(super) fn battle(referee: &mut Referee, clash: Clash) {
    let defending = force::leaders_with(referee.now(), clash.defender, clash.place);
    end_marching(referee.realm, clash.leaders, |effort| effort.fought = true);
    let outcome = combat::fight_on_land(referee, clash.into());

    let sides = [
        (Side::Attacker, clash.leaders, clash.defender),
        (Side::Defender, defending, clash.attacker),
    ];
    for (side, leaders, enemy) in sides {
        if engaged_strength(referee.realm, side) == 0
            && outcome.after[side as usize].strength() == 0
        {
            conquest::capture_alone(referee, leaders, enemy);
        }
    }
    match outcome.winner {
        Side::Attacker => rout(referee, clash),
        Side::Defender => repulse(referee, clash),
    }
}

/// The engaged attackers and their leaders march no further.
pub(super) fn end_marching(realm: &mut Realm, leaders: Leaders, also: impl Fn(&mut Effort)) {
    let halt = |effort: &mut Effort| {
        effort.halted = true;
        also(effort);
    };
    let attackers = realm
        .units
        .iter_mut()
        .filter(|unit| on(Side::Attacker)(unit));
    attackers.for_each(|unit| halt(&mut unit.effort));
    realm.campaign.exert(leaders, halt);
}

pub(super) fn choose_retreat(
    referee: &mut Referee,
    clash: Clash,
    to: Refuge,
) -> Result<(), OrderError> {
    let open = refuges(referee.now(), &clash);
    if !open.contains(&to) {
        return Err(WarError::Retreat { open }.into());
    }
    retreat(referee, clash, Some(to));
    Ok(())
}

pub(super) fn fall_back(
    referee: &mut Referee,
    side: Side,
    owner: Owner,
    leaders: Leaders,
    to: Place,
) {
    let units = referee.realm.units.iter_mut().filter(|unit| on(side)(unit));
    units.for_each(|unit| unit.place = to);
    forces::place_leaders(referee.realm, leaders, to);
    referee.announce(CombatNews::FellBack { owner, to });
    let units = referee.realm.pick_units(on(side));
    invasions::note_entry(referee, &units, Places::one(to));
}

/// The engaged units of a side have nowhere to go.
pub(super) fn annihilate(
    referee: &mut Referee,
    side: Side,
    owner: Owner,
    leaders: Leaders,
    enemy: Owner,
) {
    let troops = forces::suffer(referee, Cause::Combat, u32::MAX, on(side));
    referee.announce(CombatNews::Trapped { owner, troops });
    conquest::capture_alone(referee, leaders, enemy);
}

/// 6.7: a beaten attacker goes back where it came from, if it may. Marauders never do.
fn repulse(referee: &mut Referee, clash: Clash) {
    let survives = engaged_strength(referee.realm, Side::Attacker) > 0;
    if let Some(from) = clash
        .from
        .filter(|_| survives && clash.attacker != Owner::Marauders)
    {
        let now = referee.now();
        let beaten = Army::new(
            now,
            clash.place,
            clash.leaders,
            now.realm.pick_units(on(Side::Attacker)),
        );
        let back = Some(from).filter(|&from| limits::may_fall_back(now, &beaten, from));
        match back.or_else(|| ways_out(now, clash.attacker, &beaten).first().copied()) {
            Some(to) => fall_back(referee, Side::Attacker, clash.attacker, clash.leaders, to),
            None => annihilate(
                referee,
                Side::Attacker,
                clash.attacker,
                clash.leaders,
                clash.defender,
            ),
        }
    }
    aftermath::conclude(referee, clash.attacker, clash.place);
}

/// 6.7
pub(super) fn rout(referee: &mut Referee, clash: Clash) {
    if engaged_strength(referee.realm, Side::Defender) == 0 {
        return aftermath::conclude(referee, clash.attacker, clash.place);
    }
    let refuges = refuges(referee.now(), &clash);
    match referee.now().commander(clash.defender) {
        Some(power) if refuges.len() > 1 => {
            ask(referee, Question::Retreat(clash), Powers::one(power))
        }
        _ => retreat(referee, clash, refuges.first().copied()),
    }
}

fn retreat(referee: &mut Referee, clash: Clash, to: Option<Refuge>) {
    let leaders = force::leaders_with(referee.now(), clash.defender, clash.place);
    match to {
        Some(Refuge::City) => return withdraw(referee, clash),
        Some(Refuge::Province(place)) => {
            fall_back(referee, Side::Defender, clash.defender, leaders, place)
        }
        None => annihilate(
            referee,
            Side::Defender,
            clash.defender,
            leaders,
            clash.attacker,
        ),
    }
    aftermath::conclude(referee, clash.attacker, clash.place);
}
