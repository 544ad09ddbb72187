//! The referee's part in attacks, storms, sieges, masks and loot (rules 6.5, 6.8 and 6.9).

use super::assault;
use super::clash::{self, on};
use super::{
    Army, Assault, Clash, ConquestNews, Engagement, Head, Question, Side, Siege, aftermath, combat,
    conquest, dice, force, forts, limits, siege,
};
use crate::games::hre::error::OrderError;
use crate::games::hre::forces::Cause;
use crate::games::hre::referee::{Referee, SIDES};
use crate::games::hre::{Leaders, Places, Power, Powers, Realm, Troops, forces, territory};

pub(super) fn attack(
    referee: &mut Referee,
    power: Power,
    head: Option<Head>,
) -> Result<(), OrderError> {
    let now = referee.now();
    let (army, clash) = assault::meant(now, power, head, |head| {
        assault::may_attack(now, power, head)
    })?;
    if force::defender(now, clash.place, clash.attacker).is_none() {
        referee
            .realm
            .campaign
            .assailed
            .push((clash.place.into(), power));
    }
    engage(referee.realm, &army.units, Side::Attacker);
    clash::meet(referee, clash);
    Ok(())
}

pub(super) fn storm(
    referee: &mut Referee,
    power: Power,
    head: Option<Head>,
    city: Option<&str>,
) -> Result<(), OrderError> {
    let now = referee.now();
    let assault = assault::meant(now, power, head, |head| {
        assault::may_storm(now, power, head, |fort| {
            assault::names_fort(now.scenario, city, fort)
        })
    })?;
    let (fort, leaders) = (assault.fort, assault.army.leaders);
    assail(referee, power, &assault);

    let clash = Clash {
        place: fort.place,
        attacker: power.into(),
        leaders,
        defender: assault.keeper,
        from: None,
        by_sea: false,
    };
    let stormed = Some(fort);
    let engagement = Engagement { clash, stormed };
    match engagement.planners(referee.now()) {
        Powers::NONE => scale_walls(referee, engagement),
        planners => clash::ask(referee, Question::Plan(engagement), planners),
    }
    Ok(())
}

/// 6.8: the storm itself.
pub(super) fn scale_walls(referee: &mut Referee, engagement: Engagement) {
    let (clash, fort) = (engagement.clash, engagement.fort());
    let stormer = engagement.commander(referee.now(), Side::Attacker);
    let falls = combat::fight_on_land(referee, engagement).winner == Side::Attacker;
    if let Some(power) = stormer.filter(|_| falls) {
        let inside = force::leaders_with(referee.now(), clash.defender, fort.place);
        conquest::capture_alone(referee, inside, clash.attacker);
        conquest::take_city(referee, power, fort);
    } else if clash::engaged_strength(referee.realm, Side::Attacker) == 0 {
        conquest::capture_alone(referee, clash.leaders, clash.defender);
    }
    aftermath::conclude(referee, clash.attacker, fort.place);
}

pub(super) fn besiege(
    referee: &mut Referee,
    power: Power,
    head: Option<Head>,
    city: Option<&str>,
) -> Result<(), OrderError> {
    let now = referee.now();
    let (assault, roll) = assault::meant(now, power, head, |head| {
        siege::may_besiege(now, power, head, |fort| {
            assault::names_fort(now.scenario, city, fort)
        })
    })?;
    let (fort, turn) = (assault.fort, referee.realm.turn);
    assail(referee, power, &assault);
    let die = dice::named(
        referee,
        format!(
            "{} besieges {}",
            power.id(),
            referee.scenario[fort.place].id
        ),
    )
    .roll(SIDES);
    let falls = die as i32 + roll.modifier() >= referee.scenario.war.siege_falls_on as i32;
    let lost = forces::suffer(
        referee,
        Cause::Combat,
        u32::from(die == 1),
        on(Side::Attacker),
    );
    referee.announce(ConquestNews::Besieged {
        power,
        keeper: assault.keeper,
        leaders: assault.army.leaders,
        fort,
        die,
        roll,
        falls,
        lost,
    });
    referee
        .realm
        .campaign
        .sieges
        .retain(|siege| siege.fort != fort);
    if falls {
        grant_honours(referee, power, &assault);
        conquest::take_city(referee, power, fort);
    } else {
        referee.realm.campaign.sieges.push(Siege {
            fort,
            by: power,
            began: turn - roll.earlier_turns,
            latest: turn,
        });
    }
    aftermath::conclude(referee, power.into(), fort.place);
    Ok(())
}

