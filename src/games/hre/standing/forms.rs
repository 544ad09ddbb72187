//! The forms that set each policy.

use super::{Policy, Subject, passing, text};
use crate::engine::standing::{Book, Topic};
use crate::engine::{Answer, Choice, FieldKind};
use crate::games::hre::{Power, Powers, View, bidding, war};

/// Above any treasury of a real game.
const MAX_CROWNS: u32 = 200;
/// The longest ranking that a form adds to.
const MAX_RANKED: usize = 30;

pub fn topic(view: &View, book: &Book, subject: Subject) -> Topic {
    let (title, help) = heading(subject);
    let set = Policy::of(view, book, subject);
    let sentence = |policy: &Policy| {
        let mut words = policy.words(&view.scenario) + ".";
        words[..1].make_ascii_uppercase();
        if subject.bids() && passing::has_passed(view) {
            words += " It starts next turn, since you have passed this turn's later rounds.";
        }

        words
    };
    let order = (set.as_ref()).map(|policy| format!("standing {}", policy.text(&view.scenario)));
    let is_open = text::check_subject(view, subject).is_ok();
    let answers = answers(view, subject, set.as_ref())
        .into_iter()
        .filter(|_| is_open);
    let answers = answers.map(|answer| answer.replacing(order.as_deref().unwrap_or_default()));
    Topic {
        key: subject.key(),
        title: title.to_owned(),
        help,
        is_plan: subject.lapses(),
        set: set.iter().map(sentence).collect(),
        clear: format!("standing clear {}", subject.key()),
        answers: answers.collect(),
    }
}

fn heading(subject: Subject) -> (&'static str, &'static str) {
    match subject {
        Subject::Finances => (
            "Finances",
            "It buys no units or leaders, and each of your powers keeps that many crowns. You are asked if an army cannot be paid, a \
                leader would quit, or a loss must be chosen. You can still change its order until the last player is done.",
        ),
        Subject::Raise => (
            "Raising in this turn's bidding",
            "After the first round it bids the least that would lead, up to your limit, and passes on all else: you are not asked. \
                A lot must have had a bid in the first round.",
        ),
        Subject::Defend => (
            "Defending your cards",
            "After the first round it outbids a challenger, up to your limit for each card, and passes on all else: you are not asked. \
                Nothing can answer a bid made in the last round.",
        ),
        Subject::Ready => (
            "The alliance talks",
            "Clear it before talks in which you want to make an offer or call a vote.",
        ),
        Subject::Vote => ("Elections", "All your electors vote this way."),
        Subject::Diet => (
            "The Diet",
            "All your electors vote this way on a truce or a ban.",
        ),
        Subject::Fight => (
            "Met in the field",
            "You are asked only where there is a city of your own to withdraw into.",
        ),
        Subject::Formation => (
            "Tactical battles",
            "Your armies take this formation. Where you could withdraw into a city you are still asked, unless “Met in the field” is set too.",
        ),
        Subject::Retreat => (
            "Retreats",
            "A beaten army goes to the first of your provinces that is open to it.",
        ),
    }
}

