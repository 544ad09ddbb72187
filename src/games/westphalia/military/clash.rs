//! Two armies meet: avoiding, battle and retreat (rules 4.5 to 4.9).

use super::{MilitaryError, News, Outcome, Retreats, Side, TwoDice, movement, retreat};
use crate::games::westphalia::referee::Referee;
use crate::games::westphalia::{Area, Army, Clash, Faith, Power, Step, Track};

pub fn engage(referee: &mut Referee, clash: Clash) {
    let now = referee.now();
    let cornered = retreat::refuges(now, clash.defender, clash.area).is_empty();
    referee.announce(News::Attacked {
        clash,
        attackers: now.size(clash.attacker),
        defenders: now.size(clash.defender),
        standing_by: retreat::standing_by(now.europe, clash.defender, clash.area),
    });
    if cornered {
        fight(referee, clash);
    } else {
        referee.ask(Step::Avoid { clash });
    }
}

/// 4.6
pub fn avoid(referee: &mut Referee, clash: Clash, to: Area) -> Result<(), MilitaryError> {
    let army = clash.defender;
    let open = retreat::refuges(referee.now(), army, clash.area);
    if !open.contains(to) {
        return Err(MilitaryError::Avoid { to, open });
    }
    referee.announce(News::Avoided { army, to });
    leave(referee, army, clash.area, &[to], 0);
    conclude(referee, clash, army);
    Ok(())
}

/// 4.7. An activation has one battle at most, so the active army names its dice.
pub fn fight(referee: &mut Referee, clash: Clash) {
    let place = format!(
        "military {}/battle/{}",
        referee.europe.round,
        clash.active().id()
    );
    let roll = TwoDice::roll(&mut referee.cx.dice(place));
    let (attackers, defenders) = (
        referee.now().size(clash.attacker),
        referee.now().size(clash.defender),
    );
    let outcome = Outcome::of(referee.scenario, attackers, defenders, roll);
    referee.announce(News::Battle {
        clash,
        attackers,
        defenders,
        roll,
        outcome,
    });
    suffer(referee, clash.attacker, outcome.attacker_loses);
    suffer(referee, clash.defender, outcome.defender_loses);
    let (winner, loser) = match outcome.winner {
        Side::Attacker => (clash.attacker, clash.defender),
        Side::Defender => (clash.defender, clash.attacker),
    };
    award(referee, winner.power(), loser.power());
    rout(referee, clash, loser);
}

pub fn choose_retreat(
    referee: &mut Referee,
    clash: Clash,
    army: Army,
    to: Area,
) -> Result<(), MilitaryError> {
    match retreat::retreats_of(referee.now(), army, clash.area) {
        Some(retreats) if retreats.areas.contains(to) => {
            retreat(referee, clash, army, to, &retreats)
        }
        retreats => {
            let open = retreats.map(|retreats| retreats.areas).unwrap_or_default();
            return Err(MilitaryError::Retreat { to, open });
        }
    }
    Ok(())
}

fn suffer(referee: &mut Referee, army: Army, units: u32) {
    referee.europe.lose(army, units);
    if referee.europe.at[army].is_none() {
        referee.announce(News::Destroyed(army));
    }
}

fn award(referee: &mut Referee, winner: Power, loser: Power) {
    let figures = referee.scenario.figures.military;
    let returned = figures.battle_prestige.min(referee.europe.prestige[loser]);
    referee.europe.prestige[loser] -= returned;
    let gained = referee.honour(winner, figures.battle_prestige);
    let tolerance = (winner.faith() == Faith::Protestant)
        .then(|| referee.force(Track::Tolerance, figures.battle_tolerance as i32));
    referee.announce(News::Honours {
        winner,
        gained,
        loser,
        returned,
        tolerance,
    });
}

/// 4.8: if the loser is gone or is disbanded, an army standing by makes its own retreat.
fn rout(referee: &mut Referee, clash: Clash, army: Army) {
    let units = referee.now().size(army);
    match retreat::retreats_of(referee.now(), army, clash.area) {
        Some(retreats) if retreats.toll < units => {
            return match retreats
                .areas
                .iter()
                .next()
                .filter(|_| retreats.areas.len() == 1)
            {
                Some(only) => retreat(referee, clash, army, only, &retreats),
                None => referee.ask(Step::Retreat { clash, army }),
            };
        }
        retreats if units > 0 => {
            referee.europe.lose(army, units);
            referee.announce(News::Disbanded {
                army,
                units,
                toll: retreats.map(|retreats| retreats.toll),
            });
        }
        _ => {}
    }
    match retreat::standing_by(referee.europe, army, clash.area) {
        Some(other) => rout(referee, clash, other),
        None => conclude(referee, clash, army),
    }
}

fn retreat(referee: &mut Referee, clash: Clash, army: Army, to: Area, retreats: &Retreats) {
    referee.announce(News::Retreated {
        army,
        to,
        toll: retreats.toll,
    });
    leave(
        referee,
        army,
        clash.area,
        &retreats.routes.to(to),
        retreats.toll,
    );
    conclude(referee, clash, army);
}

/// 4.5: an army standing by leaves too, and pays the same toll or all that it has.
fn leave(referee: &mut Referee, army: Army, area: Area, route: &[Area], toll: u32) {
    referee.europe.walk(army, route);
    referee.europe.lose(army, toll);
    if let Some(other) = retreat::standing_by(referee.europe, army, area) {
        referee.europe.walk(other, route);
        referee.announce(News::Followed {
            army: other,
            toll: toll.min(referee.now().size(other)),
        });
        suffer(referee, other, toll);
    }
}

/// 4.9: an active army that attacked, and holds the field, may take spoils.
fn conclude(referee: &mut Referee, clash: Clash, departed: Army) {
    let army = clash.attacker;
    if !clash.intercepted
        && departed != army
        && !movement::victims(referee.now(), army, clash.area).is_empty()
    {
        referee.ask(Step::Spoils { army });
    } else {
        referee.close_question();
    }
}
