//! Why an order is against the rules. Each chapter has an error of its own, in its `error`.

use derive_more::From;

use super::alliances::AllianceError;
use super::bidding::BidError;
use super::finances::FinanceError;
use super::verb::Verb;
use super::war::WarError;
use super::{Power, Powers, Scenario, Step};
use crate::engine::{Refusal, Rule, list};

#[derive(Clone, Debug, From)]
pub enum OrderError {
    /// The line is not well formed, and its parser has said why.
    #[from]
    Text(Refusal),
    NotYourPower,
    NotAsked {
        power: Power,
        awaiting: Powers,
        rule: Rule,
    },
    /// `open` are the orders of this part of the turn.
    OutOfPlace {
        verb: Verb,
        step: Step,
        open: &'static [Verb],
        rule: Rule,
    },
    Over,
    NotAPower,
    StandOutOfRange,
    #[from]
    Finances(FinanceError),
    #[from]
    Bidding(BidError),
    #[from]
    Alliances(AllianceError),
    #[from]
    War(WarError),
}

impl OrderError {
    pub fn refusal(self, scenario: &Scenario) -> Refusal {
        match self {
            Self::Text(refusal) => refusal,
            Self::NotYourPower => Refusal::new("You do not play that power").rule(Rule("1.10")),
            Self::NotAsked {
                power,
                awaiting,
                rule,
            } => {
                let reason = format!("Nothing is asked of {} now", power.in_sentence());
                let hint = format!(
                    "The game is waiting for {}.",
                    scenario.mention_all(awaiting)
                );
                Refusal::new(reason).rule(rule).hint(hint)
            }
            Self::OutOfPlace {
                verb,
                step,
                open,
                rule,
            } => {
                let (verb, step) = (verb.word(), step.id());
                let reason =
                    format!("“{verb}” is not an order for this part of the turn, which is {step}");
                let open = list(open.iter().map(|verb| verb.word()), "and");
                Refusal::new(reason)
                    .rule(rule)
                    .hint(format!("The orders now are {open}."))
            }
            Self::Over => Refusal::new("The game is over"),
            Self::NotAPower => Refusal::new("Only a power can make an offer"),
            Self::StandOutOfRange => {
                Rule("6.6").refusal("An army can stand until it has lost from 1 to 100 percent")
            }
            Self::Finances(error) => error.refusal(scenario),
            Self::Bidding(error) => error.refusal(scenario),
            Self::Alliances(error) => error.refusal(scenario),
            Self::War(error) => error.refusal(scenario),
        }
    }
}

pub fn ensure<E>(holds: bool, error: E) -> Result<(), E> {
    if holds { Ok(()) } else { Err(error) }
}
