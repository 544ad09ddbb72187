//! A game's forecast, now and as each report ended.

use super::reports::ReportEntry;
use crate::engine::Forecast;
use crate::service::accounts::access::Visitor;
use crate::service::error::{Error, Result};
use crate::service::game::loaded::LoadedGame;
use crate::service::handles::Reports;
use crate::store::Tx;

/// More than a game has, unless it is taken back again and again.
const MOST_CHARTED: u32 = 40;

const NONE: Error = Error::NotFound("forecast in this game");

impl Reports<'_> {
    /// From what the visitor knows now, or what the public knew as a report ended.
    pub async fn forecast(&self, visitor: &Visitor, report: Option<u32>) -> Result<Forecast> {
        let mut tx = self.store.read();
        let loaded = self.live.load(self.store, &mut tx, visitor.game()).await?;
        match report {
            Some(number) => at_end_of(&loaded, &mut tx, number).await,
            None => visitor
                .overview(&loaded)
                .play
                .and_then(|play| play.view.forecast())
                .ok_or(NONE),
        }
    }

    /// The public's forecast at the end of each of the latest reports, the oldest first.
    pub async fn forecasts(&self, visitor: &Visitor) -> Result<Vec<(ReportEntry, Forecast)>> {
        let mut tx = self.store.read();
        let loaded = self.live.load(self.store, &mut tx, visitor.game()).await?;
        let latest = loaded.game.as_ref().map_or(0, |game| game.report());
        let mut forecasts = Vec::new();
        for entry in self
            .list_among(visitor, latest.saturating_sub(MOST_CHARTED)..=latest)
            .await?
        {
            if entry.ended_at.is_some() {
                let forecast = at_end_of(&loaded, &mut tx, entry.number).await?;
                forecasts.push((entry, forecast));
            }
        }
        Ok(forecasts)
    }
}

async fn at_end_of(loaded: &LoadedGame, tx: &mut Tx, report: u32) -> Result<Forecast> {
    let ending = tx.report_ending(loaded.id(), report).await?;
    let ending = ending.ok_or(Error::NotFound("report that has ended"))?;
    let view = loaded.restore(&ending.snapshot)?.view(None);
    loaded.as_shown(view).forecast().ok_or(NONE)
}
