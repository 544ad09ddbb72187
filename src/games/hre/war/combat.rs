//! The referee rolls a battle, a storm or a sea fight, and takes its losses off the map.

use super::force::{self, Muster};
use super::tactical::{Account, Prospect};
use super::{Clash, CombatNews, Engagement, Field, Force, Fort, Outcome, Side, dice, news};
use crate::engine::Dice;
use crate::games::hre::forces::{self, Cause};
use crate::games::hre::referee::{Referee, SIDES};
use crate::games::hre::{Owner, Place};

pub(super) fn with_preferences(referee: &Referee, owner: Owner, muster: Muster) -> Force {
    let preferences = referee
        .now()
        .commander(owner)
        .map(|power| &referee.secrets[power].preferences);
    force::draw_up(
        referee.now(),
        Muster {
            preferences,
            ..muster
        },
    )
}

/// A battle or a storm, on the field if 13.1 says so.
pub(super) fn fight_on_land(referee: &mut Referee, engagement: Engagement) -> Outcome {
    let (clash, fort) = (engagement.clash, engagement.fort());
    let idle = idle_saxons(referee, clash.place);
    let (now, scenario) = (referee.now(), referee.scenario);
    let forces = engagement.forces(now, idle, |power| Some(&referee.secrets[power].preferences));
    let field = engagement.field(now);
    if !engagement.is_tactical(now) {
        return fight(referee, &clash, fort, field, forces);
    }
    let prospect = Prospect::new(now, clash.place, engagement.owners(), field, forces);
    let commanders = Side::BOTH.map(|side| engagement.commander(now, side));
    let plans = commanders.map(|power| {
        let sealed = power.and_then(|power| referee.secrets[power].battle_plan.take());
        sealed.unwrap_or_default()
    });
    let mut dice = dice_for(referee, &clash);
    let mut die = || dice.roll(SIDES);
    let account = Account::fight(
        prospect.drawn_up(plans.each_ref()),
        prospect.rounds,
        &mut die,
    );
    let end = account.end().clone();
    let outcome = field.conclude(&scenario.war, end.forces, end.before, account.winner(), die);
    remove_losses(referee, fort, &outcome);
    news::tell_tactical_battle(referee, engagement, field, plans, account, &outcome);
    outcome
}

/// A battle, a storm or a sea fight, by 6.6.
pub(super) fn fight(
    referee: &mut Referee,
    clash: &Clash,
    fort: Fort,
    field: Field,
    forces: [Force; 2],
) -> Outcome {
    let scenario = referee.scenario;
    let mut dice = dice_for(referee, clash);
    let outcome = field.fight(&scenario.war, forces, || dice.roll(SIDES));
    remove_losses(referee, fort, &outcome);
    news::tell_battle(referee, clash, fort, field, &outcome);
    outcome
}

fn dice_for<'a>(referee: &'a mut Referee, clash: &Clash) -> Dice<'a> {
    let scenario = referee.scenario;
    let (attacker, place) = (scenario.owner_id(clash.attacker), &scenario[clash.place].id);
    dice::named(referee, format!("{attacker} fights in {place}"))
}

fn remove_losses(referee: &mut Referee, fort: Fort, outcome: &Outcome) {
    let mut dead = Vec::new();
    for fighter in outcome.after.iter().flat_map(|force| &force.fighters) {
        match (fighter.unit, fighter.strength) {
            (Some(index), 0) => dead.push(index),
            (Some(index), strength) => referee.realm.units[index].strength = strength,
            (None, 0) => referee.realm.campaign.fallen.push((fort, 1)),
            (None, _) => {}
        }
    }
    dead.sort_unstable();
    dead.into_iter()
        .rev()
        .for_each(|index| forces::destroy(referee, Cause::Combat, index));
}

/// Section 8: the Saxons, if they are in this battle and stand aside from it.
fn idle_saxons(referee: &mut Referee, place: Place) -> Option<Owner> {
    let saxony = referee.scenario.landmarks.saxony_electorate;
    let at_home = referee.scenario[place]
        .card
        .is_some_and(|card| referee.scenario[card].group == Some(saxony));
    let saxons = Owner::Minor(saxony);
    if at_home
        || !referee
            .realm
            .units
            .iter()
            .any(|unit| unit.owner == saxons && unit.effort.engaged.is_some())
    {
        return None;
    }
    let die = dice::named(referee, format!("saxons in {}", referee.scenario[place].id)).roll(SIDES);
    let idle = die <= referee.scenario.war.saxons_idle_up_to;
    referee.announce(CombatNews::Saxons { die, idle });
    idle.then_some(saxons)
}
