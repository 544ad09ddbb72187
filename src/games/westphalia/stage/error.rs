//! Why a key of section 8 cannot be set to a value.

use crate::engine::Refusal;

/// It reads on from the name of the key.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SettingError {
    #[error(transparent)]
    Name(#[from] Refusal),
    /// With the invariant that it would break.
    #[error("{0}")]
    Impossible(String),
    #[error("must be a whole number from 0 to {most}")]
    NotANumber { most: u32 },
    #[error("must be a list of at most {most} items")]
    NotAList { most: usize },
    #[error("must be true or false")]
    NotAFlag,
    #[error("can hold only Protestant areas")]
    NotProtestant,
    #[error("must name each power once")]
    NotEachPowerOnce,
    #[error("names no army")]
    NoSuchArmy,
    #[error("names no area")]
    NoSuchArea,
    #[error("has too many claims")]
    TooManyClaims,
    #[error("is not a key that a case can set (see section 8 of the rules)")]
    UnknownKey,
    #[error("must be text in quotes")]
    NotText,
    #[error("a truce is two powers of different camps, other than Spain and the Dutch")]
    NotATruce,
    #[error("an unrest card is written like \"tolerance 3\"")]
    NotAnUnrestCard,
}
