//! Creating a game.

use std::sync::Arc;

use serde::Serialize;

use crate::engine::bot::Style;
use crate::engine::editor::pictures_in;
use crate::engine::{Digest, FileError, FileText, Kind, MAX_FILE_BYTES, Options, Ruleset};
use crate::games;
use crate::service::accounts::access::{Moderator, Visitor};
use crate::service::accounts::caller::Caller;
use crate::service::accounts::host_key::confirm_host_key;
use crate::service::accounts::rates::LimitedAction;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::execute::MOST_ATTEMPTS;
use crate::service::game::command::Command;
use crate::service::game::decision::Decision;
use crate::service::game::loaded::LoadedGame;
use crate::service::game::pace::Pace;
use crate::service::game::seating::{GameSetup, HostSeat};
use crate::service::idempotency::IdempotencyKey;
use crate::service::keys::{ID_CHARS, first_revision, new_secret, random_code};
use crate::service::limits;
use crate::service::live::{blocking, detached};
use crate::service::storage::DiskUse;
use crate::service::writer::save;
use crate::store::{Error as StoreError, GameId, GameRecord, Joining, PlayerId, Time};

/// What a host asks for, as typed.
#[derive(Clone, Debug, Default, Serialize)]
pub struct NewGame {
    /// The game's id in the registry.
    pub game: String,
    pub title: String,
    /// Needed only if the host takes a seat.
    pub host_name: String,
    /// It may be empty.
    pub host_email: String,
    pub host_seat: HostSeat,
    /// Whether the host's seat begins with the standing order `routine`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub routine: bool,
    /// Seats by name, each with the bot that is to play it.
    pub bots: Vec<(String, Style)>,
    /// Bots take every seat that is left.
    pub fill_with_bots: bool,
    /// Each invitation leads to a seat drawn by lot.
    pub random_seats: bool,
    pub listed: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hides_chances: bool,
    #[serde(skip_serializing_if = "Entrance::is_usual")]
    pub entrance: Entrance,
    /// An uploaded scenario, in place of the standard one.
    pub scenario: Option<Vec<u8>>,
    pub options: Options,
    pub pace: Pace,
    /// The operator's password, if the server has one. No idempotency record keeps it.
    #[serde(skip)]
    pub host_key: String,
}

/// Who may come in, and under what name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Entrance {
    pub joining: Joining,
    /// The percentage of deadlines that a stranger must have kept. With 0, no record is needed.
    pub reliability: u32,
    /// Whether names are hidden until the end.
    pub anonymous: bool,
}

impl Entrance {
    fn is_usual(&self) -> bool {
        *self == Self::default()
    }
}

impl Service {
    /// Creates a game with the caller as its moderator. It starts at once if no seat is left.
    pub(crate) async fn host(
        &self,
        caller: &Caller,
        new: &NewGame,
        idempotency_key: &IdempotencyKey,
    ) -> Result<Moderator> {
        let (service, caller, new, idempotency_key) = (
            self.clone(),
            caller.clone(),
            new.clone(),
            idempotency_key.clone(),
        );
        detached(Box::pin(async move {
            service.create(&caller, &new, &idempotency_key).await
        }))
        .await
    }

