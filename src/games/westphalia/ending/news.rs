//! Debt resolution and the verdict in words.

use crate::engine::{Prose, Span, Tone, list};
use crate::games::westphalia::military::TwoDice;
use crate::games::westphalia::news::common::{Told, all_do, ceilings, dice, does, listed, subject};
use crate::games::westphalia::{Account, Ceiling, Goals, Power, Powers, Qualification, Scenario};
use crate::prose;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    Fluctuation(TwoDice),
    Resolved(Power, Account),
    GoalShown(Goals),
    Judged(Power, Qualification),
    AllQualified,
    Scored(Power, Vec<(&'static str, i32)>),
    Won { winners: Powers, on_tie: bool },
}

impl News {
    pub fn narrate(&self, scenario: &Scenario) -> Told {
        match *self {
            Self::Fluctuation(roll) => {
                let effect = if roll.is_doubles() {
                    "on doubles no debt changes".to_owned()
                } else {
                    format!("every debt rises by {}", roll.lower())
                };
                (
                    Tone::News,
                    prose![
                        "The dice show ",
                        dice(roll),
                        ": ",
                        effect,
                        ". Then each power pays off what it can."
                    ],
                )
            }
            Self::Resolved(power, ref account) => (Tone::Item, resolved(power, account)),
            Self::GoalShown(ref goals) => (Tone::News, goal_shown(scenario, goals)),
            Self::Judged(power, ref standing) => (Tone::Item, judged(power, standing)),
            Self::AllQualified => (
                Tone::News,
                prose!["All six meet their conditions, so only the highest score wins."],
            ),
            Self::Scored(power, ref parts) => {
                let total: i32 = parts.iter().map(|(_, points)| points).sum();
                let parts = list(
                    parts.iter().map(|(name, points)| {
                        format!("{points:+}").replace('-', "−") + " for " + name
                    }),
                    "and",
                );
                (
                    Tone::Item,
                    prose![
                        does(power, "score"),
                        " ",
                        Span::Strong(total.to_string()),
                        ": ",
                        parts,
                        "."
                    ],
                )
            }
            Self::Won { winners, on_tie } => {
                let verdict = match winners.len() {
                    0 => prose!["The peace is signed, and satisfies no one: nobody wins."],
                    1 if on_tie => prose![
                        all_do(winners, "win"),
                        " alone, as the earliest in turn order of those tied."
                    ],
                    1 => prose![all_do(winners, "win"), " alone."],
                    _ => prose![all_do(winners, "share"), " the victory."],
                };
                (Tone::Headline, verdict)
            }
        }
    }
}

fn resolved(power: Power, account: &Account) -> Prose {
    let mut sum = prose![subject(power), ": ", account.before];
    for (relief, amount) in account.reliefs.iter().filter(|(_, amount)| *amount > 0) {
        sum.push(format!(" − {amount} ({})", relief.name()));
    }
    let sign = if account.relief() > account.before {
        " leaves "
    } else {
        " = "
    };
    prose![sum, sign, Span::Strong(account.after().to_string()), "."]
}

fn goal_shown(scenario: &Scenario, goals: &Goals) -> Prose {
    let mut told = prose![does(Power::Austria, "reveal"), " its goal"];
    if let Some(kept) = goals.kept {
        told.push(prose![
            ", ",
            Span::Strong(scenario[kept].name.clone()),
            ": ",
            ceilings(&scenario[kept])
        ]);
    }
    let others = goals.drawn.iter().filter(|&&goal| Some(goal) != goals.kept);
    let others = list(others.map(|&goal| &scenario[goal].name), "and");
    prose![
        told,
        if others.is_empty() {
            ".".to_owned()
        } else {
            format!(". It had set aside {others}.")
        }
    ]
}

fn judged(power: Power, standing: &Qualification) -> Prose {
    let outcome = if standing.qualifies() == Some(true) {
        Span::Good(
            power
                .agree("meets its condition", "meet their condition")
                .into(),
        )
    } else {
        Span::Bad(
            power
                .agree("misses its condition", "miss their condition")
                .into(),
        )
    };
    let figures = standing
        .ceilings
        .iter()
        .map(|ceiling: &Ceiling| match ceiling.most {
            ..0 => format!(
                "{} {} (nothing would be low enough)",
                ceiling.measure.name(),
                ceiling.value
            ),
            most => format!(
                "{} {} (at most {most})",
                ceiling.measure.name(),
                ceiling.value
            ),
        });
    let allies = match (power.dependants(), standing.failing) {
        (dependants, _) if dependants.is_empty() => Prose::default(),
        (dependants, failing) if failing.is_empty() => {
            prose!["; ", listed(dependants.iter()), " succeeded"]
        }
        (_, failing) => prose!["; ", listed(failing.iter()), " fell short"],
    };
    prose![
        subject(power),
        " ",
        outcome,
        ": ",
        list(figures, "and"),
        allies,
        "."
    ]
}
