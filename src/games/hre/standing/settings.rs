//! The rules' own secret settings ([`Preferences`]), as topics. Their answers are ordinary orders.

use super::forms::{append, powers};
use crate::engine::standing::Topic;
use crate::engine::{Answer, Choice, FieldKind, list};
use crate::games::hre::{Arm, Power, Preferences, View};

pub fn topics(view: &View) -> Vec<Topic> {
    let topic = |key: &'static str,
                 title: &str,
                 help,
                 words: fn(&Preferences) -> Option<String>,
                 answer| {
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
    let unset = Preferences::default();
    let preferences = view
        .own()
        .next()
        .map_or(&unset, |(_, secrets)| &secrets.preferences);
    let arms = Arm::ALL
        .into_iter()
        .filter(|arm| arm.is_land() && !preferences.losses.contains(arm));
    let arms = arms.map(|arm| Choice::new(arm.id(), arm.noun(2))).collect();
    let unranked = Power::EVERY - preferences.favour.iter().copied().collect();
    let stand = Answer::new("Set", "stand {percent}").field(
        "percent",
        "Break after losing this percentage",
        FieldKind::number(1, 100),
    );
    let stand =
        (preferences.stand.iter()).fold(stand, |it, percent| it.current("percent", percent));
    vec![
        topic(
            "losses",
            "Who takes losses first",
            "A garrison always falls first. Without this, losses then fall on your cheapest units.",
            |preferences| {
                ranked(
                    "Losses fall on",
                    preferences.losses.iter().map(|arm| arm.noun(2)),
                    "and then",
                )
            },
            append(
                "losses",
                preferences.losses.iter().map(|arm| arm.id()),
                "Next to take losses",
                arms,
            ),
        ),
        topic(
            "stand",
            "When an army breaks",
            "An army that stands longer wins more battles, and loses more men. One that defends walls never breaks.",
            |preferences| {
                preferences.stand.map(|percent| {
                    format!("Armies break after losing {percent}% of their strength.")
                })
            },
            Some(stand),
        ),
        topic(
            "guns",
            "Heavy artillery",
            "Without this it fires, which scores more hits on average. In support, each gun adds 1 to another unit instead.",
            |preferences| {
                preferences
                    .guns_support
                    .then(|| "Heavy artillery supports other units.".to_owned())
            },
            Some(Answer::new("Support, and do not fire", "guns support"))
                .filter(|_| !view.own().all(|(_, it)| it.preferences.guns_support)),
        ),
        topic(
            "intercept",
            "Whose fleets to fight",
            "Your fleets fight these when they sail into the same place, unless they are allied or a truce forbids it. They let all others past.",
            |preferences| {
                ranked(
                    "Fight the fleets of",
                    preferences.intercept.iter().map(Power::in_sentence),
                    "and",
                )
            },
            append(
                "intercept",
                preferences.intercept.iter().map(Power::id),
                "Also fight",
                powers(Power::EVERY - view.mine - preferences.intercept),
            ),
        ),
        topic(
            "favour",
            "The emperor's favour",
            "While you are emperor, this settles who goes first in the bidding when treasuries are equal.",
            |preferences| {
                ranked(
                    "Favour",
                    preferences.favour.iter().map(|power| power.in_sentence()),
                    "and then",
                )
            },
            append(
                "favour",
                preferences.favour.iter().map(|power| power.id()),
                "Next in favour",
                powers(unranked),
            ),
        ),
    ]
}

/// One sentence if all the seat's powers agree, or else one for each.
fn sentences(view: &View, words: fn(&Preferences) -> Option<String>) -> Vec<String> {
    let each: Vec<_> = view
        .own()
        .map(|(power, secrets)| (power, words(&secrets.preferences)))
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
