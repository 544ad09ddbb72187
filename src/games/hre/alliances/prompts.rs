//! The questions of the talks and of the ballot.

use super::congress::VOTING;
use super::menu::Menu;
use super::{Decree, Motion, RULE, electors, votes};
use crate::engine::{Answer, Field, FieldKind, Need, Prompt, count};
use crate::games::hre::prompts::common::Detail;
use crate::games::hre::{Power, Situation, View};

/// The step's name, and whether it is one quick question.
pub fn title(now: Situation) -> (String, bool) {
    match now.realm.motion() {
        None => ("Alliances".into(), false),
        Some(Motion::Election) => ("Imperial election".into(), true),
        Some(Motion::Diet(_)) => ("Diet".into(), true),
    }
}

pub fn task(now: Situation) -> &'static str {
    match now.realm.motion() {
        None => "to declare ready",
        Some(Motion::Election) => "to vote for an emperor",
        Some(Motion::Diet(_)) => "to vote in the diet",
    }
}

pub fn prompts(view: &View, _: Detail) -> Vec<Prompt> {
    match view.realm.motion() {
        Some(motion) => ballot(view, motion).into_iter().collect(),
        None => [Some(ready(view)), calls(view), leave(view), household(view)]
            .into_iter()
            .flatten()
            .collect(),
    }
}

fn ready(view: &View) -> Prompt {
    let firm = (view.mine - view.realm.congress.firm).is_empty();
    let need = match (view.mine & view.realm.awaiting()).is_empty() {
        false => Need::Owed,
        true if firm => Need::Given("Ready, whatever deals follow".into()),
        true => Need::Given("Ready".into()),
    };
    let mut answers = vec![
        Answer::new("Ready", "ready").note("You are asked again if anyone strikes a deal."),
        Answer::new("Ready, whatever deals follow", "ready firm"),
    ];
    if need != Need::Owed {
        answers.push(Answer::new("Not ready after all", "unready"));
    }
    Prompt {
        key: "ready",
        need,
        text: "Are you ready for the armies to move?".into(),
        help: "This is the turn's only time for deals. Powers that are not allied are hostile; allies can \
               pass crowns, cards and units. Open offers lapse once everyone is ready."
            .into(),
        rule: RULE,
        default: "ready".into(),
        answers,
    }
}

fn optional(key: &'static str, text: &str, help: String, answers: Vec<Answer>) -> Option<Prompt> {
    Some(Prompt {
        key,
        need: Need::Optional,
        text: text.into(),
        help,
        rule: RULE,
        default: answers.first()?.fill(least),
        answers,
    })
}

/// The first value that a field takes.
fn least(field: &Field) -> String {
    match &field.kind {
        FieldKind::Number { min, .. } => min.to_string(),
        FieldKind::Choice { choices } => choices.iter().take(1).map(|it| &*it.value).collect(),
        _ => String::new(),
    }
}

fn calls(view: &View) -> Option<Prompt> {
    let now = view.situation();
    let motions = [Motion::Election]
        .into_iter()
        .chain(Decree::ALL.map(Motion::Diet));
    let open = motions.filter(|&motion| electors::caller(now, view.mine, motion).is_ok());
    let answers = open.map(|motion| match motion {
        Motion::Election => Answer::new("Call an election", "call election")
            .note("Any power can be elected emperor."),
        Motion::Diet(decree) => {
            let (id, effect) = (decree.id(), decree.effect());
            Answer::new(format!("Call a diet on a {id}"), format!("call diet {id}"))
                .note(format!("For this turn, {effect}."))
        }
    });
    let help = format!(
        "The electors vote in secret after the talks. {}",
        weight(view)
    );
    let prompt = optional("call", "Will you call a vote?", help, answers.collect())?;
    Some(Prompt {
        rule: VOTING,
        ..prompt
    })
}

fn weight(view: &View) -> String {
    let now = view.situation();
    let mine: u32 = view
        .mine
        .iter()
        .map(|power| electors::votes(now, power))
        .sum();
    format!(
        "It takes {} of the {}, and you hold {mine}.",
        now.scenario.alliances.majority,
        count(electors::each_elector(now).count() as u32, "vote")
    )
}

fn leave(view: &View) -> Option<Prompt> {
    let answers = view.own().filter_map(|(power, _)| {
        let alliance = view.realm.alliance[power]?.name();
        let allies = (view.scenario).mention_all(view.realm.side(power).without(power));
        let label = format!("Take {} out of the {alliance}", power.in_sentence());
        let order = format!("{}leave", view.scenario.seating.prefix(power));
        Some(Answer::new(label, order).note(format!("It becomes hostile to {allies}.")))
    });
    let help = "Leaving takes effect at once. Where your units stand with those of a former ally, yours move \
                to the nearest friendly province.";
    let text = "Will you leave an alliance?";
    optional("leave", text, help.into(), answers.collect())
}

/// 1.10: the deals that a player of several powers can strike alone.
fn household(view: &View) -> Option<Prompt> {
    let seat = view.seat.filter(|_| view.mine.len() > 1)?;
    let menu = Menu::new(view, "", seat, seat)?;
    let answers = menu.pacts().into_iter().chain(menu.gifts());
    let answers: Vec<_> = answers
        .map(|answer| Answer {
            pattern: format!("offer {}", answer.pattern),
            ..answer
        })
        .collect();
    let help = "Your own powers are hostile to each other unless they are allied. A deal among them alone \
                takes effect at once.";
    let text = "Will your own powers strike a deal?";
    optional("household", text, help.into(), answers)
}

/// One vote speaks for all of a player's electors.
fn ballot(view: &View, motion: Motion) -> Option<Prompt> {
    let now = view.situation();
    let (voter, secrets) = view
        .own()
        .find(|(power, _)| now.realm.asked.contains(*power))?;
    let (key, text, default, given, answers) = match motion {
        Motion::Election => (
            "election",
            "Who shall be emperor?".to_owned(),
            format!("vote {}", voter.id()),
            (secrets.ballot.candidate).map(|power| power.name()),
            Power::ALL.map(|power| candidate(now, power)).into(),
        ),
        Motion::Diet(decree) => (
            "diet",
            format!(
                "Shall the diet decree that for this turn {}?",
                decree.effect()
            ),
            "vote no".to_owned(),
            (secrets.ballot.assent).map(|assent| if assent { "Yes" } else { "No" }),
            vec![Answer::new("Yes", "vote yes"), Answer::new("No", "vote no")],
        ),
    };
    let given = given.filter(|_| (view.mine & now.realm.awaiting()).is_empty());
    Some(Prompt {
        key,
        need: given.map_or(Need::Owed, |vote| Need::Given(vote.into())),
        text,
        help: format!("{} Votes stay sealed until the last is in.", weight(view)),
        rule: VOTING,
        default,
        answers,
    })
}

fn candidate(now: Situation, power: Power) -> Answer {
    let reigns = now.emperor() == Some(power);
    let role = if reigns {
        "Is emperor, and holds"
    } else {
        "Holds"
    };
    Answer::new(power.name(), format!("vote {}", power.id()))
        .note(format!("{role} {}.", count(votes(now, power), "elector")))
}