fn answers(view: &View, subject: Subject, set: Option<&Policy>) -> Vec<Answer> {
    let button = |label, policy: Policy| {
        let pattern = format!("standing {}", policy.text(&view.scenario));
        (set != Some(&policy)).then(|| Answer::new(label, pattern))
    };
    let figure = |text: &str, label: &str, most| {
        vec![
            Answer::new("Set", format!("standing {text} {{number}}")).field(
                "number",
                label,
                FieldKind::number(0, most),
            ),
        ]
    };
    match subject {
        Subject::Finances => {
            let land = [
                Choice::new("ask", "Ask me"),
                Choice::new("cede", "Cede him my cheapest card")
                    .note("Wallenstein takes one every turn"),
            ];
            let mut answer = Answer::new("Set", "standing finances keep {number} {land}")
                .field("number", "Crowns to keep", FieldKind::number(0, MAX_CROWNS))
                .field(
                    "land",
                    "If a leader demands a card",
                    FieldKind::choices(land),
                );
            // It opens empty, as the figure of every other standing order does.
            answer.current.insert("number".into(), String::new());
            vec![answer]
        }
        Subject::Raise => view
            .own()
            .filter_map(|(power, _)| raise(view, power, set))
            .collect(),
        Subject::Defend => figure("defend", "The most for each card", MAX_CROWNS),
        Subject::Ready => Vec::from_iter(button("Always be ready", Policy::Ready)),
        Subject::Vote => {
            let choices = powers(Power::EVERY);
            vec![Answer::new("Set", "standing vote {power}").field(
                "power",
                "Vote for",
                FieldKind::Choice { choices },
            )]
        }
        Subject::Diet => [
            button("Vote yes", Policy::Diet(true)),
            button("Vote no", Policy::Diet(false)),
        ]
        .into_iter()
        .flatten()
        .collect(),
        Subject::Fight => figure(
            "fight",
            "Least percentage of the enemy's strength",
            Policy::MAX_PERCENT,
        ),
        Subject::Formation => {
            let choice =
                |it: war::Formation| Choice::new(it.id(), it.name()).note(it.tactics().words());
            let choices = FieldKind::choices(war::Formation::ALL.map(choice));
            vec![Answer::new("Set", "standing formation {formation}").field(
                "formation",
                "Formation",
                choices,
            )]
        }
        Subject::Retreat => [
            button(
                "Into the city, or toward the capital",
                Policy::Retreat(Vec::new()),
            ),
            rank(view, set),
        ]
        .into_iter()
        .flatten()
        .collect(),
    }
}

fn raise(view: &View, power: Power, set: Option<&Policy>) -> Option<Answer> {
    let scenario = &view.scenario;
    let opening = match set {
        Some(Policy::Raise(limits)) if limits.len() >= MAX_RANKED => return None,
        Some(policy) => format!("{};", policy.text(scenario)),
        None => "raise".to_owned(),
    };
    let lots = bidding::lots_on_sale(view.situation()).into_iter();
    let choices: Vec<_> = lots
        .map(|lot| Choice::new(lot.id(scenario), lot.title(scenario)))
        .collect();
    let pattern = format!(
        "standing {opening} {}{{lot}} {{crowns}}",
        scenario.seating.prefix(power)
    );
    (!choices.is_empty()).then(|| {
        Answer::new(format!("Add for {}", power.in_sentence()), pattern)
            .field("lot", "Lot", FieldKind::Choice { choices })
            .field("crowns", "Up to", FieldKind::number(1, MAX_CROWNS))
    })
}

fn rank(view: &View, set: Option<&Policy>) -> Option<Answer> {
    let scenario = &view.scenario;
    let ranked = match set {
        Some(Policy::Retreat(places)) if places.len() >= MAX_RANKED => return None,
        Some(Policy::Retreat(places)) => &places[..],
        _ => &[],
    };
    let others = scenario
        .provinces
        .iter()
        .filter(|place| !ranked.contains(place));
    let choices = others.map(|place| Choice::new(&scenario[place].id, &scenario[place].name));
    let so_far = ranked.iter().map(|&place| scenario[place].id.as_str());
    append("standing retreat", so_far, "Next choice", choices.collect())
}

pub fn powers(powers: Powers) -> Vec<Choice> {
    powers
        .iter()
        .map(|power| Choice::new(power.id(), power.name()))
        .collect()
}

/// The form that puts one more at the end of a list.
pub fn append<'a>(
    verb: &'a str,
    so_far: impl Iterator<Item = &'a str>,
    label: &str,
    choices: Vec<Choice>,
) -> Option<Answer> {
    let pattern: Vec<_> = [verb].into_iter().chain(so_far).chain(["{next}"]).collect();
    (!choices.is_empty()).then(|| {
        Answer::new("Add", pattern.join(" ")).field("next", label, FieldKind::Choice { choices })
    })
}
