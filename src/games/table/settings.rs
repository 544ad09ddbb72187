//! What a host chooses when setting up a table.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::pack::{MAX_SEATS, Pack, shipped};
use super::text::NAME_CHARS;
use crate::engine::{Field, FieldKind, FileError, HostOption, Options, list};

pub const MAX_TURN: u32 = 9999;
/// How many turns a table has if nobody says. It keeps bots from passing for ever.
const TURNS: u32 = 999;

const PACK: &str = "pack";
const SEATS: &str = "seats";
const FIRST_TURN: &str = "first_turn";
const LAST_TURN: &str = "last_turn";

/// The shipped pack that the options name.
pub fn pack(options: &Options) -> Result<&'static str, FileError> {
    match options.get(PACK) {
        Some(Value::String(id)) => shipped::text(id),
        Some(other) => shipped::text(&other.to_string()),
        None => Ok(shipped::PLAIN),
    }
}

/// The host's names for the seats, as a list or with commas between.
pub fn seats(options: &Options) -> Result<Option<Vec<String>>, FileError> {
    let names: Option<Vec<&str>> = match options.get(SEATS) {
        None => return Ok(None),
        Some(Value::String(names)) => Some(names.split([',', ';', '\n']).collect()),
        Some(Value::Array(names)) => names.iter().map(Value::as_str).collect(),
        Some(_) => None,
    };
    let names = names
        .into_iter()
        .flatten()
        .filter(|name| !name.trim().is_empty());
    match names.map(str::to_owned).collect::<Vec<_>>() {
        names if names.is_empty() => {
            Err(FileError::new("seats must be names, with commas between"))
        }
        names => Ok(Some(names)),
    }
}

/// The first turn and the last.
pub fn turns(pack: &Pack, options: &Options) -> Result<RangeInclusive<u32>, FileError> {
    let known = [PACK, SEATS, FIRST_TURN, LAST_TURN];
    if let Some(name) = options.keys().find(|name| !known.contains(&name.as_str())) {
        let known = list(known, "and");
        return Err(FileError::new(format!(
            "a table has no option “{name:.40}”, only {known}"
        )));
    }
    let turn = |name: &str| {
        let read = |value: &Value| {
            let turn = value.as_u64().and_then(|turn| u32::try_from(turn).ok());
            (turn.filter(|turn| (1..=MAX_TURN).contains(turn))).ok_or_else(|| {
                FileError::new(format!("{name} must be a number from 1 to {MAX_TURN}"))
            })
        };
        options.get(name).map(read).transpose()
    };
    let first = turn(FIRST_TURN)?.unwrap_or(1);
    let last = (turn(LAST_TURN)?.or(pack.last_turn)).unwrap_or(MAX_TURN.min(first + TURNS - 1));
    if first > last {
        return Err(FileError::new(format!(
            "the first turn, {first}, is after the last, {last}"
        )));
    }
    Ok(first..=last)
}

pub fn offered(pack: &Pack, turns: &RangeInclusive<u32>) -> Vec<HostOption> {
    let option = |name: &'static str, label: &str, kind, value: String, help| HostOption {
        field: Field {
            name: name.into(),
            label: label.to_owned(),
            kind,
        },
        help,
        value,
        shapes_seats: [PACK, SEATS].contains(&name),
    };
    let choices = shipped::choices();
    let help = "The table judges no moves: you need the boxed game.";
    let mut options = vec![option(
        PACK,
        "Pack",
        FieldKind::Choice { choices },
        pack.id.clone(),
        help,
    )];
    if pack.host_names_seats && pack.counters.kinds.iter().all(|it| it.side.is_none()) {
        let names: Vec<_> = pack.seats.iter().map(|info| info.name.as_str()).collect();
        let max_chars = MAX_SEATS * (NAME_CHARS + 2);
        let help = "Up to twelve names, with commas between.";
        options.push(option(
            SEATS,
            "Seats",
            FieldKind::Text { max_chars },
            names.join(", "),
            help,
        ));
    }
    let turn = |name, label, value: &u32, help| {
        let (min, max) = (1, MAX_TURN.into());
        option(
            name,
            label,
            FieldKind::Number { min, max },
            value.to_string(),
            help,
        )
    };
    let help = "For a scenario that starts late, or a game that you have already begun.";
    options.push(turn(FIRST_TURN, "First turn", turns.start(), help));
    let help = "The table closes after it. The players or the moderator can end the game sooner.";
    options.push(turn(LAST_TURN, "Last turn", turns.end(), help));
    options
}
