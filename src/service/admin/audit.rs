//! Lists the games in the database, and checks each by replaying it.

use crate::engine::{Event, Link};
use crate::service::context::Service;
use crate::service::discrepancy::Discrepancy;
use crate::service::error::{Error, Result};
use crate::service::game::loaded::LoadedGame;
use crate::service::game::replay::{dice_shown, replay};
use crate::service::play::reports::report_entries;
use crate::store::{GameId, GameSummary};

pub async fn all_games(service: &Service) -> Result<Vec<GameSummary>> {
    Ok(service.store.read().all_games().await?)
}

/// Has SQLite check its file.
pub async fn audit_file(service: &Service) -> Result<()> {
    Ok(service.store.confirm_sound().await?)
}

/// Plays a game again from its journal. It is [`Error::Damaged`] unless that leads to what is stored.
pub async fn audit(service: &Service, id: &GameId) -> Result<()> {
    let mut tx = service.store.begin_read().await?;
    let loaded = service.load(&mut tx, id).await?;
    let journal = tx.journal(id).await.map_err(Error::reading(id))?;
    let (mut events, mut fixed) = (Vec::new(), 0);
    for report in report_entries(&loaded, &mut tx).await? {
        events.extend((tx.report_events(id, report.number).await).map_err(Error::reading(id))?);
        fixed += usize::from(report.ended_at.is_some());
    }
    drop(tx);
    let compared = service
        .live
        .run_long(move || compare(&loaded, &journal, &events, fixed));
    compared.await?.map_err(|found| Error::replaying(id, found))
}

fn compare(
    loaded: &LoadedGame,
    journal: &[Link],
    events: &[Event],
    fixed_reports: usize,
) -> std::result::Result<(), Discrepancy> {
    let head = journal.last().map(|link| link.hash);
    let whole = head == loaded.record.head && journal.len() == loaded.record.entries as usize;
    Discrepancy::Chain(journal.len() + 1).unless(whole)?;
    let Some(stored) = &loaded.game else {
        return Discrepancy::Snapshot.unless(journal.is_empty());
    };
    let replay = replay(loaded, journal)?;
    Discrepancy::Snapshot.unless(replay.game.snapshot() == stored.snapshot())?;
    let same_dice = dice_shown(events) == dice_shown(&replay.events);
    Discrepancy::Reports.unless(same_dice && fixed_reports == replay.endings.len())
}
