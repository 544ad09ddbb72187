//! What the operator's page shows and does. None of it is a secret of any game.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use crate::engine::Digest;
use crate::service::context::{DATABASE, Service};
use crate::service::error::{Error, Result, unless_damaged};
use crate::service::execute::GameRequest;
use crate::service::game::command::Command;
use crate::service::keys::Key;
use crate::service::messages::attachments::LEAST_BYTES;
use crate::service::storage::DiskUse;
use crate::store::{Channel, Complaint, GameId, PlayerId, Time};

pub const LINK_LIFE: SignedDuration = SignedDuration::from_hours(24);
const ROUND_TO: u64 = 10 << 20;
const SETTING: &str = "operator_link";

#[derive(Serialize, Deserialize)]
struct StoredLink {
    hash: Digest,
    until: Time,
}

/// Only a good link can make one.
pub struct Operator<'a> {
    service: &'a Service,
}

/// In bytes. The figures are round, since an operator may play, and a letter must not show in them.
pub struct DiskState {
    /// `None` if the system does not say.
    pub free: Option<u64>,
    pub database: u64,
    pub files_percent: u64,
    pub quota: u64,
    /// Whether the reserve is left alone, so that new games and letters are taken.
    pub has_room: bool,
}

pub struct BarredPlayer {
    /// Signed, since a player's id is a count.
    pub code: String,
    pub name: String,
}

/// The key of a new link to the operator's page. The one before stops working.
pub async fn operator_link(service: &Service) -> Result<Key> {
    let key = Key::random();
    let link = StoredLink {
        hash: key.hash(),
        until: service.now() + LINK_LIFE,
    };
    let mut tx = service.store.write().await?;
    tx.put_setting(
        SETTING,
        &serde_json::to_string(&link).expect("a link is plain data"),
    )
    .await?;
    tx.commit().await?;
    Ok(key)
}

impl<'a> Operator<'a> {
    pub async fn by_link(service: &'a Service, key: &str) -> Result<Self> {
        let stored = service.store.read().setting(SETTING).await?;
        let stored = stored.and_then(|json| serde_json::from_str::<StoredLink>(&json).ok());
        let is_good = stored
            .zip(Key::parse(key))
            .is_some_and(|(link, key)| link.hash == key.hash() && service.now() < link.until);
        is_good
            .then_some(Self { service })
            .ok_or(Error::NotFound("link, or it has expired"))
    }

    /// With the title of each one's game.
    pub async fn complaints(&self) -> Result<Vec<(Complaint, String)>> {
        let (mut tx, mut titled) = (self.service.store.read(), Vec::new());
        for complaint in tx.complaints().await? {
            let game = unless_damaged(
                tx.game(&complaint.game)
                    .await
                    .map_err(Error::reading(&complaint.game)),
            )?;
            titled.push((
                complaint,
                game.flatten()
                    .map_or_else(|| "A damaged game".to_owned(), |it| it.title),
            ));
        }
        Ok(titled)
    }

    pub async fn dismiss(&self, complaint: &str) -> Result<()> {
        let mut tx = self.service.store.write().await?;
        tx.remove_complaint(complaint).await?;
        Ok(tx.commit().await?)
    }

    /// Does nothing if the complaint has been dealt with.
    pub async fn bar_accused(&self, complaint: &str) -> Result<()> {
        let complaints = self.service.store.read().complaints().await?;
        if let Some(player) = complaints
            .iter()
            .find(|it| it.id == complaint)
            .and_then(|it| it.accused)
        {
            self.bar(player).await?;
        }
        self.dismiss(complaint).await
    }

    /// They can no longer host, moderate, join or write, and their seats want substitutes.
    pub async fn bar(&self, player: PlayerId) -> Result<()> {
        let mut tx = self.service.store.write().await?;
        tx.bar(player).await?;
        tx.commit().await?;
        for game in self.service.store.read().games_of(player).await? {
            self.expel(&game, player).await?;
        }
        Ok(())
    }

    async fn expel(&self, game: &GameId, player: PlayerId) -> Result<()> {
        let request = GameRequest::new(game, Command::Expel(player), None);
        match unless_damaged(self.service.current(game).await)? {
            Some(loaded) if !loaded.is_sandbox() => self.service.execute(request).await.map(drop),
            _ => Ok(()),
        }
    }

    pub async fn barred(&self) -> Result<Vec<BarredPlayer>> {
        let barred = self
            .service
            .store
            .read()
            .barred_players()
            .await?
            .into_iter();
        Ok(barred
            .map(|(player, name)| BarredPlayer {
                code: self.code_of(player),
                name,
            })
            .collect())
    }

    pub async fn lift_bar(&self, code: &str) -> Result<()> {
        let mut tx = self.service.store.write().await?;
        for (player, _) in tx.barred_players().await? {
            if self.code_of(player) == code {
                tx.lift_bar(player).await?;
            }
        }
        Ok(tx.commit().await?)
    }

    fn code_of(&self, player: PlayerId) -> String {
        self.service
            .hmac_key
            .sign("barred", &serde_json::json!(player).to_string())
            .expose()
            .to_owned()
    }

    /// Why the latest thing that a channel has not sent did not go. How many wait would tell of letters.
    pub async fn latest_failure(&self, channel: Channel) -> Result<Option<String>> {
        Ok(self.service.store.read().latest_failure(channel).await?)
    }

    pub async fn has_had_replies(&self) -> Result<bool> {
        Ok(self.service.store.read().has_received_any().await?)
    }

    pub async fn disk(&self) -> Result<DiskState> {
        let mut tx = self.service.store.read();
        let disk = self.service.disk(&mut tx).await?;
        let database = disk
            .folder
            .join(DATABASE)
            .metadata()
            .map_or(0, |file| file.len())
            + disk.owed;
        Ok(DiskState {
            free: fs4::available_space(&disk.folder)
                .ok()
                .map(|free| free / ROUND_TO * ROUND_TO),
            database: database.next_multiple_of(ROUND_TO),
            files_percent: 100 * tx.size_of_files(LEAST_BYTES).await? / disk.limits.files().max(1),
            quota: disk.limits.files(),
            has_room: disk.has_room(DiskUse::Game, 0),
        })
    }
}
