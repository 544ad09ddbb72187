//! Making a game for people who are known already, and the rematch, which is one such.

use std::sync::Arc;

use super::arrival::JoinInput;
use crate::engine::{Digest, Options, Ruleset, Seat};
use crate::service::accounts::access::Visitor;
use crate::service::accounts::caller::{Caller, confirm_not_barred};
use crate::service::accounts::rates::LimitedAction;
use crate::service::context::Service;
use crate::service::error::{Error, NO_SEAT, Result};
use crate::service::game::arrangement::{Arrangement, Place};
use crate::service::game::command::Command;
use crate::service::game::decision::Decision;
use crate::service::game::loaded::LoadedGame;
use crate::service::game::mentions::FORMER_PLAYER;
use crate::service::game::notice::Notice;
use crate::service::keys::{ID_CHARS, first_revision, new_secret, random_code};
use crate::service::limits;
use crate::service::live::detached;
use crate::service::storage::DiskUse;
use crate::service::writer::save;
use crate::store::{
    Changes, GameId, GameRecord, Joining, ModeratorRecord, PlayerId, Sitter, Status, Tx,
};

const REMATCH: &str = "Rematch: ";

/// What is to be played.
#[derive(Clone)]
pub struct Template {
    pub rules: Arc<dyn Ruleset>,
    pub scenario: Arc<str>,
    pub options: Options,
    pub listed: bool,
    pub chances: bool,
}

/// A new game that is decided, and not yet stored.
pub struct Arranged {
    empty: GameRecord,
    scenario: Arc<str>,
    pub changes: Changes<Notice>,
}

impl Arranged {
    pub fn id(&self) -> &GameId {
        &self.empty.id
    }

    pub async fn store(self, tx: &mut Tx) -> Result<GameId> {
        tx.keep_scenario(&self.scenario).await?;
        tx.add_game(&self.empty, None).await?;
        save(tx, &[self.changes]).await?;
        Ok(self.empty.id)
    }
}

impl Service {
    /// A title that is too long is cut short.
    pub(in crate::service) async fn arrange(
        &self,
        template: &Template,
        title: &str,
        arrangement: Arrangement,
    ) -> Result<Arranged> {
        let (about, scenario) = (template.rules.about(), Arc::clone(&template.scenario));
        let empty = GameRecord {
            title: title.chars().take(limits::TITLE.chars).collect(),
            listed: template.listed,
            chances: template.chances,
            revision: first_revision(),
            ..GameRecord::new(
                GameId(random_code(ID_CHARS)),
                about.id,
                about.version(),
                Digest::of(&*scenario),
                template.options.clone(),
                new_secret(),
                self.now(),
            )
        };
        let loaded = Arc::new(LoadedGame::new(
            empty.clone(),
            Arc::clone(&template.rules),
            scenario.len(),
        ));
        let command = Command::Arrange(arrangement);
        let Decision {
            loaded,
            mut changes,
        } = self
            .decide(&mut self.store.read(), &loaded, &command)
            .await?;
        changes.seats = loaded.seats;
        Ok(Arranged {
            empty,
            scenario,
            changes,
        })
    }

    /// Seats the caller in a finished game's rematch, which the first to ask makes and moderates.
    pub(crate) async fn rematch(&self, caller: &Caller, visitor: &Visitor) -> Result<GameId> {
        let (service, caller, visitor) = (self.clone(), caller.clone(), visitor.clone());
        detached(Box::pin(async move {
            service.rematch_locked(&caller, &visitor).await
        }))
        .await
    }

    pub(crate) async fn rematch_of(&self, visitor: &Visitor) -> Result<Option<GameId>> {
        Ok(self.store.read().rematch_of(visitor.game()).await?)
    }

    async fn rematch_locked(&self, caller: &Caller, visitor: &Visitor) -> Result<GameId> {
        let player = visitor.player().ok_or(Error::SignedOut)?;
        let seat = visitor.seat().ok_or(Error::Forbidden(NO_SEAT))?;
        let (_lock, mut tx) = (
            self.live.lock(visitor.game().to_string()).await,
            self.store.read(),
        );
        let old = self.current(visitor.game()).await?;
        if old.record.status != Status::Finished || old.game.is_none() || old.is_sandbox() {
            return Err(Error::refused(
                "A rematch follows a game that has been played to its end",
            ));
        }
        confirm_not_barred(&mut tx, player).await?;
        let Some(id) = tx.rematch_of(old.id()).await? else {
            self.admit(LimitedAction::Host, caller.network())?;
            return self.make_rematch(&old, (player, seat)).await;
        };
        let name = old.seats[seat.index()].name.clone();
        let input = JoinInput {
            name,
            second_seat: true,
            ..JoinInput::default()
        };
        for kept in tx
            .invitations_for(player)
            .await?
            .iter()
            .filter(|it| it.game == id)
        {
            self.join(
                caller,
                self.hmac_key.invitation_code(&kept.nonce).expose(),
                &input,
            )
            .await?;
        }
        Ok(id)
    }

    async fn make_rematch(
        &self,
        old: &Arc<LoadedGame>,
        (player, seat): (PlayerId, Seat),
    ) -> Result<GameId> {
        let (mut tx, record) = (self.store.read(), &old.record);
        let template = Template {
            rules: Arc::clone(&old.rules),
            scenario: tx.scenario(record.scenario).await?.into(),
            options: record.options.clone(),
            listed: record.listed,
            chances: record.chances,
        };
        let name = old.seats[seat.index()].name.clone();
        let arrangement = Arrangement {
            places: rotated(old, player, &name),
            moderator: Some(ModeratorRecord { player, name }),
            pace: old.timer.pace.clone(),
            joining: Joining::Invitation,
        };
        let title = format!("{REMATCH}{}", record.title.trim_start_matches(REMATCH));
        let new = self.arrange(&template, &title, arrangement).await?;
        let announcement = self
            .decide(&mut tx, old, &Command::AnnounceRematch(seat))
            .await?;
        let mut tx = self.store.write().await?;
        save(&mut tx, &[announcement.changes]).await?;
        let id = new.store(&mut tx).await?;
        tx.add_rematch(old.id(), &id).await?;
        tx.copy_pictures(old.id(), &id).await?;
        self.confirm_room(&mut tx, DiskUse::Game).await?;
        tx.commit().await?;
        let _lock = self.live.lock(id.to_string()).await;
        self.finish_bots(self.current(&id).await?).await;
        Ok(id)
    }
}

/// Everyone moves on to the next seat. Only `offerer` has said yes.
fn rotated(old: &LoadedGame, offerer: PlayerId, name: &str) -> Vec<Place> {
    let mut places = Vec::from_iter(old.seats.iter().map(|seat| match (seat.player, seat.bot) {
        (Some(player), _) if player == offerer => Place::Taken(Sitter {
            player,
            name: name.to_owned(),
            words: String::new(),
            routine: false,
        }),
        (None, Some(style)) if !seat.advertised => Place::Bot(style),
        (player, _) => Place::Kept(player.filter(|_| seat.name != FORMER_PLAYER)),
    }));
    places.rotate_right(1);
    places
}
