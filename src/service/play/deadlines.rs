//! The background task that wakes the games whose timers are due, and detects an outage.

use std::mem::replace;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use jiff::{SignedDuration, Timestamp};

use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::execute::GameRequest;
use crate::service::game::command::Command;
use crate::service::game::expiry::OUTAGE;
use crate::store::{GameId, Time};

/// So that they share commits, and a game that is busy holds up no other.
const GAMES_AT_ONCE: usize = 16;
const TICK: Duration = Duration::from_millis(500);
/// The setting that says when the server was last known to be up.
const ALIVE: &str = "alive_at";
const RECOVERED: &str = "recovered_at";
/// The first is written this often at most, and more often as a deadline comes near.
const HEARTBEAT: SignedDuration = SignedDuration::from_mins(1);
/// A game that cannot be read is looked at again after this long.
const RETRY_DAMAGED: SignedDuration = SignedDuration::from_hours(1);

impl Service {
    /// Ticks for ever. Call [`Service::recover`] first.
    ///
    /// A disk that takes no writes takes no orders, so that time is given back like an outage.
    pub(crate) async fn run_deadlines(self) {
        let (mut last_round, mut last_beat, mut failing) = (self.now(), self.now(), false);
        loop {
            tokio::time::sleep(TICK).await;
            let round = async {
                if failing || self.now() - last_round > OUTAGE {
                    self.recover().await?;
                }
                let (next, now) = (self.tick().await?, self.now());
                if next.is_some_and(|next| now - last_beat >= ((next - now) / 10).min(HEARTBEAT)) {
                    self.record_heartbeat().await?;
                    last_beat = now;
                }
                Ok::<_, Error>(now)
            };
            match round.await {
                Ok(now) => (last_round, failing) = (now, false),
                Err(error) if !replace(&mut failing, true) => error.log(),
                Err(_) => {}
            }
        }
    }

    /// Sends the reminders and enforces the deadlines that are due, and says when the next is.
    pub async fn tick(&self) -> Result<Option<Time>> {
        let waking = self.store.read().games_waking(self.now()).await?;
        self.wake_all(waking, Command::Wake).await?;
        self.remove_expired_sandboxes().await?;
        Ok(self.store.read().next_waking().await?)
    }

    /// Gives every running deadline back the time since the server was last up.
    pub async fn recover(&self) -> Result<()> {
        let mut tx = self.store.write().await?;
        let alive = tx.setting(ALIVE).await?.and_then(|time| time.parse().ok());
        let alive = alive.map(|at: Timestamp| at.into()).unwrap_or_default();
        // A short outage matters only to a deadline that is near.
        let horizon = match self.now() {
            now if now - alive > OUTAGE => Timestamp::MAX.into(),
            now => now + OUTAGE,
        };
        let running = tx.games_waking(horizon).await?;
        // No game is read until the disk takes writes.
        tx.put_setting(RECOVERED, &self.now().to_string()).await?;
        tx.commit().await?;
        self.wake_all(running, Command::Recover(alive)).await?;
        self.record_heartbeat().await
    }

    pub(in crate::service) async fn record_heartbeat(&self) -> Result<()> {
        let mut tx = self.store.write().await?;
        tx.put_setting(ALIVE, &self.now().to_string()).await?;
        Ok(tx.commit().await?)
    }

    async fn wake_all(&self, games: Vec<GameId>, command: Command) -> Result<()> {
        let wake_one = |id| self.wake_one(id, command.clone());
        stream::iter(games)
            .map(Ok)
            .try_for_each_concurrent(GAMES_AT_ONCE, wake_one)
            .await
    }

    /// One game's fault must not stop the others' clocks. Only the database's own is returned.
    async fn wake_one(&self, id: GameId, command: Command) -> Result<()> {
        let id = &id;
        match self.execute(GameRequest::new(id, command, None)).await {
            Ok(_) | Err(Error::NotFound("game")) => return Ok(()),
            Err(error @ Error::Store(_)) => return Err(error),
            Err(damaged @ Error::Damaged { .. }) => damaged.log(),
            // A refusal's words could hold a secret.
            Err(_) => Error::damaged(id, "its default answer was refused").log(),
        }
        let mut tx = self.store.write().await?;
        tx.postpone(id, self.now() + RETRY_DAMAGED).await?;
        Ok(tx.commit().await?)
    }
}
