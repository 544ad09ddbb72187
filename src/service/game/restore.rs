//! Resumes a game after a restore, so that nothing a player may remember counts again.

use super::deadline::tell_deadline;
use super::notices::announce_and_notify;
use super::update::Update;
use crate::engine::{Entry, Secret};
use crate::prose;
use crate::service::error::Result;

/// More than a game's version can have grown since its backup, so that no cached page passes for new.
const LOST_VERSIONS: u32 = 1_000_000;

pub fn go_on_from_backup(update: &mut Update, secret: Secret) -> Result<()> {
    let now = update.now;
    update.loaded.record.version = update.loaded.record.version.saturating_add(LOST_VERSIONS);
    let news = "The server has been restored from a backup. Whatever was done after the backup \
                    is lost, and must be done again.";
    if update.loaded.game.is_none() {
        update.loaded.record.secret = secret;
        announce_and_notify(update, prose![news, " The dice have a new secret."]);
        return Ok(());
    }
    update.loaded.timer.renew(now);
    let deadline = tell_deadline(update, " The deadline is ");
    announce_and_notify(update, prose![news, deadline]);
    update.enter(Entry::Restore { secret })
}
