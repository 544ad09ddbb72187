//! Section 6: trackers.

use super::{Referee, actions, secrets};
use crate::engine::{Refusal, Seat, Value};
use crate::games::table::news::News;
use crate::games::table::order::{Amount, Edit};
use crate::games::table::pack::Pack;
use crate::games::table::state::{Slot, State};
use crate::games::table::{section, text, work};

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
            referee.state.counter_mut(pack, tracker, seat).value =
                0.clamp(tracker.min, tracker.max);
            let rolls = tracker.start.as_ref().is_some_and(|start| start.dice() > 0);
            let place = rolls.then(|| format!("set-up/{}", slot.key(pack)));
            actions::run_for_table(referee, place, |run| run.set_up(slot));
        }
    }
}

/// A seat edits its own trackers, and the host the global ones.
pub(super) fn edit(referee: &mut Referee, by: Option<Seat>, edit: Edit) -> Result<(), Refusal> {
    let tracker = &referee.pack.trackers[edit.tracker];
    let title = &tracker.title;
    if tracker.is_of_seats() != by.is_some() {
        return Err(refuse(match by {
            Some(_) => format!("“{title}” is the whole table's, so the moderator edits it"),
            None => format!("Each seat edits its own “{title}”"),
        }));
    }
    if !referee.state.shows(referee.pack, tracker, by) {
        return Err(refuse(format!(
            "“{title}” is not a tracker that you can edit now"
        )));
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
    let before = bounded.then(|| referee.state.clone());
    let change = referee.state.set(referee.pack, slot.clone(), wanted);
    let room = before.map_or(Ok(()), |before| referee.state.check_labels(&before));
    let change = room.and(change);
    let change = change.map_err(|fault| refuse(text::capital(&fault.to_string())))?;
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

/// Sets the counter with this key of the position, to a value within its bounds.
pub fn correct(state: &mut State, pack: &Pack, slot: Slot, value: &Value) -> Result<(), Refusal> {
    let tracker = &pack.trackers[slot.tracker];
    match *value {
        Value::Number(number) if (tracker.min..=tracker.max).contains(&number) => {
            let change = state.set(pack, slot, number);
            change
                .map(drop)
                .map_err(|fault| refuse(text::capital(&fault.to_string())))
        }
        _ => Err(refuse(format!(
            "“{}” must be a number from {} to {}",
            tracker.title, tracker.min, tracker.max
        ))),
    }
}

fn refuse(reason: String) -> Refusal {
    Refusal::new(reason).rule(section::TRACKERS)
}
