//! Section 6: trackers.

use super::Referee;
use crate::engine::{Refusal, Seat, Value};
use crate::games::table::news::News;
use crate::games::table::order::{Amount, Edit};
use crate::games::table::pack::Pack;
use crate::games::table::state::{Slot, State};
use crate::games::table::{section, text, work};

impl Referee<'_, '_> {
    pub(super) fn set_up_trackers(&mut self) {
        let pack = self.pack;
        for (index, tracker) in pack.trackers.iter().enumerate() {
            for seat in tracker.holders(pack.everyone()) {
                let slot = Slot {
                    tracker: index,
                    seat,
                    label: None,
                };
                // It is within its bounds even if its start cannot be worked out.
                self.state.counter_mut(pack, tracker, seat).value =
                    0.clamp(tracker.min, tracker.max);
                let rolls = tracker.start.as_ref().is_some_and(|start| start.dice() > 0);
                let place = rolls.then(|| format!("set-up/{}", slot.key(pack)));
                self.run_for_table(place, |run| run.set_up(slot));
            }
        }
    }

    /// A seat edits its own trackers, and the host the global ones.
    pub(super) fn edit(&mut self, by: Option<Seat>, edit: Edit) -> Result<(), Refusal> {
        let tracker = &self.pack.trackers[edit.tracker];
        let title = &tracker.title;
        if tracker.is_of_seats() != by.is_some() {
            return Err(refuse(match by {
                Some(_) => format!("“{title}” is the whole table's, so the moderator edits it"),
                None => format!("Each seat edits its own “{title}”"),
            }));
        }
        if !self.state.shows(self.pack, tracker, by) {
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
            Amount::By(amount) => self.state.value(self.pack, &slot) + amount,
        };
        let bounded = slot.label.is_some() && self.cx.in_force(work::BOUNDED);
        let before = bounded.then(|| self.state.clone());
        let change = self.state.set(self.pack, slot.clone(), wanted);
        let room = before.map_or(Ok(()), |before| self.state.check_labels(&before));
        let change = room.and(change);
        let change = change.map_err(|fault| refuse(text::capital(&fault.to_string())))?;
        let news = News::Edited {
            change,
            why: edit.why,
        };
        if tracker.secret {
            self.change_in_secret(&slot, news);
        } else {
            self.cx.announce(news);
        }
        Ok(())
    }
}

impl State {
    /// Sets the counter with this key of the position, to a value within its bounds.
    pub fn correct(&mut self, pack: &Pack, slot: Slot, value: &Value) -> Result<(), Refusal> {
        let tracker = &pack.trackers[slot.tracker];
        match *value {
            Value::Number(number) if (tracker.min..=tracker.max).contains(&number) => {
                let change = self.set(pack, slot, number);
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
}

fn refuse(reason: String) -> Refusal {
    Refusal::new(reason).rule(section::TRACKERS)
}
