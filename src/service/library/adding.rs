//! Adding an item to a library: from a file that ships, from another item, or from an upload.

use file_format::{FileFormat, Kind};

use super::{archive, editor_of, owner, unreadable};
use crate::engine::editor::Draft;
use crate::engine::{Digest, FileText};
use crate::games;
use crate::service::accounts::caller::Caller;
use crate::service::accounts::host_key::confirm_host_key;
use crate::service::accounts::rates::LimitedAction;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::idempotency::IdempotencyKey;
use crate::service::keys::{ID_CHARS, random_code};
use crate::service::limits::{self, LIBRARY_ITEMS};
use crate::service::live::blocking;
use crate::service::messages::attachments::{AttachedFile, Upload};
use crate::store::{ItemId, ItemRecord};

pub struct NewItem {
    /// If it is empty, the item is named after its source.
    pub name: String,
    pub source: Source,
    pub host_key: String,
    pub idempotency_key: IdempotencyKey,
}

pub enum Source {
    /// The id of one of an editor's starts.
    Start(String),
    Copy(ItemId),
    /// A scenario, a pack, or an archive with pictures.
    File(Box<Upload>),
}

/// What an item begins as.
struct Contents {
    name: String,
    text: FileText,
    pictures: Vec<AttachedFile>,
}

impl Service {
    pub(crate) async fn add_item(&self, caller: &Caller, new: NewItem) -> Result<ItemId> {
        // So that a double click waits for its first, and finds that one's idempotency record.
        let _lock = self.live.lock(caller.key().hash().to_string()).await;
        let mut tx = self.store.read();
        let (expected, typed) = (
            caller.player_or_pending(&mut tx).await?,
            limits::TITLE.optional_line(&new.name)?,
        );
        let request = ("library", &typed, new.source.describe());
        if let Some(earlier) = new
            .idempotency_key
            .for_request(expected, &request)?
            .outcome(&mut tx)
            .await?
        {
            return Ok(ItemId(earlier));
        }
        self.admit(LimitedAction::AddToLibrary, caller.network())?;
        // Whoever has an item has shown the key already.
        if !matches!(new.source, Source::Copy(_)) {
            confirm_host_key(self.host_key.as_ref(), &new.host_key)?;
        }
        let Contents {
            name,
            text,
            pictures,
        } = self.contents(caller, new.source, &typed).await?;
        let file = text.clone();
        let game =
            blocking(move || Draft::read(&file).and_then(|_| games::named_in(&file))).await?;
        let record = ItemRecord {
            id: ItemId(random_code(ID_CHARS)),
            kind: editor_of(game.map_err(unreadable)?.about.id)?
                .0
                .about
                .id
                .to_owned(),
            name: match typed.is_empty() {
                true => limits::TITLE
                    .required_line(&String::from_iter(name.chars().take(limits::TITLE.chars)))?,
                false => typed.clone(),
            },
            updated_at: self.now(),
        };
        let mut tx = self.store.write().await?;
        let player = caller.enrol(&mut tx, expected, record.updated_at).await?;
        if tx.library(player).await?.len() >= LIBRARY_ITEMS {
            return Err(Error::TooLarge(format!(
                "A library can have at most {LIBRARY_ITEMS} items. Delete one first."
            )));
        }
        let done = new
            .idempotency_key
            .for_request(player, &request)?
            .record(&record.id.0, record.updated_at)?;
        tx.add_idempotency_records(&Vec::from_iter(&done)).await?;
        self.save_item(tx, player, &record, &text, &pictures)
            .await?;
        Ok(record.id)
    }

    async fn contents(&self, caller: &Caller, source: Source, name: &str) -> Result<Contents> {
        let (name, text) = match source {
            Source::Start(id) => start(&id, name)?,
            Source::Copy(id) => {
                let (record, text) = self.item_file(owner(caller)?, &id).await?;
                (format!("Copy of {}", record.name), text)
            }
            Source::File(upload) => return self.uploaded(caller, *upload).await,
        };
        Ok(Contents {
            name,
            text,
            pictures: Vec::new(),
        })
    }

    async fn uploaded(&self, caller: &Caller, upload: Upload) -> Result<Contents> {
        let (sent_as, bytes) = upload.into_bytes(archive::MOST_BYTES).await?;
        let (text, found) = blocking(move || archive::unpack(bytes)).await??;
        if FileFormat::from_bytes(&text).kind() == Kind::Image {
            return Err(Error::refused(
                "That is a picture. Begin a new item, and upload it as that one's board",
            ));
        }
        let mut text = FileText::decode(&text)
            .map_err(unreadable)?
            .as_str()
            .to_owned();
        let mut pictures = Vec::new();
        for bytes in found {
            let mut upload = self.begin_upload(Some(caller.network()), "picture").await?;
            upload.add(&bytes).await?;
            let picture = upload.examine_picture().await?;
            // It is examined like any other, which may change its hash.
            text = text.replace(
                &Digest::of(&bytes).to_string(),
                &picture.about().sha256.to_string(),
            );
            pictures.push(picture);
        }
        Ok(Contents {
            name: sent_as
                .rsplit_once('.')
                .map_or(&*sent_as, |(stem, _)| stem)
                .to_owned(),
            text: FileText::decode(text.as_bytes()).map_err(unreadable)?,
            pictures,
        })
    }
}

impl Source {
    /// For telling a repeat from another request.
    fn describe(&self) -> String {
        match self {
            Self::Start(id) | Self::Copy(ItemId(id)) => id.clone(),
            Self::File(upload) => upload.describe(),
        }
    }
}

fn start(id: &str, name: &str) -> Result<(String, FileText)> {
    let mut starts = games::ALL.iter().flat_map(|kind| {
        (kind.editor)()
            .into_iter()
            .flat_map(move |editor| editor.starts.iter().map(move |it| (kind, editor, it)))
    });
    let (kind, editor, start) = starts
        .find(|(.., it)| it.id == id)
        .ok_or_else(|| Error::refused("Choose what to start from"))?;
    let mut text = kind.standard_scenario(&start.options).map_err(unreadable)?;
    if let Some(places) = editor.places.as_ref().filter(|_| start.blank_board) {
        let mut draft = Draft::read(&text).map_err(unreadable)?;
        draft.replace_board(places, None)?;
        if !name.is_empty() {
            draft.retitle(name);
        }
        text = FileText::decode(draft.to_string().as_bytes()).map_err(unreadable)?;
    }
    Ok((start.label.clone(), text))
}
