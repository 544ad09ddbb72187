//! Why a moderator's correction is refused.

use derive_more::From;

use crate::engine::{Refusal, Rule};
use crate::games::hre::Scenario;
use crate::games::hre::stage::SettingError;

const RULE: Rule = Rule("12.1");

#[derive(Clone, Debug, From)]
pub enum CorrectionError {
    NotAFigure,
    OutsideTalks,
    #[from]
    Setting(SettingError),
    /// With the invariant that it would break.
    Impossible(String),
}

impl CorrectionError {
    pub fn refusal(self, scenario: &Scenario) -> Refusal {
        match self {
            Self::NotAFigure => RULE.refusal("That is not a figure that can be corrected"),
            Self::OutsideTalks => RULE
                .refusal("Figures can be corrected only in the alliance talks")
                .hint("Wait for the next, or take the game back."),
            Self::Setting(error) => error.refusal(scenario),
            Self::Impossible(cause) => RULE.refusal(format!("That cannot be: {cause}")),
        }
    }
}
