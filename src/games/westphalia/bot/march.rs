//! The active army: where to go and what to take (rules 4.2, 4.3 and 4.9).

use super::combat::{self, take};
use super::judgement::{Bot, best};
use crate::games::westphalia::military::{self, Side};
use crate::games::westphalia::{Area, Army, Clash, Power, Situation};

/// An army does not stir for less.
const WORTH_MARCHING: f64 = 0.1;
/// What guarding a territory of its camp is worth, against one of its own.
const ALLYS_LAND: f64 = 0.25;

/// What an army goes to an area for.
#[derive(Clone, Copy)]
pub(super) enum Objective {
    Claim(Area, Power),
    Attack(Area),
}

/// France leads with its larger army.
pub(super) fn first_army(now: Situation) -> Army {
    let armies = [Army::FranceNetherlands, Army::FranceEmpire];
    std::cmp::max_by_key(armies[0], armies[1], |&army| now.size(army))
}

/// The best objective as one order, or else `halt`, where it guards most.
pub(super) fn next_order(bot: &Bot, army: Army) -> String {
    let Some((route, objective)) = best_objective(bot, army) else {
        return match way_to_post(bot, army) {
            Some(route) => format!("{}\nhalt", walk(bot, &route)),
            None => "halt".to_owned(),
        };
    };
    let walk = (!route.is_empty()).then(|| walk(bot, &route));
    let claim = match objective {
        Objective::Claim(_, victim) => Some(format!("claim {}", victim.id())),
        Objective::Attack(_) => None,
    };
    let lines: Vec<_> = walk.into_iter().chain(claim).collect();
    lines.join("\n")
}

fn walk(bot: &Bot, route: &[Area]) -> String {
    format!(
        "move {}",
        Vec::from_iter(route.iter().map(|&area| bot.id(area))).join(" ")
    )
}

/// 4.4: the way to the post from which it could stop most claims, if that beats staying.
pub(super) fn way_to_post(bot: &Bot, army: Army) -> Option<Vec<Area>> {
    let (now, routes) = (bot.now, military::routes_of(bot.now, army)?);
    let guarded = |post| {
        let areas = military::guarded_from(now, army, post).iter();
        let holders = areas.flat_map(|area| now.europe.claims[area].iter());
        holders
            .map(|holder| match holder {
                _ if holder == bot.me => 1.0,
                _ if holder.camp() == bot.me.camp() => ALLYS_LAND,
                _ => 0.0,
            })
            .sum::<f64>()
    };
    let posts = routes.destinations() - now.occupied(bot.me.camp().other());
    let (post, most) = best(posts.iter().map(|post| (post, guarded(post))))?;
    (most >= guarded(now.station(army)) + 1.0).then(|| routes.to(post))
}

/// The way there, and what for. Each objective costs a unit or ends the activation.
pub(super) fn best_objective(bot: &Bot, army: Army) -> Option<(Vec<Area>, Objective)> {
    let routes = military::routes_of(bot.now, army)?;
    // Of equal objectives the last is taken, so the army stays where it is if it can.
    let reach = routes.destinations().iter().chain(bot.now.europe.at[army]);
    let objectives = reach.flat_map(|area| objectives(bot, army, area));
    let (objective, _) = best(objectives).filter(|&(_, gain)| gain > WORTH_MARCHING)?;
    let (Objective::Claim(area, _) | Objective::Attack(area)) = objective;
    Some((routes.to(area), objective))
}

fn objectives(bot: &Bot, army: Army, area: Area) -> Vec<(Objective, f64)> {
    if let Some(defender) = military::defender(bot.now, army, area) {
        let clash = Clash {
            area,
            attacker: army,
            defender,
            intercepted: false,
        };
        return vec![(Objective::Attack(area), combat::attacking(bot, clash))];
    }
    let claim = |victim| {
        (
            Objective::Claim(area, victim),
            claiming(bot, army, area, victim),
        )
    };
    military::victims(bot.now, army, area)
        .iter()
        .map(claim)
        .collect()
}

/// The gain from announcing a claim, allowing for the strongest army that could stop it.
fn claiming(bot: &Bot, army: Army, area: Area, victim: Power) -> f64 {
    let taken = bot.gain(|europe| take(bot.now, europe, army, area, victim));
    let interceptors = military::interceptors(bot.now, army, area).into_iter();
    let strongest = interceptors.max_by_key(|&other| bot.now.size(other));
    let Some(attacker) = strongest.filter(|_| taken > 0.0) else {
        return taken;
    };
    // The better its odds, the likelier it is to come.
    let comes = f64::from(military::odds(bot.now, attacker, army).percent(Side::Attacker)) / 100.0;
    let clash = Clash {
        area,
        attacker,
        defender: army,
        intercepted: true,
    };
    (1.0 - comes) * taken + comes * combat::defending(bot, clash)
}

/// 4.9: whose territory to take, if any is worth the unit.
pub(super) fn spoils(bot: &Bot, army: Army) -> Option<Power> {
    let area = bot.now.europe.at[army]?;
    let taking = |victim| (victim, bot.gain(|it| take(bot.now, it, army, area, victim)));
    let (victim, gain) = best(military::victims(bot.now, army, area).iter().map(taking))?;
    (gain > 0.0).then_some(victim)
}
