//! The forms that set each policy.

use super::policy::ids;
use super::{Policy, PowerView, Subject};
use crate::engine::standing::{Book, Forms, Topic};
use crate::engine::{Answer, Choice, FieldKind};
use crate::games::westphalia::{Areas, Army, Power, Theatre};

impl PowerView<'_> {
    pub(super) fn topics(self, book: &Book, forms: Forms) -> Vec<Topic> {
        let armies = Army::all_of(self.me).filter(|&army| self.now.is_to_march(army));
        let subjects = Subject::ALL.into_iter().filter(|&it| self.concerns(it));
        let plans = armies.map(|army| self.plan_topic(book, army, forms));
        plans
            .chain(subjects.map(|it| self.topic(book, it)))
            .collect()
    }

    /// Where any army of the power could ever go.
    pub(super) fn ground(self) -> Areas {
        Army::all_of(self.me).fold(Areas::NONE, |all, army| all | self.now.ground(army))
    }

    fn topic(self, book: &Book, subject: Subject) -> Topic {
        let (title, help) = self.heading(subject);
        let set = self.policy(book, subject);
        let mut answers = self.answers(book, subject);
        if let Some(policy) = &set {
            let order = self.button(policy).pattern;
            answers.retain(|answer| answer.pattern != order);
            answers = answers.into_iter().map(|it| it.replacing(&order)).collect();
        }
        Topic {
            key: subject.key(),
            title,
            help,
            is_plan: matches!(subject, Subject::Ready | Subject::First),
            set: Vec::from_iter(set.map(|policy| policy.words(self.now.scenario) + ".")),
            clear: format!("standing clear {}", subject.key()),
            answers,
        }
    }

    fn heading(self, subject: Subject) -> (String, &'static str) {
        let (title, help) = match subject {
            Subject::Ready => (
                "The next opening pause",
                "You can still bargain after it, until the closing pause.",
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
                "Cards are flipped only if Sweden and France name the same number.",
            ),
            Subject::Pay(track) => {
                let help = match self.me {
                    Power::Austria => "Paying lowers the track. With 0 you always pass.",
                    _ => "Paying raises the track. With 0 you always pass.",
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

    fn answers(self, book: &Book, subject: Subject) -> Vec<Answer> {
        let figures = self.now.scenario.figures;
        let set = |terms: &str| Answer::new("Set", format!("standing {} {terms}", subject.key()));
        let units = FieldKind::number(0, self.now.muster_limit(self.me));
        match subject {
            Subject::Ready => vec![self.button(&Policy::Ready)],
            Subject::First => Theatre::ALL
                .map(|it| self.button(&Policy::First(it)))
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
                self.button(&Policy::Italy { keep: None }),
            ],
            Subject::Unrest => vec![set("{cards}").field(
                "cards",
                "Cards to name",
                FieldKind::number(0, figures.diplomacy.unrest_cards),
            )],
            Subject::Pay(_) => {
                let dearest = self.now.scenario.unrest.iter().map(|card| card.debt).max();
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
                    self.button(&Policy::Intercept(None)),
                ]
            }
            Subject::Fight => vec![
                set("{chance}").field("chance", "Fight if the chance to win is", chances()),
                self.button(&Policy::Fight(None)),
            ],
            Subject::Avoid => Vec::from_iter(self.rank_next(book, subject)),
            Subject::Retreat => {
                let home = self.button(&Policy::Retreat(Vec::new()));
                self.rank_next(book, subject)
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
                self.button(&Policy::Spoils { keep: None }),
            ],
        }
    }

    fn button(self, policy: &Policy) -> Answer {
        let scenario = self.now.scenario;
        Answer::new(
            policy.words(scenario),
            format!("standing {}", policy.text(scenario)),
        )
    }

    /// Adds one area to the end of a ranking.
    fn rank_next(self, book: &Book, subject: Subject) -> Option<Answer> {
        let (scenario, ranked) = (self.now.scenario, self.ranking(book, subject));
        let rest = self.ground().filter(|area| !ranked.contains(&area));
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
}

fn chances() -> FieldKind {
    FieldKind::choices((0..=100).step_by(10).map(|chance| match chance {
        0 => Choice::new("0", "Any"),
        _ => Choice::new(chance.to_string(), format!("At least {chance}%")),
    }))
}
