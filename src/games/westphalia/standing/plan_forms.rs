//! The forms that build a plan, each step from where the army will then stand.

use super::policy::ids;
use super::power_view::PowerView;
use super::wording::names;
use super::{Leg, Plan};
use crate::engine::standing::{Book, Forms, Topic};
use crate::engine::{Answer, Choice, FieldKind};
use crate::games::westphalia::military::{self, Side};
use crate::games::westphalia::{Area, Army, Europe, Situation};

const HELP: &str = "It runs when the army's turn comes. You are asked if a step has become illegal or would make an \
                    attack that you did not plan, and if the plan ends without a halt.";

pub(super) fn plan_topic(view: PowerView, book: &Book, army: Army, forms: Forms) -> Topic {
    let (scenario, plan) = (view.now.scenario, view.plan(book, army));
    let prefix = format!("plan {} ", army.theatre().id());
    let answers = plan.answers(&prefix, forms, || {
        next_legs(Situation::new(scenario, &foresee(view, &plan, army)), army)
    });
    Topic {
        key: Plan::key(army),
        title: format!("Plan for the {}", army.name()),
        help: HELP,
        is_plan: true,
        set: plan.0.iter().map(|leg| leg.words(scenario) + ".").collect(),
        clear: format!("{prefix}clear"),
        answers,
    }
}

/// The position once the plan has run, if nobody else moves or intercepts.
fn foresee(view: PowerView, plan: &Plan, army: Army) -> Europe {
    let mut europe = mustered(view.now);
    for leg in &plan.0 {
        if let Leg::Claim(victim, area) = *leg {
            europe.lose(army, view.now.scenario.figures.military.claim_cost);
            europe.claims[area].transfer(victim, view.me);
        }
    }
    europe.at[army] = Some(plan.end(view.now, army));
    europe
}

/// 2.9: the armies as they would take the field.
pub fn mustered(now: Situation) -> Europe {
    let mut europe = now.europe.clone();
    europe.french_armies = Some(now.french_split());
    for army in Army::ALL {
        let power = army.power();
        europe.units[power] = now.europe.units[power].min(now.muster_limit(power));
        europe.at[army] = (now.size(army) > 0).then(|| now.station(army));
    }
    europe
}

fn next_legs(then: Situation, army: Army) -> Vec<Answer> {
    let here = then.station(army);
    let (mut moves, mut attacks) = (Vec::new(), Vec::new());
    if let Some(routes) = military::routes_of(then, army) {
        for to in routes.destinations().iter() {
            let choice = destination(then, army, to, &routes.to(to));
            if military::defender(then, army, to).is_none() {
                moves.push(choice.clone());
            }
            attacks.push(choice);
        }
    }
    // An area where an enemy stands now comes first.
    attacks.sort_by_key(|choice| moves.contains(choice));
    let from = &then.scenario[here].name;
    let walks = [
        (
            "Add the move",
            "move",
            format!("Move from {from} to"),
            moves,
        ),
        (
            "Add the attack",
            "attack",
            "Or attack any army in".to_owned(),
            attacks,
        ),
    ];
    let walks = walks.into_iter().filter(|(.., routes)| !routes.is_empty());
    let walks = walks.map(|(button, verb, label, routes)| {
        Answer::new(button, format!("{verb} {{route}}")).field(
            "route",
            label,
            FieldKind::choices(routes),
        )
    });
    let claims = military::victims(then, army, here).iter().map(|victim| {
        let pattern = format!("claim {} in {}", victim.id(), then.scenario[here].id);
        Answer::new(Leg::Claim(victim, here).words(then.scenario), pattern)
    });
    let halt = Answer::new(format!("Halt in {from}"), "halt");
    claims.chain(walks).chain([halt]).collect()
}

fn destination(then: Situation, army: Army, to: Area, route: &[Area]) -> Choice {
    let scenario = then.scenario;
    let via = route
        .split_last()
        .map(|(_, via)| via)
        .filter(|via| !via.is_empty());
    let via = via.map(|via| format!("via {}", names(via, ", ", scenario)));
    let foe = military::defender(then, army, to).map(|defender| {
        let chance = military::odds(then, army, defender).percent(Side::Attacker);
        format!("{} there now, {chance}% to win", defender.name())
    });
    let notes: Vec<_> = foe.into_iter().chain(via).collect();
    Choice {
        note: (!notes.is_empty()).then(|| notes.join("; ")),
        ..Choice::new(ids(route, scenario), &scenario[to].name)
    }
}
