//! The options that a host can choose.

use serde::Deserialize;

use super::Calendar;
use crate::engine::{Fault, Options};
use crate::games::hre::Power;

/// 4.6
const MOST_BIDDING_ROUNDS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choices {
    /// 1.10
    pub players: u32,
    /// France or Sweden: who shares the Palatine's seat, with three or four players.
    pub palatine_partner: Power,
    /// The last turn.
    pub turns: u32,
    pub bidding_rounds: u32,
    /// 3.6
    pub fragile_tercios: bool,
}

impl Choices {
    const NAMES: [&str; 5] = [
        "players",
        "palatine-partner",
        "turns",
        "bidding-rounds",
        "fragile-tercios",
    ];

    pub(super) fn read(options: &Options, calendar: Calendar) -> Result<Self, Fault> {
        if let Some(unknown) = options
            .keys()
            .find(|name| !Self::NAMES.contains(&name.as_str()))
        {
            let (unknown, known) = (
                unknown.chars().take(30).collect::<String>(),
                crate::engine::list(Self::NAMES, "and"),
            );
            return Err(Fault::new(format!(
                "there is no option “{unknown}”; the options are {known}"
            )));
        }
        let number = |name, least: u32, most: u32| {
            let expected = format!("a whole number from {least} to {most}");
            option(options, name, most, &expected, |number| {
                (least..=most).contains(number)
            })
        };
        let partner = |power: &Power| matches!(power, Power::France | Power::Sweden);
        Ok(Self {
            players: number("players", 2, 6)?,
            palatine_partner: option(
                options,
                "palatine-partner",
                Power::France,
                "france or sweden",
                partner,
            )?,
            turns: number("turns", calendar.first_turn, calendar.turns)?,
            bidding_rounds: number("bidding-rounds", 1, MOST_BIDDING_ROUNDS)?,
            fragile_tercios: option(options, "fragile-tercios", true, "true or false", |_| true)?,
        })
    }
}

fn option<'a, T: Deserialize<'a>>(
    options: &'a Options,
    name: &str,
    default: T,
    expected: &str,
    valid: impl Fn(&T) -> bool,
) -> Result<T, Fault> {
    let Some(value) = options.get(name) else {
        return Ok(default);
    };
    T::deserialize(value)
        .ok()
        .filter(valid)
        .ok_or_else(|| Fault::new(format!("the option “{name}” must be {expected}")))
}
