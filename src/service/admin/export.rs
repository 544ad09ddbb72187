//! A game as one JSON file (`docs/api.md`). It has no secrets until the game is finished, and
//! never has private letters or notes.

use std::mem::take;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::withdrawal::find_withdrawn;
use crate::engine::bot::Style;
use crate::engine::{Audience, Digest, Event, FileError, Link, Options, Position, Secret, decode};
use crate::service::accounts::access::Visitor;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::game::loaded::LoadedGame;
use crate::service::play::reports::report_entries;
use crate::store::{Attachment, Direction, GameId, Scope, Status, Time, Tx};

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Export {
    pub format: u32,
    pub id: GameId,
    pub game: String,
    pub rules_version: u32,
    pub title: String,
    pub status: Status,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hides_chances: bool,
    /// Whether its players' names are hidden until the end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub anonymous: bool,
    pub created_at: Time,
    pub commitment: Digest,
    pub scenario: String,
    #[schema(value_type = Object)]
    pub options: Options,
    pub seats: Vec<ExportedSeat>,
    /// What the public can see of the position.
    #[schema(value_type = Object)]
    pub position: Position,
    pub reports: Vec<ExportedReport>,
    pub thread: Vec<ExportedPost>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opened: Option<Opened>,
    /// The hash of all the rest, which shows damage to what a replay cannot check.
    pub checksum: Option<Digest>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ExportedSeat {
    pub id: String,
    pub player: Option<String>,
    pub bot: Option<Style>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ExportedReport {
    pub number: u32,
    pub title: String,
    pub ended_at: Option<Time>,
    pub events: Vec<Event>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ExportedPost {
    pub id: String,
    /// A seat's id, or `None` for a moderator.
    pub from: Option<String>,
    pub author: String,
    pub body: String,
    /// Its name and hash. The bytes would soon make an export too large to verify.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<Attachment>,
    pub sent_at: Time,
    pub hidden: bool,
}

/// What opens when the game ends.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Opened {
    #[schema(value_type = String)]
    pub secret: Secret,
    /// Each seat's share of the seed.
    pub words: Vec<String>,
    pub journal: Vec<Link>,
    pub winners: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum IncludeSecrets {
    WhenFinished,
    Always,
}

impl Export {
    pub(crate) const FORMAT: u32 = 1;

    pub fn read(bytes: &[u8]) -> std::result::Result<Self, FileError> {
        let export = serde_json::from_str(&decode(bytes)?);
        export.map_err(|error| FileError::new(format!("not a game's export: {error}")))
    }

    /// Sets the checksum, and returns the one that was there.
    pub fn seal(&mut self) -> Option<Digest> {
        let before = self.checksum.take();
        self.checksum = Some(Digest::of_json(self));
        before
    }
}

/// The same file for every visitor.
pub async fn export(service: &Service, visitor: &Visitor) -> Result<Export> {
    export_as(service, visitor, IncludeSecrets::WhenFinished).await
}

/// For the operator, who can read the database anyway: a file from which play can go on.
pub async fn export_with_secrets(service: &Service, game: &GameId) -> Result<Export> {
    let stranger = service.visit(game, None, None).await?;
    if !stranger.finds_it_started() {
        return Err(Error::refused("The game has not started"));
    }
    export_as(service, &stranger, IncludeSecrets::Always).await
}

async fn export_as(
    service: &Service,
    visitor: &Visitor,
    secrets: IncludeSecrets,
) -> Result<Export> {
    let mut tx = service.store.begin_read().await?;
    let loaded = service.load(&mut tx, visitor.game()).await?;
    if loaded.is_sandbox() {
        return Err(Error::refused("A sandbox has no record to export"));
    }
    let record = &loaded.record;
    let seats = loaded.seats.iter().map(|seat| ExportedSeat {
        id: seat.slug.clone(),
        player: seat.player.map(|_| seat.name.clone()),
        bot: seat.bot,
    });
    let mut export = Export {
        format: Export::FORMAT,
        id: record.id.clone(),
        game: record.kind.clone(),
        rules_version: record.rules_version,
        title: record.title.clone(),
        status: record.status,
        hides_chances: !record.chances,
        anonymous: record.anonymous,
        created_at: record.created_at,
        commitment: record.secret.commitment(),
        scenario: tx.scenario(record.scenario).await?,
        options: record.options.clone(),
        seats: seats.collect(),
        position: loaded
            .game
            .as_ref()
            .map(|game| game.view(None).position())
            .unwrap_or_default(),
        reports: exported_reports(&loaded, &mut tx).await?,
        thread: exported_thread(&loaded, &mut tx, visitor).await?,
        opened: opened(&loaded, &mut tx, secrets).await?,
        checksum: None,
    };
    drop(tx);
    if let Some(opened) = &mut export.opened {
        let (mut journal, blanks) =
            find_withdrawn(&loaded, &service.live, take(&mut opened.journal)).await?;
        blanks.apply(&mut journal);
        opened.journal = journal;
    }
    export.seal();
    Ok(export)
}

impl Service {
    /// The scenario that the game was created with.
    pub(crate) async fn scenario(&self, visitor: &Visitor) -> Result<String> {
        let mut tx = self.store.begin_read().await?;
        let hash = self.load(&mut tx, visitor.game()).await?.record.scenario;
        Ok(tx.scenario(hash).await?)
    }
}

async fn exported_reports(loaded: &LoadedGame, tx: &mut Tx) -> Result<Vec<ExportedReport>> {
    let mut reports = Vec::new();
    for entry in report_entries(loaded, tx).await? {
        reports.push(ExportedReport {
            number: entry.number,
            title: entry.title,
            ended_at: entry.ended_at,
            events: tx.report_events(loaded.id(), entry.number).await?,
        });
    }
    Ok(reports)
}

async fn exported_thread(
    loaded: &LoadedGame,
    tx: &mut Tx,
    visitor: &Visitor,
) -> Result<Vec<ExportedPost>> {
    let (thread, all) = (
        Scope::Conversation(Audience::Public),
        (Direction::Later, None),
    );
    let posts = tx.messages(visitor.reader(), thread, all, u32::MAX).await?;
    let posts = posts.into_iter().map(|post| ExportedPost {
        id: post.id,
        from: post
            .seat
            .map(|seat| loaded.seats[seat.index()].slug.clone()),
        author: post.author,
        body: post.body,
        file: post.attachment,
        sent_at: post.sent_at,
        hidden: post.hidden,
    });
    Ok(posts.collect())
}

async fn opened(
    loaded: &LoadedGame,
    tx: &mut Tx,
    secrets: IncludeSecrets,
) -> Result<Option<Opened>> {
    let open = secrets == IncludeSecrets::Always || loaded.record.status == Status::Finished;
    let Some(game) = loaded.game.as_ref().filter(|_| open) else {
        return Ok(None);
    };
    let winners = game.progress().winners.unwrap_or_default().iter();
    Ok(Some(Opened {
        secret: loaded.record.secret.clone(),
        words: loaded.seats.iter().map(|seat| seat.words.clone()).collect(),
        journal: tx.journal(loaded.id()).await?,
        winners: winners
            .map(|seat| loaded.seats[seat.index()].slug.clone())
            .collect(),
    }))
}
