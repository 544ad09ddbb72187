//! A game's history, one public event at a time. A step replays only its own report.

use std::sync::Arc;

use crate::engine::{
    Audience, Chronicle, ChronicleStep, Entry, Event, Forecast, Link, Panel, Tone, View,
};
use crate::prose;
use crate::service::accounts::access::Visitor;
use crate::service::error::{Error, Result};
use crate::service::game::loaded::LoadedGame;
use crate::service::handles::Reports;
use crate::store::Status;

/// A step replays its whole report, and at a table players can make that as long as they like.
const MOST_EVENTS: u32 = 5000;

const NO_SUCH_STEP: Error = Error::NotFound("moment in this game’s history");

/// Steps count from 1 within their report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct StepAddress {
    pub report: u32,
    /// `None` is the report's last.
    pub step: Option<usize>,
}

impl StepAddress {
    /// From the words of a URL: a report's number, and a step's or `last`.
    pub fn read(report: &str, step: &str) -> Result<Self> {
        let step = (step != "last").then(|| step.parse()).transpose();
        match (report.parse(), step) {
            (Ok(report), Ok(step)) => Ok(Self { report, step }),
            _ => Err(NO_SUCH_STEP),
        }
    }
}

/// It is the same for every visitor.
pub struct HistoryStep {
    pub report: u32,
    pub step: usize,
    /// How many its report has so far.
    pub steps: usize,
    /// The number of the game's latest report.
    pub reports: u32,
    pub events: Vec<Event>,
    /// The private events of that moment. It is empty until the game is over.
    pub secrets: Vec<Event>,
    pub view: Box<dyn View>,
    /// The position at the next question, unless this is it.
    settled: Option<Box<dyn View>>,
}

impl HistoryStep {
    /// A forecast cannot be made in the middle of a rule, so it is that of the next question.
    pub fn panels(&self) -> Vec<Panel> {
        let mut panels = self.view.panels();
        let is_forecast = |panel: &Panel| panel.id == Forecast::PANEL;
        if let Some(shown) = panels.iter_mut().find(|it| is_forecast(it))
            && let Some(settled) = self
                .settled
                .iter()
                .flat_map(|it| it.panels())
                .find(is_forecast)
        {
            *shown = settled;
        }
        panels.retain(|it| it.in_reports || !it.folded);
        panels
    }

    pub fn earlier(&self) -> Option<StepAddress> {
        let (report, step) = match self.step {
            1 => (self.report - 1, None),
            step => (self.report, Some(step - 1)),
        };
        (report > 0).then_some(StepAddress { report, step })
    }

    pub fn later(&self) -> Option<StepAddress> {
        let (report, step) = match self.step < self.steps {
            true => (self.report, Some(self.step + 1)),
            false => (self.report + 1, Some(1)),
        };
        (report <= self.reports).then_some(StepAddress { report, step })
    }
}

impl Reports<'_> {
    pub async fn history(&self, visitor: &Visitor, address: StepAddress) -> Result<HistoryStep> {
        let loaded = self
            .live
            .load(self.store, &mut self.store.read(), visitor.game())
            .await?;
        let (found, step, steps) = self.find_step(&loaded, address).await?;
        let is_over = loaded.record.status == Status::Finished;

        Ok(HistoryStep {
            report: address.report,
            step,
            steps,
            reports: loaded.game.as_ref().map_or(0, |game| game.report()),
            events: found.events,
            secrets: if is_over { found.secrets } else { Vec::new() },
            view: loaded.as_shown(found.view),
            settled: (step < steps).then(|| loaded.as_shown(found.game.view(None))),
        })
    }

    /// With its number, and how many its report has.
    pub(super) async fn find_step(
        &self,
        loaded: &Arc<LoadedGame>,
        address: StepAddress,
    ) -> Result<(ChronicleStep, usize, usize)> {
        let latest = loaded.game.as_ref().map_or(0, |game| game.report());
        if !(1..=latest).contains(&address.report) {
            return Err(NO_SUCH_STEP);
        }
        self.chronicle(loaded, address)
            .await?
            .found()
            .ok_or(NO_SUCH_STEP)
    }

    async fn chronicle(&self, loaded: &Arc<LoadedGame>, address: StepAddress) -> Result<Chronicle> {
        let report = address.report;
        let (mut tx, id) = (self.store.hold_reader().await?, loaded.id());
        if tx.report_length(id, report).await? > MOST_EVENTS {
            return Err(Error::TooLarge(format!(
                "A report of more than {MOST_EVENTS} entries cannot be stepped through."
            )));
        }
        let end = tx.last_entry_of(id, report).await?;
        let last = end.unwrap_or(loaded.record.entries);
        let mut from = tx.checkpoint(id, report).await?;
        let mut links = tx
            .links(id, from.as_ref().map_or(1, |it| it.entries) + 1..=last)
            .await?;
        // Only a game that has been played from its start can be taken back.
        if links
            .iter()
            .any(|link| matches!(link.entry, Entry::Rewind { .. }))
            && from.take().is_some()
        {
            links = tx.links(id, 2..=last).await?;
        }
        drop(tx);
        let known = if end.is_some() {
            report + 1
        } else {
            from.as_ref().map_or(1, |it| it.report)
        };

        let (game, start) = (Arc::clone(loaded), from.map(|it| (it.entries, it.snapshot)));
        let chronicle = self
            .live
            .run_long(move || replay(&game, address, start, &links))
            .await??;
        if chronicle.checkpoints.iter().any(|it| it.report > known) {
            let kept = async {
                let mut tx = self.store.write().await?;
                tx.add_checkpoints(id, &chronicle.checkpoints).await?;
                tx.commit().await
            };
            // The step can be shown without them, as when the disk is full.
            kept.await.unwrap_or_else(|error| Error::from(error).log());
        }
        Ok(chronicle)
    }
}

/// `start` is a snapshot and how many entries lead to it. With none, `links` follow the game's first.
fn replay(
    loaded: &LoadedGame,
    address: StepAddress,
    start: Option<(u32, String)>,
    links: &[Link],
) -> Result<Chronicle> {
    let mut chronicle = Chronicle::seeking(address.report, address.step);
    let (entries, game) = match start {
        Some((entries, snapshot)) => {
            let game = loaded.restore(&snapshot)?;
            if loaded.is_sandbox() {
                let prose = prose!["The sandbox opens."];
                chronicle.open(
                    &*game,
                    vec![Event {
                        report: 1,
                        audience: Audience::Public,
                        tone: Tone::Aside,
                        prose,
                    }],
                );
            }
            (entries, game)
        }
        None => {
            let (game, applied) = loaded
                .rules
                .start_under(loaded.record.rules_version, loaded.seed());
            chronicle.open(&*game, applied.events);
            (1, game)
        }
    };
    // A refusal's words could hold a secret.
    let outcome = chronicle.replay(game, entries, links);
    outcome.map_err(|_| Error::damaged(loaded.id(), "an entry is against the rules"))?;
    Ok(chronicle)
}
