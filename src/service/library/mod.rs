//! A host's own scenarios, packs and boards. Only their owner can find them.
//!
//! `adding` makes an item, `editing` changes one, `archive` is the one file in which it is passed on,
//! `pictures` says who may see a picture, and `trial` has bots play it.

mod adding;
mod archive;
mod editing;
mod pictures;
mod trial;

use std::sync::Arc;

use super::accounts::caller::Caller;
use super::admin::PurgeTargets;
use super::context::Service;
use super::error::{Error, Result};
use super::live::blocking;
use crate::engine::editor::{Draft, Editor, Fault};
use crate::engine::{FileError, FileText, Kind, Options, Ruleset};
use crate::games;
use crate::store::{Attachment, ItemId, ItemRecord, PlayerId};

pub use adding::{NewItem, Source};
pub use archive::unpack;
pub use editing::Edit;
pub use pictures::Picture;
pub use trial::Trial;

const NO_SUCH_ITEM: Error = Error::NotFound("item in your library");

pub struct Item {
    pub record: ItemRecord,
    pub kind: &'static Kind,
    pub editor: &'static Editor,
    pub text: FileText,
    pub draft: Draft,
    pub pictures: Vec<Attachment>,
    /// Or why it cannot be played yet.
    pub rules: std::result::Result<Arc<dyn Ruleset>, Fault>,
}

impl Service {
    pub(crate) async fn library(&self, caller: &Caller) -> Result<Vec<ItemRecord>> {
        match caller.player() {
            Some(player) => Ok(self.store.read().library(player).await?),
            None => Ok(Vec::new()),
        }
    }

    pub(crate) async fn item(&self, caller: &Caller, id: &ItemId) -> Result<Item> {
        let (record, text) = self.item_file(owner(caller)?, id).await?;
        let pictures = self.store.read().item_pictures(id).await?;
        let read = move || {
            let (kind, editor) = editor_of(&record.kind)?;
            let rules = kind
                .load(&text, &Options::new())
                .map_err(|error| Fault::new(&text, error));
            let draft = Draft::read(&text).map_err(unreadable)?;
            Ok(Item {
                record,
                kind,
                editor,
                text,
                draft,
                pictures,
                rules,
            })
        };
        blocking(read).await?
    }

    /// Games that were made from it keep their own copies.
    pub(crate) async fn delete_item(&self, caller: &Caller, id: &ItemId) -> Result<()> {
        let (player, mut tx) = (owner(caller)?, self.store.write().await?);
        if tx.item(player, id).await?.is_none() {
            return Ok(());
        }
        tx.delete_item(player, id).await?;
        self.purger()
            .commit_erasure(tx, &PurgeTargets::default())
            .await
    }

    async fn item_file(&self, player: PlayerId, id: &ItemId) -> Result<(ItemRecord, FileText)> {
        let mut tx = self.store.begin_read().await?;
        let record = tx.item(player, id).await?.ok_or(NO_SUCH_ITEM)?;
        Ok((
            record,
            FileText::decode(tx.item_text(id).await?.as_bytes()).map_err(unreadable)?,
        ))
    }
}

fn owner(caller: &Caller) -> Result<PlayerId> {
    caller.player().ok_or(NO_SUCH_ITEM)
}

fn editor_of(game: &str) -> Result<(&'static Kind, &'static Editor)> {
    let kind = games::find(game).map_err(unreadable)?;
    Ok((
        kind,
        (kind.editor)().ok_or(Error::NotFound("editor for this game"))?,
    ))
}

fn unreadable(error: FileError) -> Error {
    Error::refused(format!(
        "The text cannot be read: {}",
        error.to_string().trim_end_matches('.')
    ))
}
