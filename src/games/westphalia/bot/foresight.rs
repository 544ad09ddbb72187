//! The standing orders and plans that a careful player leaves while at the table (section 7).
//!
//! The bot imagines the questions to come, and writes down where its own answer would change.

use std::sync::Arc;

use super::judgement::Bot;
use super::march::{self, Objective};
use super::{advice, combat, diplomacy};
use crate::engine::Chance;
use crate::games::westphalia::military::{self, Side, TwoDice};
use crate::games::westphalia::standing::{self, Leg, Plan, Policy, Scope};
use crate::games::westphalia::{Army, Europe, Power, Step, Track, View};

/// The answer that the seat owes, with what it leaves for later.
pub fn advice_with_foresight(view: &View, chance: &mut Chance) -> Option<String> {
    let (order, bot) = (advice(view, chance)?, Bot::new(view, view.me?));
    let (now, mut lines) = (bot.now, Vec::new());
    let policies = match now.europe.step {
        Step::Opening => for_diplomacy(&bot, now.europe.round),
        Step::Unrest { .. } => for_unrest(&bot),
        // It is still bargaining, and will be back.
        Step::Closing if !order.starts_with("ready") => Vec::new(),
        Step::Closing | Step::March { .. } if standing::has_military_phase(now.europe) => {
            lines.extend(plans(&bot));
            [for_war(&bot), for_diplomacy(&bot, now.europe.round + 1)].concat()
        }
        step if step.is_military() => {
            lines.extend(plans(&bot));
            Vec::new()
        }
        _ => Vec::new(),
    };
    lines.extend(
        policies
            .iter()
            .map(|it| format!("standing {}", it.text(now.scenario))),
    );
    // The plan of an army that is on the march is its answer.
    if !matches!(now.europe.step, Step::March { .. }) {
        lines.push(order);
    }
    Some(lines.join("\n"))
}

/// What the bot would make of another position.
fn imagine<T>(bot: &Bot, europe: Europe, judge: impl FnOnce(&Bot) -> T) -> T {
    let view = View {
        europe: Arc::new(europe),
        ..bot.view.clone()
    };
    judge(&Bot::new(&view, bot.me))
}

/// The number of unrest cards is left open, since Sweden and France must agree on it.
fn for_diplomacy(bot: &Bot, round: u32) -> Vec<Policy> {
    let then = |step| Europe {
        round,
        step,
        french_armies: None,
        ..bot.now.europe.clone()
    };
    let mut policies = Vec::from_iter((round > bot.now.europe.round).then_some(Policy::Ready));
    match bot.me {
        Power::Dutch => policies.push(Policy::Ships {
            fleet: bot.now.scenario.figures.pieces.fleet,
            keep: imagine(bot, then(Step::Ships), diplomacy::ashore),
        }),
        Power::Spain | Power::France => {
            let keep = (0..=bot.now.muster_limit(bot.me)).find(|keep| {
                let mut europe = then(Step::Italy {
                    amount: TwoDice::USUAL_LOWER,
                });
                europe.units[bot.me] = keep + TwoDice::USUAL_LOWER;
                imagine(bot, europe, |bot| {
                    diplomacy::sends_units(bot, TwoDice::USUAL_LOWER)
                })
            });
            policies.push(Policy::Italy { keep });
        }
        Power::Austria => policies.extend(for_unrest(bot)),
        Power::Bavaria | Power::Sweden => {}
    }
    policies
}

fn for_unrest(bot: &Bot) -> Vec<Policy> {
    let policy = |track| {
        let cards = bot
            .now
            .scenario
            .unrest
            .iter()
            .filter(|it| it.track == track);
        let worth = cards.filter(|&&card| match bot.me {
            Power::Austria => diplomacy::suppresses(bot, card),
            _ => diplomacy::agitates(bot, card),
        });
        let most = worth.map(|card| card.debt).max().unwrap_or(0);
        Policy::Pay { track, most }
    };
    Track::ALL.map(policy).into()
}

/// Whether to fight is left open, since it turns on where the attack falls.
fn for_war(bot: &Bot) -> Vec<Policy> {
    let army = Army::all_of(bot.me).max_by_key(|&army| bot.now.size(army));
    let mut policies = vec![
        Policy::Retreat(Vec::new()),
        Policy::Spoils { keep: Some(1) },
    ];
    if let Some(army) = army
        && let Some(foe) = chief_foe(bot, army)
    {
        policies.push(when_to_intercept(bot, army, foe));
    }
    if bot.me == Power::France && standing::france_is_to_choose(bot.now) {
        policies.push(Policy::First(march::first_army(bot.now).theatre()));
    }
    policies
}

