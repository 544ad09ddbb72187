//! The options that a host can choose.

use serde::Deserialize;

use super::Calendar;
use crate::engine::{Choice, Field, FieldKind, FileError, HostOption, Options, Shipped};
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
    /// The scenario's own last turn, which `turns` may come short of.
    most_turns: u32,
    pub bidding_rounds: u32,
    /// 3.6
    pub fragile_tercios: bool,
    /// 13.1
    pub tactical_battles: bool,
}

impl Choices {
    const NAMES: [&str; 7] = [
        Shipped::OPTION,
        "players",
        "palatine-partner",
        "turns",
        "bidding-rounds",
        "fragile-tercios",
        "tactical-battles",
    ];

    /// For the host's form. The Palatine has a partner to choose only with three or four players.
    pub fn offered(self, calendar: Calendar) -> Vec<HostOption> {
        let either = |choices: [(&str, &str); 2]| FieldKind::Choice {
            choices: choices
                .map(|(value, label)| Choice::new(value, label))
                .into(),
        };
        let offer =
            |name: &'static str, label: &str, kind, value: &dyn ToString, help| HostOption {
                field: Field {
                    name: name.into(),
                    label: label.into(),
                    kind,
                },
                help,
                value: value.to_string(),
                shapes_seats: matches!(name, "players" | "palatine-partner"),
            };
        let partners = [Power::France, Power::Sweden].map(|power| (power.id(), power.name()));
        let mut options = vec![
            offer(
                "players",
                "Players",
                FieldKind::number(2, 6),
                &self.players,
                "Bots count as players. With fewer than six, some hold several powers.",
            ),
            offer(
                "palatine-partner",
                "The Palatine’s partner",
                either(partners),
                &self.palatine_partner.id(),
                "One player holds both.",
            ),
            offer(
                "turns",
                "Last turn",
                FieldKind::number(calendar.first_turn, self.most_turns),
                &self.turns,
                "Stop early for a shorter game.",
            ),
            offer(
                "bidding-rounds",
                "Rounds of bidding",
                FieldKind::number(1, MOST_BIDDING_ROUNDS),
                &self.bidding_rounds,
                "In each turn. Fewer rounds mean fewer waits.",
            ),
            offer(
                "fragile-tercios",
                "Fragile tercios",
                either([("true", "Yes"), ("false", "No")]),
                &self.fragile_tercios,
                "A Spanish elite infantry that is destroyed is gone for good.",
            ),
            offer(
                "tactical-battles",
                "Tactical battles",
                either([("false", "No"), ("true", "Yes")]),
                &self.tactical_battles,
                "In a large battle or storm both commanders seal a plan, and the report draws the field.",
            ),
        ];
        options.retain(|it| it.field.name != "palatine-partner" || matches!(self.players, 3 | 4));
        options
    }

    pub(super) fn read(options: &Options, calendar: Calendar) -> Result<Self, FileError> {
        if let Some(unknown) = options
            .keys()
            .find(|name| !Self::NAMES.contains(&name.as_str()))
        {
            let (unknown, known) = (
                unknown.chars().take(30).collect::<String>(),
                crate::engine::list(Self::NAMES, "and"),
            );
            return Err(FileError::new(format!(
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
            most_turns: calendar.turns,
            bidding_rounds: number("bidding-rounds", 1, MOST_BIDDING_ROUNDS)?,
            fragile_tercios: option(options, "fragile-tercios", true, "true or false", |_| true)?,
            tactical_battles: option(options, "tactical-battles", false, "true or false", |_| {
                true
            })?,
        })
    }
}

fn option<'a, T: Deserialize<'a>>(
    options: &'a Options,
    name: &str,
    default: T,
    expected: &str,
    valid: impl Fn(&T) -> bool,
) -> Result<T, FileError> {
    let Some(value) = options.get(name) else {
        return Ok(default);
    };
    T::deserialize(value)
        .ok()
        .filter(valid)
        .ok_or_else(|| FileError::new(format!("the option “{name}” must be {expected}")))
}
