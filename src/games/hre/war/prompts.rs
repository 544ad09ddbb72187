//! The questions of section 6, with every legal answer.

use super::clash::{self, on};
use super::menu::Menu;
use super::{Clash, Ground, Question, Refuge, Side, Stage, force, forts, plan_menu};
use crate::engine::{Answer, Need, Prompt, Rule, count};
use crate::games::hre::prompts::common::Detail;
use crate::games::hre::{Power, Situation, View};

/// Completes "Waiting for Spain …".
pub fn task(now: Situation) -> &'static str {
    match now.realm.campaign.question {
        Question::Move if now.realm.campaign.stage == Stage::Poles => "to move the Poles",
        Question::Move => "to move",
        Question::Meet(_) => "to fight or withdraw",
        Question::Retreat(_) => "to retreat",
        Question::Plan(_) => "to plan a battle",
    }
}

/// The step's title, and whether it is one quick question.
pub fn title(now: Situation) -> (String, bool) {
    match now.realm.campaign.question {
        Question::Move => ("Movement".into(), false),
        Question::Meet(clash) => (
            format!("Attack in {}", now.scenario[clash.place].name),
            true,
        ),
        Question::Plan(engagement) => match engagement.stormed {
            Some(fort) => (
                format!("Storm of {}", forts::fort_name(now.scenario, fort)),
                true,
            ),
            None => (
                format!("Battle of {}", now.scenario[engagement.clash.place].name),
                true,
            ),
        },
        Question::Retreat(clash) => (
            format!("Retreat from {}", now.scenario[clash.place].name),
            true,
        ),
    }
}

pub fn prompts(view: &View, detail: Detail) -> Vec<Prompt> {
    let now = view.situation();
    let awaited = (now.realm.awaiting() & view.mine).iter();
    match now.realm.campaign.question {
        Question::Move => {
            let menu = |power| Menu {
                ground: Ground::new(now, power),
                detail,
            };
            awaited.map(|power| menu(power).prompt()).collect()
        }
        Question::Meet(clash) => awaited.map(|_| meet(now, &clash, detail)).collect(),
        Question::Retreat(clash) => awaited.map(|_| retreat(now, &clash)).collect(),
        Question::Plan(engagement) => plan_menu::prompts(view, engagement, detail),
    }
}

/// The orders that `power` could give if it were its move.
pub fn moves(now: Situation, power: Power) -> Vec<Answer> {
    let (ground, detail) = (Ground::new(now, power), Detail::Full);
    Menu { ground, detail }.prompt().answers
}

fn meet(now: Situation, clash: &Clash, detail: Detail) -> Prompt {
    let [theirs, ours] = Side::BOTH.map(|side| clash::engaged_strength(now.realm, side));
    let mut fight = Answer::new("Fight", "fight");
    if detail == Detail::Full {
        fight = fight.note(format!(
            "About {}% to win.",
            100 - force::odds(now, clash, now.realm.pick_units(on(Side::Attacker)))
        ));
    }
    let (enemy, place) = (
        now.scenario.mention(clash.attacker),
        &now.scenario[clash.place].name,
    );
    Prompt {
        key: "meet",
        need: Need::Owed,
        text: format!("Your {} in {place} are attacked by {theirs} of {enemy}. Will you fight?", count(ours, "strength point")),
        help: "Behind the walls you join the garrison, and the enemy must storm or besiege you. To leave again you must attack.".into(),
        rule: Rule("6.5"),
        default: if ours < theirs { "withdraw" } else { "fight" }.into(),
        answers: vec![fight, Answer::new("Withdraw into the city", "withdraw")],
    }
}

fn retreat(now: Situation, clash: &Clash) -> Prompt {
    let answers = clash::refuges(now, clash)
        .into_iter()
        .map(|refuge| match refuge {
            Refuge::City => {
                Answer::new("Into the city", "retreat city").place(&now.scenario[clash.place].id)
            }
            Refuge::Province(place) => {
                let info = &now.scenario[place];
                Answer::new(format!("To {}", info.name), format!("retreat {}", info.id))
                    .place(&info.id)
            }
        });
    let answers: Vec<_> = answers.collect();
    Prompt {
        key: "retreat",
        need: Need::Owed,
        text: format!("You have lost the battle in {}. Where will you retreat?", now.scenario[clash.place].name),
        help: "A beaten army goes into its own city, or to a neighbouring province with no hostile units.".into(),
        rule: Rule("6.7"),
        default: answers.first().map(|answer| answer.pattern.clone()).unwrap_or_default(),
        answers,
    }
}