fn chief_foe(bot: &Bot, army: Army) -> Option<Army> {
    let foes = Army::ALL.into_iter().filter(|foe| {
        foe.theatre() == army.theatre() && bot.now.europe.hostile(bot.me, foe.power())
    });
    foes.max_by_key(|&foe| bot.now.size(foe))
}

/// The lowest chance that `judge` accepts, against a `foe` of each size.
fn least_chance(bot: &Bot, foe: Army, judge: impl Fn(&Bot) -> Option<u32>) -> Option<u32> {
    let sizes = 1..=bot.now.scenario.figures.pieces.army;
    let accepted = sizes.filter_map(|size| {
        let mut europe = standing::mustered(bot.now);
        europe.step = Step::March { army: foe };
        resize(&mut europe, foe, size);
        imagine(bot, europe, &judge)
    });
    accepted.min()
}

fn when_to_intercept(bot: &Bot, army: Army, foe: Army) -> Policy {
    let least = |own: bool| {
        least_chance(bot, foe, |bot| {
            let areas = bot.now.scenario.theatre(army.theatre()).iter();
            let mut targets = areas.flat_map(|area| {
                military::victims(bot.now, foe, area)
                    .iter()
                    .map(move |victim| (area, victim))
            });
            let (area, victim) = targets.find(|&(_, victim)| own == (victim == bot.me))?;
            let mut europe = bot.now.europe.clone();
            europe.at[foe] = Some(area);
            let goes = imagine(bot, europe, |bot| combat::intercepts(bot, foe, victim));
            goes.then(|| military::odds(bot.now, army, foe).percent(Side::Attacker))
        })
    };
    Policy::Intercept(match (least(true), least(false)) {
        (own, Some(allied)) => Some((own.map_or(allied, |own| own.midpoint(allied)), Scope::Camp)),
        (own, None) => own.map(|chance| (chance, Scope::Own)),
    })
}

/// A fresh plan for each army that is yet to march, and can tell what it will find.
fn plans(bot: &Bot) -> Vec<String> {
    let armies = Army::all_of(bot.me).filter(|&army| standing::is_to_march(bot.now, army));
    let armies = armies.filter(|&army| can_foresee(bot, army));
    let lines = armies.flat_map(|army| {
        let (theatre, plan) = (army.theatre().id(), plan(bot, army).text(bot.now.scenario));
        [
            format!("plan {theatre} clear"),
            format!("plan {theatre} {plan}"),
        ]
    });
    lines.collect()
}

/// Whether no hostile army of the theatre will march before this one, or is at grips with it.
fn can_foresee(bot: &Bot, army: Army) -> bool {
    let now = bot.now;
    !Army::ALL.into_iter().any(|foe| {
        let earlier = standing::is_to_march(now, foe)
            && now.europe.place(foe.power()) < now.europe.place(bot.me);
        let at_grips = now.europe.at[foe].is_some() && now.europe.at[foe] == now.europe.at[army];
        foe.theatre() == army.theatre()
            && now.europe.hostile(bot.me, foe.power())
            && (earlier || at_grips)
    })
}

/// One objective after another, as if nobody intercepted.
fn plan(bot: &Bot, army: Army) -> Plan {
    let mut europe = standing::mustered(bot.now);
    europe.step = Step::March { army };
    let mut legs = Vec::new();
    while legs.len() + 3 < Plan::MAX_LEGS
        && let Some((route, objective)) =
            imagine(bot, europe.clone(), |bot| march::best_objective(bot, army))
    {
        let Objective::Claim(area, victim) = objective else {
            legs.push(Leg::Attack(route));
            return Plan::from(legs);
        };
        legs.extend((!route.is_empty()).then_some(Leg::Move(route)));
        legs.push(Leg::Claim(victim, area));
        europe.at[army] = Some(area);
        combat::take(bot.now, &mut europe, army, area, victim);
    }
    legs.extend(imagine(bot, europe, |bot| march::way_to_post(bot, army)).map(Leg::Move));
    legs.push(Leg::Halt);
    Plan::from(legs)
}

fn resize(europe: &mut Europe, army: Army, size: u32) {
    europe.units[army.power()] = match &mut europe.french_armies {
        Some(sizes) if army.power() == Power::France => {
            sizes[army.theatre() as usize] = size;
            sizes.iter().sum()
        }
        _ => size,
    };
}