pub(super) fn mask(
    referee: &mut Referee,
    power: Power,
    head: Option<Head>,
    troops: Troops,
) -> Result<(), OrderError> {
    let now = referee.now();
    let (place, units) = assault::meant(now, power, head, |head| {
        assault::may_mask(now, power, head, troops)
    })?;
    units
        .iter()
        .for_each(|&index| referee.realm.units[index].effort.halted = true);
    referee
        .realm
        .campaign
        .masks
        .retain(|&mask| mask != (place, power));
    referee.realm.campaign.masks.push((place, power));
    referee.announce(ConquestNews::Masked {
        power,
        place,
        troops,
    });

    Ok(())
}

pub(super) fn loot(
    referee: &mut Referee,
    power: Power,
    head: Option<Head>,
) -> Result<(), OrderError> {
    let now = referee.now();
    let place = assault::meant(now, power, head, |head| assault::may_loot(now, power, head))?;
    let crowns = now.share(place);
    referee.realm.crowns[power] += crowns;
    conquest::lay_waste(referee, power.into(), place, crowns);

    Ok(())
}

fn engage(realm: &mut Realm, units: &[usize], side: Side) {
    units
        .iter()
        .for_each(|&index| realm.units[index].effort.engaged = Some(side));
}

fn assail(referee: &mut Referee, power: Power, assault: &Assault) {
    engage(referee.realm, &assault.army.units, Side::Attacker);
    clash::end_marching(referee.realm, assault.army.leaders, |_| {});
    referee.realm.campaign.assailed.push((assault.fort, power));
    aftermath::note_attack(referee, power.into(), assault.keeper, assault.fort.place);
}

/// 6.8: the defenders leave for the closest friendly province, through the besieger's if need be.
fn grant_honours(referee: &mut Referee, power: Power, &Assault { fort, keeper, .. }: &Assault) {
    let now = referee.now();
    let (units, leaders): (_, Leaders) = (
        now.realm
            .pick_units(|unit| forts::inside(now, unit) == Some(fort)),
        force::leaders_with(now, keeper, fort.place),
    );
    let garrison = forts::garrison(now, fort);
    let safe =
        (territory::friendly(now, keeper) - now.occupied_against(keeper)).without(fort.place);
    let leaving = Army::new(now, fort.place, leaders, units.clone());
    let safe = safe.filter(|place| {
        units
            .iter()
            .all(|&index| now.scenario.admits(place, now.realm.units[index].owner))
            && limits::may_fall_back(now, &leaving, place)
    });
    let (passable, mut reached) = (
        territory::friendly(now, power.into()),
        Places::one(fort.place),
    );
    let refuge = loop {
        let next = referee.scenario.around(reached);
        if !(next & safe).is_empty() || (next & passable).is_empty() {
            break (next & safe).iter().next();
        }
        reached = reached | (next & passable);
    };
    referee.realm.campaign.fallen.push((fort, garrison));
    engage(referee.realm, &units, Side::Defender);
    match refuge {
        _ if units.is_empty() && leaders.is_empty() => {}
        Some(to) => clash::fall_back(referee, Side::Defender, keeper, leaders, to),
        None => clash::annihilate(referee, Side::Defender, keeper, leaders, power.into()),
    }
}
