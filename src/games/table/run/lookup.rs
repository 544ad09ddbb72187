//! Rolls an action's key and finds its row.

use super::{Frame, Line, Run, Stop, Verdict};
use crate::games::table::formula::Formula;
use crate::games::table::pack::Lookup;

/// After this many keys that must be rolled again, there is no result.
const MAX_TRIES: usize = 20;
const NO_RESULT: &str = "no result";

impl Run<'_> {
    pub(super) fn look_up(
        &mut self,
        action: usize,
        lookup: &Lookup,
        frame: &mut Frame,
    ) -> Result<(), Stop> {
        for _ in 0..MAX_TRIES {
            let key = self.evaluate(&lookup.key, frame)?;
            frame.key = Some(key.value);
            self.outcome.results.insert("key".to_owned(), key.value);
            self.outcome.row = Some(NO_RESULT.to_owned());
            let mut rows = lookup.rows.iter().enumerate();
            let Some((place, row)) = rows.find(|(_, row)| row.keys.contains(&key.value)) else {
                let verdict = if lookup.rows.is_empty() {
                    Verdict::Bare
                } else {
                    Verdict::NoRow
                };
                self.lines.push(Line::Lookup { key, verdict });
                return Ok(());
            };
            let text = self.say(&row.text, frame)?;
            let came_up = self.memory(frame.actor).seen.contains(&(action, place));
            let verdict = if self.is_true(&row.reroll, frame)? {
                Verdict::Reroll(text)
            } else if came_up && self.is_true(&row.once, frame)? {
                Verdict::Repeat(text)
            } else {
                self.memory(frame.actor).seen.insert((action, place));
                self.outcome.row = Some(text.clone());
                let verdict = Verdict::Row(text);
                self.lines.push(Line::Lookup { key, verdict });
                return self.steps(&row.steps, frame);
            };
            self.lines.push(Line::Lookup { key, verdict });
        }
        self.lines.push(Line::GaveUp);
        Ok(())
    }

    fn is_true(&mut self, flag: &Option<Formula>, frame: &Frame) -> Result<bool, Stop> {
        let worked = flag
            .as_ref()
            .map(|it| self.evaluate(it, frame))
            .transpose()?;
        Ok(worked.is_some_and(|worked| worked.value != 0))
    }
}
