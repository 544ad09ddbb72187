//! Restores a backup. Players may remember what came after it, so each game is told, and nothing
//! that they could have seen counts again.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use tempfile::TempDir;

use crate::service::admin::audit::all_games;
use crate::service::clock::Clock;
use crate::service::context::{DATABASE, Service};
use crate::service::error::{Error, Result};
use crate::service::execute::GameRequest;
use crate::service::game::command::Command;
use crate::service::keys::new_secret;
use crate::store;
use crate::store::Status;

/// The caller has made sure that nobody serves the folder. Returns where its old database now is.
///
/// The games are told in a copy, so that a restore that is cut short changes nothing.
pub async fn restore(backup: &Path, data: &Path) -> Result<Option<PathBuf>> {
    let staging = TempDir::with_prefix_in(".restoring-", data).map_err(store::Error::from)?;
    let staged = staging.path().join(DATABASE);
    store::back_up(backup, &staged).await?;
    let service = Service::open(staging.path(), Clock::default()).await?;
    let announced = announce_restore(&service).await;
    service.leave().await;
    announced?;

    let moment = Timestamp::now().strftime("%Y%m%dT%H%M%S%.3f");
    let aside = data.join(format!("replaced-{moment}.db"));
    store::restore(&staged, &data.join(DATABASE), &aside).await?;
    Ok(aside.exists().then_some(aside))
}

/// A damaged game is left as it is.
async fn announce_restore(service: &Service) -> Result<()> {
    for game in all_games(service).await? {
        if game.status == Status::Finished {
            continue;
        }
        let request = GameRequest::new(&game.id, Command::Restore(new_secret()), None);
        match service.execute(request).await {
            Ok(_) => {}
            Err(error @ Error::Store(_)) => return Err(error),
            Err(error) => error.log(),
        }
    }
    // Each deadline is fresh, so the time since the backup is not given back as well.
    service.record_heartbeat().await
}
