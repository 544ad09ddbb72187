//! Its fleets: landings, ferrying, attacks and patrols.

use super::judgement::{Bot, best};
use super::objectives::objective_worth;
use crate::games::hre::war::{self, Army, Ground, Voyage};
use crate::games::hre::{Arm, Leaders, Place, Places, Power, Powers, Troops, Unit};

/// What it is worth to get an army off a shore that it cannot march from, and to join its comrades.
const ESCAPE: f64 = 2.0;
const COMRADES: f64 = 1.5;
/// It fights at sea with this much of the enemy's strength, against a rival it dislikes this much.
const SUPERIORITY: f64 = 1.5;
const ENMITY: f64 = 0.35;

/// The best shore for as much of an army as its port's fleets carry.
pub(super) fn best_landing(bot: &Bot, ground: &Ground, army: &Army) -> Option<(Voyage, f64)> {
    let (now, port) = (bot.now, army.place);
    let fleets = war::able_fleets(now, bot.me, port);
    let room = fleets.len() * now.scenario.war.fleet_room as usize;
    let ablest = army
        .leaders
        .iter()
        .max_by_key(|&it| now.scenario[it].rating)
        .filter(|_| room > 0)?;
    // Those who are left behind need a leader for the next crossing.
    let leaders = if army.units.len() > room {
        Leaders::one(ablest)
    } else {
        army.leaders
    };
    let units = army
        .units
        .iter()
        .copied()
        .take(room.min(now.scenario.command(leaders)));
    let army = Army::new(now, port, leaders, units.collect());
    let troops: Troops = army
        .units
        .iter()
        .map(|&index| &now.realm.units[index])
        .collect();
    let marooned = f64::from(is_island(bot, port));
    let voyages = ground
        .sea_routes(&fleets, port)
        .into_iter()
        .filter_map(|route| {
            let shore = *route.last().filter(|&&it| !now.scenario[it].is_sea)?;
            let comrades = now
                .realm
                .land_units_in(shore)
                .any(|unit| unit.owner == bot.me.into());
            let welcome = marooned
                * f64::from(!ground.defended.contains(shore))
                * (ESCAPE + COMRADES * f64::from(comrades));
            let worth = objective_worth(bot, &army, shore, Some(port)) + welcome
                - route.len() as f64 / 100.0;
            let voyage = Voyage {
                leaders,
                troops,
                ..in_ballast(&fleets, port, route)
            };
            (!is_island(bot, shore) && ground.plan_voyage(&voyage).is_ok())
                .then_some((voyage, worth))
        });
    best(voyages)
}

/// What the fleets do once the armies have moved.
pub(super) fn next_voyage(bot: &Bot, ground: &Ground) -> Option<Voyage> {
    let now = bot.now;
    let own = now
        .realm
        .units
        .iter()
        .filter(|unit| unit.arm == Arm::Fleet && now.commander(unit.owner) == Some(bot.me));
    let stations: Places = own.map(|unit| unit.place).collect();
    stations.iter().find_map(|from| {
        let fleets = war::able_fleets(now, bot.me, from);
        let routes = ground
            .sea_routes(&fleets, from)
            .into_iter()
            .filter(|_| !fleets.is_empty());
        let mut voyages = routes.map(|route| in_ballast(&fleets, from, route));
        let wanted = |voyage: Voyage| {
            fetch(bot, &voyage)
                .or_else(|| attack(bot, &voyage))
                .or_else(|| patrol(bot, &fleets, &voyage))
        };
        match is_awaited(bot, from) {
            true => None,
            false => voyages.find_map(|it| wanted(it).filter(|it| ground.plan_voyage(it).is_ok())),
        }
    })
}

/// The rivals whose fleets are worth intercepting, since they are all together the weaker.
pub(super) fn prey(bot: &Bot) -> Powers {
    let navy = |power| fleet_strength(bot, |unit| bot.now.commander(unit.owner) == Some(power));
    Power::EVERY.filter(|rival| {
        bot.enmity(rival) >= ENMITY
            && navy(rival) > 0.0
            && navy(bot.me) >= SUPERIORITY * navy(rival)
    })
}

fn fetch(bot: &Bot, voyage: &Voyage) -> Option<Voyage> {
    let port = *voyage.route.last()?;
    let has_fleet = fleet_strength(bot, |unit| {
        unit.place == port && !bot.now.hostile_unit(unit, bot.me)
    }) > 0.0;
    (is_awaited(bot, port) && !has_fleet).then(|| voyage.clone())
}

/// Only by a way on which it meets nobody else.
fn attack(bot: &Bot, voyage: &Voyage) -> Option<Voyage> {
    let (now, (&to, way)) = (bot.now, voyage.route.split_last()?);
    let enemy = |place| war::hostile_fleets(now, bot.me, place);
    let rival = now.patron(enemy(to)?)?;
    let ours = fleet_strength(bot, |unit| {
        unit.place == voyage.from && now.commander(unit.owner) == Some(bot.me)
    });
    let theirs = fleet_strength(bot, |unit| {
        unit.place == to && now.hostile_unit(unit, bot.me)
    });
    let wins = ours >= SUPERIORITY * theirs && way.iter().all(|&place| enemy(place).is_none());
    (wins && bot.enmity(rival) >= ENMITY).then(|| Voyage {
        attack: true,
        ..voyage.clone()
    })
}

/// One fleet goes to a sea that scores, unless it is the last in another such sea.
fn patrol(bot: &Bot, fleets: &[usize], voyage: &Voyage) -> Option<Voyage> {
    let (now, &sea) = (bot.now, voyage.route.last()?);
    let is_own = |unit: &Unit| unit.arm == Arm::Fleet && unit.owner == bot.me.into();
    let own_in = |place| {
        now.realm
            .units_in(place)
            .filter(|unit| is_own(unit))
            .count()
    };
    let is_needed = now.scenario[voyage.from].is_sea
        && bot.station(voyage.from) > 0.0
        && own_in(voyage.from) < 2;
    let scores = now.scenario[sea].is_sea && bot.station(sea) > 0.0 && own_in(sea) == 0;
    (scores && !is_needed && is_own(&now.realm.units[*fleets.first()?])).then(|| Voyage {
        fleets: 1,
        ..voyage.clone()
    })
}

/// Whether a leader waits for ships in a province that he cannot march from.
fn is_awaited(bot: &Bot, port: Place) -> bool {
    let waiting = bot.now.realm.leaders_in(port) & war::leaders_of(bot.now, bot.me);
    is_island(bot, port) && !waiting.is_empty() && bot.turns_left() > 0
}

fn is_island(bot: &Bot, place: Place) -> bool {
    bot.now.scenario[place].adjacent.is_empty()
}

fn fleet_strength(bot: &Bot, among: impl Fn(&Unit) -> bool) -> f64 {
    let fleets = bot
        .now
        .realm
        .units
        .iter()
        .filter(|unit| unit.arm == Arm::Fleet && among(unit));
    fleets.map(|unit| f64::from(unit.strength)).sum()
}

fn in_ballast(fleets: &[usize], from: Place, route: Vec<Place>) -> Voyage {
    Voyage {
        fleets: fleets.len() as u32,
        from,
        route,
        leaders: Leaders::NONE,
        troops: Troops::default(),
        attack: false,
    }
}
