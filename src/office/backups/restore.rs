//! Going on from a backup. Players may remember what came after it, so each game is told, and
//! nothing that they could have seen counts again.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use tempfile::TempDir;

use crate::engine::Entry;
use crate::office::docket::Docket;
use crate::office::keys::new_secret;
use crate::office::{Clock, DATABASE, Error, Office, Result, Status};
use crate::{prose, store};

/// More than a game's version can have grown since its backup, so that no cached page passes for new.
const LOST_VERSIONS: u32 = 1_000_000;

/// The caller has made sure that nobody serves the folder. Returns where its old database now is.
///
/// The games are told in a copy, so that a restore that is cut short changes nothing.
pub async fn restore(backup: &Path, data: &Path) -> Result<Option<PathBuf>> {
    let staging = TempDir::with_prefix_in(".restoring-", data).map_err(store::Error::from)?;
    let staged = staging.path().join(DATABASE);
    store::back_up(backup, &staged).await?;
    let office = Office::open(staging.path(), Clock::default()).await?;
    let announced = office.announce_restore().await;
    office.leave().await;
    announced?;

    let moment = Timestamp::now().strftime("%Y%m%dT%H%M%S%.3f");
    let aside = data.join(format!("replaced-{moment}.db"));
    store::restore(&staged, &data.join(DATABASE), &aside).await?;
    Ok(aside.exists().then_some(aside))
}

impl Office {
    /// A damaged game is left as it is.
    async fn announce_restore(&self) -> Result<()> {
        for game in self.all_games().await? {
            if game.status == Status::Finished {
                continue;
            }
            let attempt = async {
                let mut docket = self.docket(&game.id).await?;
                docket.go_on_from_backup()?;
                docket.commit().await
            };
            match attempt.await {
                Ok(_) => {}
                Err(error @ Error::Store(_)) => return Err(error),
                Err(error) => error.log(),
            }
        }
        // Each deadline is fresh, so the time since the backup is not given back as well.
        self.note_alive().await
    }
}

impl Docket {
    fn go_on_from_backup(&mut self) -> Result<()> {
        let (secret, now) = (new_secret(), self.now);
        self.record.version = self.record.version.saturating_add(LOST_VERSIONS);
        let news = "The server has been restored from a backup. Whatever was done after the backup \
                    is lost, and must be done again.";
        if self.game.is_none() {
            self.record.secret = secret;
            self.proclaim(prose![news, " The dice have a new secret."]);
            return Ok(());
        }
        self.timer.renew(now);
        let deadline = self.tell_deadline(" The deadline is ");
        self.proclaim(prose![news, deadline]);
        self.enter(Entry::Restore { secret })
    }
}
