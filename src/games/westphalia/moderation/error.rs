//! Why a moderator's correction is refused.

use crate::engine::{Refusal, Rule};
use crate::games::westphalia::stage::SettingError;

const RULE: Rule = Rule("9.1");

#[derive(Clone, Debug)]
pub enum CorrectionError {
    NotAFigure,
    OutsideTalks,
    /// With its key.
    Setting(String, SettingError),
    /// With the invariant that it would break.
    Impossible(String),
}

impl CorrectionError {
    pub fn refusal(self) -> Refusal {
        let impossible = |cause: String| {
            RULE.refusal(format!("That cannot be: {}", cause.trim_end_matches('.')))
        };
        match self {
            Self::NotAFigure => RULE.refusal("That is not a figure that can be corrected"),
            Self::OutsideTalks => RULE
                .refusal("Units, ships, armies and claims can be corrected only during talks")
                .hint("Wait for the next, or take the game back."),
            Self::Setting(key, error) => impossible(format!("{key} {error}")),
            Self::Impossible(cause) => impossible(cause),
        }
    }
}