    async fn create(
        &self,
        caller: &Caller,
        new: &NewGame,
        idempotency_key: &IdempotencyKey,
    ) -> Result<Moderator> {
        let (typed, now) = (new.clone(), self.now());
        let (empty, mut setup, scenario) = blocking(move || empty_game(&typed, now)).await??;
        let (id, empty) = (empty.id().clone(), Arc::new(empty));
        let pictures = new
            .scenario
            .as_ref()
            .map(|_| pictures_in(scenario.as_str()))
            .unwrap_or_default();
        // So that a double click waits for its first, and finds that one's idempotency record.
        let callers_lock = self.live.lock(caller.key().hash().to_string()).await;
        let _lock = self.live.lock(id.to_string()).await;
        let mut tx = self.store.read();
        for attempt in 0..MOST_ATTEMPTS {
            setup.host = caller.player_or_pending(&mut tx).await?;
            let keyed = idempotency_key.for_request(setup.host, &("host", new))?;
            if let Some(earlier) = keyed.outcome(&mut tx).await? {
                return self
                    .visit(&GameId(earlier), Some(setup.host), None)
                    .await?
                    .moderator();
            }
            if attempt == 0 {
                // In this order, so that each guess at the key is counted.
                self.admit(LimitedAction::Host, caller.network())?;
                confirm_host_key(self.host_key.as_ref(), &new.host_key)?;
            }
            let Decision {
                loaded,
                mut changes,
            } = self
                .decide(&mut tx, &empty, &Command::SetUp(setup.clone()))
                .await?;
            changes.seats = loaded.seats;
            changes.idempotency_record = keyed.record(&id.0, now)?;
            let stored = async {
                let mut tx = self.store.write().await?;
                let player = caller.enrol(&mut tx, setup.host, now).await?;
                changes.assign_pending(player);
                tx.keep_scenario(scenario.as_str()).await?;
                tx.add_game(&empty.record, None).await?;
                if !pictures.is_empty() {
                    tx.share_pictures(player, &pictures, (None, Some(&id)))
                        .await?;
                }
                self.confirm_room(&mut tx, DiskUse::Game).await?;
                self.mailboxes()
                    .take_address(
                        &mut tx,
                        (player, caller.network()),
                        &id,
                        &new.host_email,
                        None,
                    )
                    .await?;
                save(&mut tx, &[changes]).await?;
                tx.commit().await?;
                Ok(player)
            };
            let player = match stored.await {
                Err(Error::Store(StoreError::Conflict)) => continue,
                outcome => outcome?,
            };
            drop(callers_lock);
            let loaded = self.finish_bots(self.current(&id).await?).await;
            return Visitor::of(&loaded, Some(player), None)?.moderator();
        }
        Err(StoreError::Conflict.into())
    }
}

fn unusable(kind: &Kind, fault: &FileError) -> Error {
    let noun = kind.about.scenario_noun;
    refusal(&format!("The {noun} and options cannot be used"), fault)
}

fn refusal(lead: &str, fault: &FileError) -> Error {
    Error::refused(format!(
        "{lead}: {}",
        fault.to_string().trim_end_matches('.')
    ))
}

pub fn kind_named(id: &str) -> Result<&'static Kind> {
    games::find(id).map_err(|fault| refusal("That game is not played here", &fault))
}

/// A host's own file or else the one that ships, and the rules that it makes with these options.
pub fn read_scenario(
    kind: &Kind,
    upload: Option<&[u8]>,
    options: &Options,
) -> Result<(FileText, Arc<dyn Ruleset>)> {
    let read = match upload {
        Some(bytes) if bytes.len() > MAX_FILE_BYTES => {
            let (noun, most) = (kind.about.scenario_noun, MAX_FILE_BYTES / 1024);
            return Err(Error::TooLarge(format!(
                "A {noun} can be at most {most} KiB."
            )));
        }
        Some(bytes) => FileText::decode(bytes),
        None => kind.standard_scenario(options),
    };
    let scenario = read.map_err(|fault| unusable(kind, &fault))?;
    let rules = (kind.load(&scenario, options)).map_err(|fault| unusable(kind, &fault))?;
    Ok((scenario, rules))
}

/// Checks what was typed, and makes a game in which nobody sits yet.
fn empty_game(new: &NewGame, now: Time) -> Result<(LoadedGame, GameSetup, FileText)> {
    let kind = kind_named(&new.game)?;
    let title = limits::TITLE.required_line(&new.title)?;
    let setup = GameSetup {
        host: PlayerId::PENDING,
        host_name: match new.host_seat {
            HostSeat::None => limits::NAME.optional_line(&new.host_name)?,
            _ => limits::NAME.required_line(&new.host_name)?,
        },
        host_seat: new.host_seat.clone(),
        routine: new.routine,
        bots: new.bots.clone(),
        fill_with_bots: new.fill_with_bots,
        random_seats: new.random_seats,
        joining: new.entrance.joining,
        pace: new.pace.clone().checked()?,
    };
    let (scenario, rules) = read_scenario(kind, new.scenario.as_deref(), &new.options)?;
    let record = GameRecord {
        title,
        listed: new.listed,
        chances: !new.hides_chances,
        reliability: match new.entrance.reliability {
            share @ ..=100 => share as u8,
            _ => return Err(Error::refused("Reliability is a percentage, from 0 to 100")),
        },
        anonymous: new.entrance.anonymous,
        revision: first_revision(),
        ..GameRecord::new(
            GameId(random_code(ID_CHARS)),
            rules.about().id,
            rules.about().version(),
            Digest::of(scenario.as_str()),
            new.options.clone(),
            new_secret(),
            now,
        )
    };
    Ok((
        LoadedGame::new(record, rules, scenario.as_str().len()),
        setup,
        scenario,
    ))
}
