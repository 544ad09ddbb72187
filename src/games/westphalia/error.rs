//! Why an order is against the rules. Each chapter has an error of its own, in its `error`.

use derive_more::From;

use super::deals::DealError;
use super::diplomacy::DiplomacyError;
use super::military::MilitaryError;
use super::news::common::powers;
use super::{Powers, Scenario, Step};
use crate::engine::{Refusal, list};

#[derive(Clone, Debug, PartialEq, Eq, From)]
pub enum OrderError {
    NotAsked {
        step: Step,
        awaiting: Powers,
    },
    WrongAnswer(Step),
    NoSuchSeat,
    #[from]
    Diplomacy(DiplomacyError),
    #[from]
    Deals(DealError),
    #[from]
    Military(MilitaryError),
}

impl OrderError {
    pub fn refusal(self, scenario: &Scenario) -> Refusal {
        match self {
            Self::NotAsked { step, awaiting } => {
                Refusal::new("You are not being asked anything now")
                    .rule(step.rule())
                    .hint(format!(
                        "The game is waiting for {} {}.",
                        powers(awaiting.iter(), "and"),
                        step.task()
                    ))
            }
            Self::WrongAnswer(step) => Refusal::new(format!(
                "That order does not fit now: you are asked {}",
                step.task()
            ))
            .rule(step.rule())
            .hint(format!(
                "Write {}.",
                list(step.orders().iter().map(|order| format!("“{order}”")), "or")
            )),
            Self::NoSuchSeat => Refusal::new("This game has no such seat"),
            Self::Diplomacy(error) => error.refusal(scenario),
            Self::Deals(error) => error.refusal(scenario),
            Self::Military(error) => error.refusal(scenario),
        }
    }
}
