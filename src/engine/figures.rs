//! A scenario's plain numbers, each checked against its range as it is read.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// Reads a whole number from `MIN` to `MAX`.
pub fn within<'de, const MIN: u32, const MAX: u32, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<u32, D::Error> {
    let number = i64::deserialize(deserializer)?;
    let fits = u32::try_from(number)
        .ok()
        .filter(|number| (MIN..=MAX).contains(number));
    fits.ok_or_else(|| D::Error::custom(format!("{number} must be from {MIN} to {MAX}")))
}

/// Declares a table of a scenario whose keys are all numbers, each with its range.
#[macro_export]
macro_rules! figures {
    ($(#[$doc:meta])* $table:ident { $($(#[$note:meta])* $key:ident: $range:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $table {
            $($(#[$note])* #[serde(deserialize_with = $range)] pub $key: u32,)*
        }
    };
}
