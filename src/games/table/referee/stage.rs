//! Sets up the position of a case file.

use super::{Referee, sequence, trackers, vote};
use crate::engine::{BadSetting, Setup, Value, fold, list};
use crate::games::table::settings::MAX_TURN;
use crate::games::table::state::Slot;

const OPTIONS: &str = "options";

/// The phase's own steps run first, so that they cannot undo what the case sets.
pub fn stage(referee: &mut Referee, setup: &Setup) -> Result<(), BadSetting> {
    if !(1..=MAX_TURN).contains(&setup.round) {
        return Err(bad("round", format!("a turn is from 1 to {MAX_TURN}")));
    }
    let phases = || referee.pack.phases.iter().map(|phase| phase.id.as_str());
    let Some(place) = phases().position(|id| id == setup.start) else {
        return match (setup.start.as_str(), setup.set.keys().next()) {
            ("vote", None) => {
                vote::open_table(referee);
                Ok(())
            }
            ("vote", Some(key)) => Err(bad(key, "nothing can be set before the vote")),
            _ => Err(bad(
                "start",
                format!("it must be {}", list(phases().chain(["vote"]), "or")),
            )),
        };
    };
    if let Some(options) = setup.set.get(OPTIONS) {
        turn_on(referee, options).map_err(|cause| bad(OPTIONS, cause))?;
    }
    sequence::lay_out(referee);
    sequence::enter(referee, place);
    for (key, value) in setup.set.iter().filter(|(key, _)| *key != OPTIONS) {
        let slot = Slot::of_key(referee.pack, &fold(key));
        let slot = slot.ok_or_else(|| {
            bad(
                key,
                "it must be TRACKER or SEAT.TRACKER, with [LABEL] if keyed",
            )
        })?;
        (trackers::correct(referee.state, referee.pack, slot, value))
            .map_err(|error| bad(key, error.refusal(referee.pack).reason))?;
    }
    if referee.state.open.busy.is_empty() {
        sequence::go_on_from(referee, referee.pack.gathered_from(place).end);
    }
    Ok(())
}

fn turn_on(referee: &mut Referee, options: &Value) -> Result<(), String> {
    let Value::List(options) = options else {
        return Err("it must be a list of options".to_owned());
    };
    for option in options {
        let found = match option {
            Value::Text(id) => referee.pack.option(&fold(id.trim())),
            _ => None,
        };
        let found = found.ok_or_else(|| format!("this pack has no option {option}"))?;
        referee.state.open.options.insert(found.id.clone());
    }
    vote::clash(referee.pack, &referee.state.open.options).map_or(Ok(()), Err)
}

fn bad(key: &str, cause: impl Into<String>) -> BadSetting {
    BadSetting {
        key: key.to_owned(),
        cause: cause.into(),
    }
}
