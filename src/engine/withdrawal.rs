//! Taking out of a journal the sealed texts that left with their writer, unopened.
//!
//! Such a text has had no effect on the game, so the journal replays alike with other words in it.

use std::collections::{BTreeMap, HashMap};

use super::orders::numbered;
use super::{Digest, Entry, Link, Ruleset, Seed};

/// What to put in the place of some lines, by their entry's index and then by their number.
#[derive(Default)]
pub struct Blanks(BTreeMap<usize, BTreeMap<usize, String>>);

impl Blanks {
    /// Replays the game only if a seat that was vacated had sealed a text.
    pub fn find(rules: &dyn Ruleset, version: u32, seed: Seed, journal: &[Link]) -> Self {
        let vacates = |link: &Link| matches!(link.entry, Entry::Vacate { .. });
        let journal = &journal[..journal.iter().rposition(vacates).map_or(0, |at| at + 1)];
        let mut blanks = Self::default();
        if !rules.seals_text() || journal.is_empty() {
            return blanks;
        }
        let (mut game, _) = rules.start_under(version, seed);
        // For each sealed line, the latest entry that opened it.
        let (mut sealed, mut shown) = (Vec::new(), HashMap::new());
        for (index, Link { entry, .. }) in journal.iter().enumerate().skip(1) {
            if let Entry::Orders { seat, text, .. } = entry {
                for (number, line) in numbered(text) {
                    let text = rules.sealed_text(line, game.rules_version());
                    if let Some(text) = text.filter(|text| text.blank != line) {
                        for line in &text.lines {
                            shown.entry(line.clone()).or_insert(0);
                        }
                        sealed.push((*seat, index, number, text));
                    }
                }
            }
            // A damaged journal is the audit's business.
            let events = game.apply(entry).unwrap_or_default().events;
            for event in events {
                (shown.entry(event.prose.to_string())).and_modify(|latest| *latest = index);
            }
            if let Entry::Vacate { seat } = entry {
                for (_, at, number, text) in sealed.extract_if(.., |(by, ..)| by == seat) {
                    if text.lines.iter().any(|line| shown[line] < at) {
                        blanks.0.entry(at).or_default().insert(number, text.blank);
                    }
                }
            }
        }
        blanks
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Changes the entries, and hashes the chain again from the first of them, whose index it returns.
    pub fn apply(&self, journal: &mut [Link]) -> usize {
        let first = self.0.keys().next().copied().unwrap_or(journal.len());
        for index in first..journal.len() {
            let previous: Digest = journal[index - 1].hash;
            let Link {
                mut entry, rolls, ..
            } = journal[index].clone();
            if let (Entry::Orders { text, .. }, Some(blanks)) = (&mut entry, self.0.get(&index)) {
                let line = |(number, line)| blanks.get(&number).map_or(line, String::as_str);
                *text = Vec::from_iter(numbered(text).map(line)).join("\n");
            }
            journal[index] = Link::after(previous, entry, rolls);
        }
        first
    }
}
