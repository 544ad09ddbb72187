//! One report, played again from the journal so that it can be stepped through.

use std::sync::Arc;

use super::{Audience, Event, Game, Link, Moment, Refusal, Tone, View};

/// A public event with its list, and any heading before it.
pub struct ChronicleStep {
    pub events: Vec<Event>,
    /// The private events that followed it, before the next step.
    pub secrets: Vec<Event>,
    pub view: Box<dyn View>,
    /// The game at its next question or, if there was none, at its last.
    pub game: Arc<dyn Game>,
}

/// The game just before the entry with which a report begins.
pub struct Checkpoint {
    pub report: u32,
    /// How many entries lead to it.
    pub entries: u32,
    pub snapshot: String,
}

pub struct Chronicle {
    report: u32,
    pub steps: Vec<ChronicleStep>,
    /// One for each report that began during the replay.
    pub checkpoints: Vec<Checkpoint>,
    /// Secrets that came before the first step.
    early: Vec<Event>,
    /// The number of the one step that is kept, besides the last. With none, all are.
    sought: Option<usize>,
    /// How many steps it has had.
    count: usize,
}

impl Chronicle {
    pub fn of(report: u32) -> Self {
        Self {
            report,
            steps: Vec::new(),
            checkpoints: Vec::new(),
            early: Vec::new(),
            sought: None,
            count: 0,
        }
    }

    /// Keeps only one step, or with none the last, since each holds a whole position.
    pub fn seeking(report: u32, step: Option<usize>) -> Self {
        Self {
            sought: Some(step.unwrap_or(usize::MAX)),
            ..Self::of(report)
        }
    }

    /// The step that was sought, its number, and how many the report has.
    pub fn found(self) -> Option<(ChronicleStep, usize, usize)> {
        let number = self
            .sought
            .filter(|&it| it != usize::MAX)
            .unwrap_or(self.count);
        let step = self
            .steps
            .into_iter()
            .next()
            .filter(|_| (1..=self.count).contains(&number))?;
        Some((step, number, self.count))
    }

    /// Adds the events of a game's first entry, which all show the position that it led to.
    pub fn open(&mut self, game: &dyn Game, events: Vec<Event>) {
        let moments = events.into_iter().map(|event| Moment {
            event,
            view: game.view(None),
        });
        self.add(moments, &game.fork().into());
    }

    /// Plays `links` on `game`, which has had so many `entries`, until the report has ended.
    pub fn replay(
        &mut self,
        mut game: Box<dyn Game>,
        entries: u32,
        links: &[Link],
    ) -> Result<(), Refusal> {
        let mut before: Arc<dyn Game> = game.fork().into();
        for (entries, link) in (entries..).zip(links) {
            if game.report() > self.report {
                break;
            }
            let moments = game.retell(&link.entry)?;
            let begun = before.report() + 1..=game.report();
            self.checkpoints.extend(begun.map(|report| Checkpoint {
                report,
                entries,
                snapshot: before.snapshot(),
            }));
            if game.progress().winners.is_none() {
                before = game.fork().into();
            }
            self.add(moments, &before);
        }
        Ok(())
    }

    fn add(&mut self, moments: impl IntoIterator<Item = Moment>, game: &Arc<dyn Game>) {
        let report = self.report;
        for Moment { event, view } in moments.into_iter().filter(|it| it.event.report == report) {
            let is_heading = |it: &Event| it.tone == Tone::Heading;
            match self.steps.last_mut() {
                None if event.audience != Audience::Public => self.early.push(event),
                Some(step) if event.audience != Audience::Public => step.secrets.push(event),
                Some(step) if event.tone == Tone::Item || step.events.iter().all(is_heading) => {
                    step.events.push(event);
                    (step.view, step.game) = (view, Arc::clone(game));
                }
                _ => {
                    if self.sought.is_some_and(|it| it != self.count) {
                        self.steps.pop();
                    }
                    self.count += 1;
                    self.steps.push(ChronicleStep {
                        events: vec![event],
                        secrets: std::mem::take(&mut self.early),
                        view,
                        game: Arc::clone(game),
                    });
                }
            }
        }
    }
}
