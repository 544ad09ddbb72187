//! Section 6: trackers.

use super::{Referee, actions, secrets};
use crate::engine::{Seat, Value};
use crate::games::table::error::OrderError;
use crate::games::table::news::News;
use crate::games::table::order::{Amount, Edit};
use crate::games::table::pack::Pack;
use crate::games::table::run::LabelCounts;
use crate::games::table::state::{Slot, State};
use crate::games::table::work;

pub(super) fn set_up_trackers(referee: &mut Referee) {
    let pack = referee.pack;
    for (index, tracker) in pack.trackers.iter().enumerate() {
        for seat in tracker.holders(pack.everyone()) {
            let slot = Slot {
                tracker: index,
                seat,
                label: None,
            };
            // It is within its bounds even if its start cannot be worked out.
            referee.state.held_mut(pack, tracker, seat).value = 0.clamp(tracker.min, tracker.max);
            let rolls = tracker.start.as_ref().is_some_and(|start| start.dice() > 0);
            let place = rolls.then(|| format!("set-up/{}", slot.key(pack)));
            actions::run_for_table(referee, place, |run| run.set_up(slot));
        }
    }
}

/// A seat edits its own trackers, and the host the global ones.
pub(super) fn edit(referee: &mut Referee, by: Option<Seat>, edit: Edit) -> Result<(), OrderError> {
    let tracker = &referee.pack.trackers[edit.tracker];

    if tracker.is_of_seats() != by.is_some() {
        return Err(match by {
            Some(_) => OrderError::ModeratorEdits(edit.tracker),
            None => OrderError::SeatsEdit(edit.tracker),
        });
    }
    if !referee.state.shows(referee.pack, tracker, by) {
        return Err(OrderError::NotEditable(edit.tracker));
    }
    let slot = Slot {
        tracker: edit.tracker,
        seat: by,
        label: edit.label,
    };
    let wanted = match edit.amount {
        Amount::To(value) => value,
        Amount::By(amount) => referee.state.value(referee.pack, &slot) + amount,
    };
    let bounded = slot.label.is_some() && referee.cx.in_force(work::BOUNDED);
    let before = bounded.then(|| LabelCounts::of(referee.state));
    let change = referee.state.set(referee.pack, slot.clone(), wanted);
    let room = before.map_or(Ok(()), |before| {
        LabelCounts::of(referee.state).check(&before)
    });
    let change = room.and(change);
    let change = change.map_err(OrderError::Tracker)?;
    let news = News::Edited {
        change,
        why: edit.why,
    };
    if tracker.secret {
        secrets::change_in_secret(referee, &slot, news);
    } else {
        referee.cx.announce(news);
    }
    Ok(())
}

/// Sets the value with this key of the position, to a value within its bounds.
pub fn correct(
    state: &mut State,
    pack: &Pack,
    slot: Slot,
    value: &Value,
) -> Result<(), OrderError> {
    let tracker = &pack.trackers[slot.tracker];
    match *value {
        Value::Number(number) if (tracker.min..=tracker.max).contains(&number) => {
            let change = state.set(pack, slot, number);
            change.map(drop).map_err(OrderError::Tracker)
        }
        _ => Err(OrderError::OutOfBounds(slot.tracker)),
    }
}
