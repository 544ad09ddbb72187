//! Why a standing order or a plan is refused, and how a player is told.

use crate::engine::{Refusal, Rule};
use crate::games::hre::error::OrderError;
use crate::games::hre::verb::Verb;
use crate::games::hre::{Leader, Owner, Place, Power, Scenario};

pub const RULE: Rule = Rule("10");

#[derive(Clone, Copy, Debug)]
pub enum StandingError {
    NotYourPower,
    SeveralPowers,
    NotAskedAgain,
    NoTacticalBattles,
    OneRound,
    Passed,
    DemandsLand(Leader, Power),
    CannotPay(Power),
    Huguenots,
    PercentAbove(u32),
    NoMoveToCome(Power),
    NotAStep(Verb),
    /// The army is not where the step meant it to be.
    NotIn(Place),
    UnplannedAttack(Owner, Place),
}

impl StandingError {
    pub fn refusal(self, scenario: &Scenario) -> Refusal {
        match self {
            Self::NotYourPower => OrderError::NotYourPower.refusal(scenario),
            Self::SeveralPowers => Rule("1.10")
                .refusal("You play several powers")
                .hint("Name one first, as in “plan spain: halt”."),
            Self::NotAskedAgain => {
                RULE.refusal("That question will not be asked again in this turn")
            }
            Self::OneRound => {
                RULE.refusal("This game has one round of bidding, so no bid can be raised")
            }
            Self::Passed => RULE.refusal("You have passed this turn's later rounds of bidding"),
            Self::DemandsLand(leader, power) => Rule("3.4").refusal(format!(
                "{} demands a card from {}, and quits without one",
                scenario[leader].name,
                power.in_sentence()
            )),
            Self::Huguenots => {
                Rule("2").refusal("France must choose what it loses to the Huguenots")
            }
            Self::CannotPay(power) => {
                Rule("3.3").refusal(format!("{} cannot pay its whole army", power.as_subject()))
            }
            Self::NoTacticalBattles => Rule("13.1").refusal("This game has no tactical battles"),
            Self::PercentAbove(most) => {
                RULE.refusal(format!("The percentage can be at most {most}"))
            }
            Self::NoMoveToCome(power) => RULE
                .refusal(format!(
                    "{} has no move to come in this turn",
                    power.as_subject()
                ))
                .hint("A plan is written in the turn that it is for."),
            Self::NotAStep(verb) => RULE
                .refusal(format!("“{}” cannot be a step of a plan", verb.word()))
                .hint("A plan can march, sail, attack, storm, siege, mask, loot and halt."),
            Self::NotIn(place) => {
                RULE.refusal(format!("The army is not in {}", scenario[place].name))
            }
            Self::UnplannedAttack(enemy, place) => RULE.refusal(format!(
                "It would attack {} in {}, and the plan asked for no attack",
                scenario.mention(enemy),
                scenario[place].name
            )),
        }
    }
}
