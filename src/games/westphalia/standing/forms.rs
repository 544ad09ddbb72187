//! The forms that set each policy.

use super::policy::ids;
use super::power_view::PowerView;
use super::{Policy, Subject, answer, plan, plan_forms};
use crate::engine::standing::{Book, Forms, Topic};
use crate::engine::{Answer, Choice, FieldKind};
use crate::games::westphalia::{Areas, Army, Power, Situation, Theatre};

pub(super) fn topics(view: PowerView, book: &Book, forms: Forms) -> Vec<Topic> {
    let armies = Army::all_of(view.me).filter(|&army| plan::is_to_march(view.now, army));
    let subjects = Subject::ALL.into_iter().filter(|&it| view.concerns(it));
    let plans = armies.map(|army| plan_forms::plan_topic(view, book, army, forms));
    plans
        .chain(subjects.map(|it| topic(view, book, it)))
        .collect()
}

/// Where any army of the power could ever go.
pub(super) fn ground(view: PowerView) -> Areas {
    Army::all_of(view.me).fold(Areas::NONE, |all, army| all | plan::ground(view.now, army))
}

fn topic(view: PowerView, book: &Book, subject: Subject) -> Topic {
    let (title, help) = heading(view, subject);
    let set = view.policy(book, subject);
    let mut answers = answers(view, book, subject);
    if let Some(policy) = &set {
        let order = button(view.now, policy).pattern;
        answers.retain(|answer| answer.pattern != order);
        answers = answers.into_iter().map(|it| it.replacing(&order)).collect();
    }
    Topic {
        key: subject.key(),
        title,
        help,
        is_plan: matches!(subject, Subject::Ready | Subject::First),
        set: Vec::from_iter(set.map(|policy| policy.words(view.now.scenario) + ".")),
        clear: format!("standing clear {}", subject.key()),
        answers,
    }
}

fn heading(view: PowerView, subject: Subject) -> (String, &'static str) {
    let (title, help) = match subject {
        Subject::Ready => (
            "The next opening talks",
            "You can still bargain after them, until the closing talks.",
        ),
        Subject::First => (
            "Which army starts",
            "Without this you are asked, even if both armies have a plan.",
        ),
        Subject::Ships => ("Ships", "Each new ship costs one unit, for good."),
        Subject::Italy => (
            "The war in Italy",
            "Each round it costs from 1 to 5 units, or as much debt.",
        ),
        Subject::Unrest => (
            "Unrest",
            "Cards are flipped only if Sweden and France name the same number. If fewer can be flipped, it names fewer.",
        ),
        Subject::Pay(track) => {
            let help = match view.me {
                Power::Austria => {
                    "Paying lowers the track. With 0, or if the track is at its end, you pass."
                }
                _ => "Paying raises the track. With 0, or if the track is at its end, you pass.",
            };
            return (format!("{} cards", track.name()), help);
        }
        Subject::Intercept => (
            "Intercepting",
            "When an enemy claims a territory within your army's reach.",
        ),
        Subject::Fight => (
            "When attacked",
            "Avoiding battle costs no units, but leaves the area to the attacker.",
        ),
        Subject::Avoid => (
            "Where to avoid battle",
            "Used when your order for an attack says to avoid it. The first open area is taken.",
        ),
        Subject::Retreat => (
            "Where to retreat",
            "After a lost battle, the first open area is taken.",
        ),
        Subject::Spoils => (
            "Spoils",
            "After a successful attack, from the enemy with most territories there.",
        ),
    };
    (title.to_owned(), help)
}

fn answers(view: PowerView, book: &Book, subject: Subject) -> Vec<Answer> {
    let figures = view.now.scenario.figures;
    let set = |terms: &str| Answer::new("Set", format!("standing {} {terms}", subject.key()));
    let units = FieldKind::number(0, view.now.muster_limit(view.me));
    match subject {
        Subject::Ready => vec![button(view.now, &Policy::Ready)],
        Subject::First => Theatre::ALL
            .map(|it| button(view.now, &Policy::First(it)))
            .into(),
        Subject::Ships => vec![
            set("{fleet} keep {units}")
                .field(
                    "fleet",
                    "Bring the fleet up to",
                    FieldKind::number(0, figures.pieces.fleet),
                )
                .field("units", "Units to keep", units),
        ],
        Subject::Italy => vec![
            set("keep {units}").field("units", "Give units, but keep at least", units),
            button(view.now, &Policy::Italy { keep: None }),
        ],
        Subject::Unrest => vec![set("{cards}").field(
            "cards",
            "Cards to name",
            FieldKind::number(0, figures.diplomacy.unrest_cards),
        )],
        Subject::Pay(_) => {
            let dearest = view.now.scenario.unrest.iter().map(|card| card.debt).max();
            vec![set("{debt}").field(
                "debt",
                "Most debt to pay",
                FieldKind::number(0, dearest.unwrap_or(0)),
            )]
        }
        Subject::Intercept => {
            let scopes = [
                Choice::new("own", "My own territories"),
                Choice::new("camp", "My camp's"),
            ];
            vec![
                set("{chance} {scope}")
                    .field("scope", "Intercept for", FieldKind::choices(scopes))
                    .field("chance", "Chance to win", chances()),
                button(view.now, &Policy::Intercept(None)),
            ]
        }
        Subject::Fight => vec![
            set("{chance}").field("chance", "Fight if the chance to win is", chances()),
            button(view.now, &Policy::Fight(None)),
        ],
        Subject::Avoid => Vec::from_iter(rank_next(view, book, subject)),
        Subject::Retreat => {
            let home = button(view.now, &Policy::Retreat(Vec::new()));
            rank_next(view, book, subject)
                .into_iter()
                .chain([home])
                .collect()
        }
        Subject::Spoils => vec![
            set("keep {units}").field(
                "units",
                "Take them, but keep at least",
                FieldKind::number(0, figures.pieces.army),
            ),
            button(view.now, &Policy::Spoils { keep: None }),
        ],
    }
}

fn button(now: Situation, policy: &Policy) -> Answer {
    let scenario = now.scenario;
    Answer::new(
        policy.words(scenario),
        format!("standing {}", policy.text(scenario)),
    )
}

/// Adds one area to the end of a ranking.
fn rank_next(view: PowerView, book: &Book, subject: Subject) -> Option<Answer> {
    let (scenario, ranked) = (view.now.scenario, answer::ranking(view, book, subject));
    let rest = ground(view).filter(|area| !ranked.contains(&area));
    let areas = rest
        .iter()
        .map(|area| Choice::new(&scenario[area].id, &scenario[area].name));
    let pattern = format!(
        "standing {} {} {{area}}",
        subject.key(),
        ids(&ranked, scenario)
    );
    let label = if ranked.is_empty() {
        "First choice"
    } else {
        "Next choice"
    };
    (!rest.is_empty())
        .then(|| Answer::new("Add", pattern).field("area", label, FieldKind::choices(areas)))
}

fn chances() -> FieldKind {
    FieldKind::choices((0..=100).step_by(10).map(|chance| match chance {
        0 => Choice::new("0", "Any"),
        _ => Choice::new(chance.to_string(), format!("At least {chance}%")),
    }))
}
