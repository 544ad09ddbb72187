//! The rules' own secret settings ([`Habits`]), as topics. Their answers are ordinary orders.

use super::forms::{append, powers};
use crate::engine::standing::Topic;
use crate::engine::{Answer, Choice, FieldKind, list};
use crate::games::hre::{Arm, Habits, Power, View};

pub fn topics(view: &View) -> Vec<Topic> {
    let topic =
        |key: &'static str, title: &str, help, words: fn(&Habits) -> Option<String>, answer| {
            Topic {
                key,
                title: title.to_owned(),
                help,
                is_plan: false,
                set: sentences(view, words),
                clear: format!("{key} none"),
                answers: Vec::from_iter(answer),
            }
        };
    let unset = Habits::default();
    let habits = view
        .own()
        .next()
        .map_or(&unset, |(_, secrets)| &secrets.habits);
    let arms = Arm::ALL
        .into_iter()
        .filter(|arm| arm.is_land() && !habits.losses.contains(arm));
    let arms = arms.map(|arm| Choice::new(arm.id(), arm.noun(2))).collect();
    let unranked = Power::EVERY - habits.favour.iter().copied().collect();
    let stand = Answer::new("Set", "stand {percent}").field(
        "percent",
        "Break after losing this percentage",
        FieldKind::number(1, 100),
    );
    let stand = (habits.stand.iter()).fold(stand, |it, percent| it.current("percent", percent));
    vec![
        topic(
            "losses",
            "Who takes losses first",
            "Without this, losses fall on your cheapest units.",
            |habits| {
                ranked(
                    "Losses fall on",
                    habits.losses.iter().map(|arm| arm.noun(2)),
                    "and then",
                )
            },
            append(
                "losses",
                habits.losses.iter().map(|arm| arm.id()),
                "Next to take losses",
                arms,
            ),
        ),
        topic(
            "stand",
            "When an army breaks",
            "An army that stands longer wins more battles, and loses more men.",
            |habits| {
                habits.stand.map(|percent| {
                    format!("Armies break after losing {percent}% of their strength.")
                })
            },
            Some(stand),
        ),
        topic(
            "intercept",
            "Whose fleets to fight",
            "Your fleets let all others sail past.",
            |habits| {
                ranked(
                    "Fight the fleets of",
                    habits.intercept.iter().map(Power::in_sentence),
                    "and",
                )
            },
            append(
                "intercept",
                habits.intercept.iter().map(Power::id),
                "Also fight",
                powers(Power::EVERY - view.mine - habits.intercept),
            ),
        ),
        topic(
            "favour",
            "The emperor's favour",
            "While you are emperor, this settles who goes first in the bidding when treasuries are equal.",
            |habits| {
                ranked(
                    "Favour",
                    habits.favour.iter().map(|power| power.in_sentence()),
                    "and then",
                )
            },
            append(
                "favour",
                habits.favour.iter().map(|power| power.id()),
                "Next in favour",
                powers(unranked),
            ),
        ),
    ]
}

/// One sentence if all the seat's powers agree, or else one for each.
fn sentences(view: &View, words: fn(&Habits) -> Option<String>) -> Vec<String> {
    let each: Vec<_> = view
        .own()
        .map(|(power, secrets)| (power, words(&secrets.habits)))
        .collect();
    if each.windows(2).all(|pair| pair[0].1 == pair[1].1) {
        return each
            .into_iter()
            .take(1)
            .filter_map(|(_, words)| words)
            .collect();
    }
    each.into_iter()
        .filter_map(|(power, words)| Some(format!("{}: {}", power.name(), words?)))
        .collect()
}

fn ranked<'a>(opening: &str, items: impl Iterator<Item = &'a str>, last: &str) -> Option<String> {
    let items = list(items, last);
    (!items.is_empty()).then(|| format!("{opening} {items}."))
}
