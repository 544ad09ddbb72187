//! The end of a turn, and of the game, in words.

use super::means;
use crate::engine::{Prose, Span, Tone, list};
use crate::games::hre::news::common::Told;
use crate::games::hre::{Card, PerPower, Places, Power, Powers, Scenario};
use crate::prose;

#[derive(Clone, Debug)]
pub enum News {
    /// Austrian Hungary.
    Defected {
        from: Power,
        to: Power,
    },
    /// Halberstadt.
    Revolted(Power),
    Recovered(Places),
    Scores,
    Score {
        power: Power,
        score: i32,
        cards: i32,
        last: Option<i32>,
    },
    /// Every power's score, in a game where a player has several.
    Means(PerPower<i32>),
    Over {
        ending: Ending,
        winners: Powers,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    LastTurn,
    Peace,
    /// These have the points that end the game.
    Triumph(Powers),
}

impl News {
    pub fn narrate(&self, scenario: &Scenario) -> Told {
        let named = scenario.landmarks;
        let unguarded = |card: Card, power: Power| {
            prose![
                "With no unit of ",
                scenario.mention(power),
                " there, ",
                &scenario[card].name
            ]
        };
        match *self {
            Self::Defected { from, to } => {
                let why = format!(", who holds {}.", scenario[named.transylvania].name);
                (
                    Tone::Headline,
                    prose![
                        unguarded(named.austrian_hungary, from),
                        " submits to ",
                        scenario.mention(to),
                        why
                    ],
                )
            }
            Self::Revolted(power) => (
                Tone::Headline,
                prose![
                    unguarded(named.halberstadt, power),
                    " revolts, and is independent."
                ],
            ),
            Self::Recovered(places) => {
                let verb = if places.len() == 1 {
                    " recovers"
                } else {
                    " recover"
                };
                let names = list(places.iter().map(|place| &scenario[place].name), "and");
                (Tone::News, prose![names, verb, " from looting."])
            }
            Self::Scores => (Tone::News, prose!["The scores:"]),
            Self::Score {
                power,
                score,
                cards,
                last,
            } => {
                let sum = match score - cards {
                    0 => String::new(),
                    bonus => format!(" ({cards} from states, {bonus:+} in bonuses)"),
                };
                let change = match last.map_or(0, |last| score - last) {
                    0 => prose![],
                    gain @ 1.. => prose![", ", Span::Good(format!("up {gain}"))],
                    loss => prose![", ", Span::Bad(format!("down {}", -loss))],
                };
                (
                    Tone::Item,
                    prose![
                        scenario.subject(power),
                        " ",
                        Span::Strong(score.to_string()),
                        sum,
                        change
                    ],
                )
            }
            Self::Means(ref scores) => {
                let mut words = prose!["A player's score is the mean of its powers'."];
                for (powers, mean) in means(scenario, scores) {
                    words.push(prose![
                        " ",
                        scenario.player(powers),
                        " ",
                        Span::Strong(mean.to_string()),
                        "."
                    ]);
                }
                (Tone::News, words)
            }
            Self::Over { ending, winners } => (
                Tone::Headline,
                prose![cause(scenario, ending), " ", verdict(scenario, winners)],
            ),
        }
    }
}

fn cause(scenario: &Scenario, ending: Ending) -> Prose {
    match ending {
        Ending::LastTurn => prose!["The last turn is over."],
        Ending::Peace => prose!["The six powers have made peace."],
        Ending::Triumph(powers) => {
            let verb = if powers.len() == 1 { " has" } else { " have" };
            prose![
                scenario.mention_all(powers).capitalised(),
                verb,
                " reached ",
                scenario.scoring.sudden_victory,
                " points."
            ]
        }
    }
}

fn verdict(scenario: &Scenario, winners: Powers) -> Prose {
    let how = match (
        scenario.seating.seats(winners).iter().count(),
        winners.len(),
    ) {
        (1, 1) => " wins, by score and then by treasury.",
        (1, _) => " win, by their mean score and then by treasury.",
        _ => " share the victory, equal in score and in treasury.",
    };
    prose![scenario.mention_all(winners).capitalised(), how]
}
