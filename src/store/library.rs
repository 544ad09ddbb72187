//! Hosts' libraries, and the pictures that their items and their games hold.

use sqlx::FromRow;
use sqlx::types::Json;

use super::attachments::Attachment;
use super::error::Result;
use super::ids::{GameId, ItemId, PlayerId};
use super::time::Time;
use super::tx::{Tx, args};
use crate::engine::Digest;

/// A row of `library`, without its text.
#[derive(Clone, FromRow)]
pub struct ItemRecord {
    pub id: ItemId,
    pub kind: String,
    pub name: String,
    pub updated_at: Time,
}

impl Tx {
    /// The latest to be changed first.
    pub async fn library(&mut self, player: PlayerId) -> Result<Vec<ItemRecord>> {
        self.all("SELECT id, kind, name, updated_at FROM library WHERE player = ? ORDER BY updated_at DESC, rowid DESC", args![player]).await
    }

    pub async fn item(&mut self, player: PlayerId, id: &ItemId) -> Result<Option<ItemRecord>> {
        self.optional(
            "SELECT id, kind, name, updated_at FROM library WHERE id = ? AND player = ?",
            args![id, player],
        )
        .await
    }

    pub async fn item_text(&mut self, id: &ItemId) -> Result<String> {
        self.value("SELECT text FROM library WHERE id = ?", args![id])
            .await
    }

    pub async fn put_item(
        &mut self,
        player: PlayerId,
        item: &ItemRecord,
        text: &str,
    ) -> Result<()> {
        self.run(
            "INSERT INTO library VALUES (?, ?, ?, ?, ?, ?)
             ON CONFLICT (id) DO UPDATE SET name = excluded.name, updated_at = excluded.updated_at, text = excluded.text",
            args![item.id, player, item.kind, item.name, item.updated_at, text],
        )
        .await
    }

    pub async fn delete_item(&mut self, player: PlayerId, id: &ItemId) -> Result<()> {
        self.run(
            "DELETE FROM library WHERE id = ? AND player = ?",
            args![id, player],
        )
        .await
    }

    pub async fn add_picture(
        &mut self,
        item: &ItemId,
        about: &Attachment,
        bytes: &[u8],
    ) -> Result<()> {
        let hash = about.sha256;
        self.run("DELETE FROM removed_files WHERE message = ?", args![hash])
            .await?;
        self.run(
            "INSERT OR IGNORE INTO attachments VALUES (?, ?)",
            args![hash, bytes],
        )
        .await?;
        self.run(
            "INSERT OR IGNORE INTO pictures VALUES (?, ?)",
            args![hash, Json(about)],
        )
        .await?;
        self.run(
            "INSERT OR IGNORE INTO held_pictures (picture, item) VALUES (?, ?)",
            args![hash, item],
        )
        .await
    }

    /// Has an item or a game hold those of `named` that the player's library has.
    pub async fn share_pictures(
        &mut self,
        player: PlayerId,
        named: &[Digest],
        (item, game): (Option<&ItemId>, Option<&GameId>),
    ) -> Result<()> {
        self.run(
            "INSERT OR IGNORE INTO held_pictures
             SELECT picture, ?, ? FROM library JOIN held_pictures ON item = id
             WHERE player = ? AND picture IN (SELECT value FROM json_each(?))",
            args![item, game, player, Json(named)],
        )
        .await
    }

    /// Says whether the item held any besides `named`.
    pub async fn release_other_pictures(
        &mut self,
        item: &ItemId,
        named: &[Digest],
    ) -> Result<bool> {
        let sql = "DELETE FROM held_pictures WHERE item = ? AND picture NOT IN (SELECT value FROM json_each(?))";
        self.change(sql, args![item, Json(named)]).await
    }

    pub async fn copy_pictures(&mut self, from: &GameId, to: &GameId) -> Result<()> {
        self.run(
            "INSERT INTO held_pictures SELECT picture, NULL, ? FROM held_pictures WHERE game = ?",
            args![to, from],
        )
        .await
    }

    pub async fn game_pictures(&mut self, game: &GameId) -> Result<Vec<Digest>> {
        self.values(
            "SELECT picture FROM held_pictures WHERE game = ?",
            args![game],
        )
        .await
    }

    pub async fn item_pictures(&mut self, item: &ItemId) -> Result<Vec<Attachment>> {
        let sql = "SELECT about FROM held_pictures JOIN pictures ON hash = picture WHERE item = ?";
        let found: Vec<Json<Attachment>> = self.values(sql, args![item]).await?;
        Ok(found.into_iter().map(|Json(about)| about).collect())
    }

    pub async fn picture(&mut self, hash: Digest) -> Result<Option<Attachment>> {
        let found: Option<Json<Attachment>> = self
            .optional_value("SELECT about FROM pictures WHERE hash = ?", args![hash])
            .await?;
        Ok(found.map(|Json(about)| about))
    }
}
