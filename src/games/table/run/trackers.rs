//! The one way that a value changes.

use crate::games::table::formula::EvalError;
use crate::games::table::pack::Pack;
use crate::games::table::state::{Slot, State};
use crate::games::table::work::{MAX_OPEN_LABELS, MAX_SECRET_LABELS, labels};

/// The most labels in one keyed tracker.
const MAX_LABELS: usize = 500;

#[derive(Clone, Debug)]
pub struct Change {
    pub slot: Slot,
    pub from: i64,
    pub to: i64,
    /// Whether a bound kept it from the value that was wanted.
    pub clamped: bool,
}

/// How many labels the open trackers have together, and how many each seat's secret ones.
pub struct LabelCounts {
    open: usize,
    secret: Vec<usize>,
}

impl LabelCounts {
    pub fn of(state: &State) -> Self {
        let secret = state.private.iter().map(|it| labels(&it.trackers));
        Self {
            open: labels(&state.open.trackers),
            secret: secret.collect(),
        }
    }

    /// Refuses more labels than a table keeps, unless they were there `before`.
    pub fn check(&self, before: &Self) -> Result<(), EvalError> {
        let secret = self.secret.iter().zip(&before.secret);
        let secret = secret.map(|(&now, &then)| (now, then, MAX_SECRET_LABELS));
        let mut all = secret.chain([(self.open, before.open, MAX_OPEN_LABELS)]);
        match all.find(|&(now, then, most)| now > then.max(most)) {
            Some((.., most)) => Err(EvalError::Scope(format!(
                "these trackers can have at most {most} labels together"
            ))),
            None => Ok(()),
        }
    }
}

impl State {
    /// Section 6: a change stops at the tracker's bounds. A label keeps its first spelling.
    pub fn set(&mut self, pack: &Pack, mut slot: Slot, wanted: i64) -> Result<Change, EvalError> {
        let tracker = &pack.trackers[slot.tracker];
        let (from, to) = (
            self.value(pack, &slot),
            wanted.clamp(tracker.min, tracker.max),
        );
        let held = self.held_mut(pack, tracker, slot.seat);
        match &mut slot.label {
            None => held.value = to,
            Some(label) => {
                let key = label.key();
                if held.labelled.len() >= MAX_LABELS && !held.labelled.contains_key(&key) {
                    let title = &tracker.title;
                    return Err(EvalError::Scope(format!(
                        "“{title}” can have at most {MAX_LABELS} labels"
                    )));
                }
                let entry = held.labelled.entry(key).or_insert((label.clone(), to));
                (*label, entry.1) = (entry.0.clone(), to);
            }
        }
        Ok(Change {
            slot,
            from,
            to,
            clamped: to != wanted,
        })
    }
}
