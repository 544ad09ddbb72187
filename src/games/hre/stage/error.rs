//! Why a key of section 11 cannot be set to a value.

use derive_more::From;

use crate::engine::Refusal;
use crate::games::hre::{Arm, Place, Scenario};

#[derive(Clone, Debug, From)]
pub enum SettingError {
    /// The value is not well formed, and its parser has said why.
    #[from]
    Text(Refusal),
    UnknownKey,
    UnknownOption,
    NotCrowns {
        most: i64,
    },
    NotText,
    NotAList {
        most: u32,
    },
    MaraudersHaveNoLeaders,
    TooManyUnits {
        most: u32,
    },
    CannotBeWounded,
    CannotHold(Place, Arm),
    NotEachPowerOnce,
}

impl SettingError {
    pub fn refusal(self, scenario: &Scenario) -> Refusal {
        Refusal::new(match self {
            Self::Text(refusal) => return refusal,
            Self::UnknownKey => {
                "That is not a key that can be set (see section 11 of the rules)".into()
            }
            Self::NotCrowns { most } => format!("It must be a whole number from 0 to {most}"),
            Self::UnknownOption => {
                "The only option that a case can list is “tactical-battles”".into()
            }
            Self::NotText => "It must be text in quotes".into(),
            Self::NotAList { most } => format!("It must be a list of at most {most} items"),
            Self::MaraudersHaveNoLeaders => "Marauders have no leaders".into(),
            Self::TooManyUnits { most } => {
                format!("A place can be given at most {most} units of a type")
            }
            Self::CannotBeWounded => "Only a unit of two strength points can be wounded".into(),
            Self::CannotHold(place, arm) => {
                format!("{} cannot hold {}", scenario[place].name, arm.noun(2))
            }
            Self::NotEachPowerOnce => "It must name each power once".into(),
        })
    }
}
