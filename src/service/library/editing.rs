//! Changing an item. A change is kept even if the item cannot then be played.

use super::{NO_SUCH_ITEM, editor_of, owner, unreadable};
use crate::engine::board::file::At;
use crate::engine::editor::{Draft, Editor, Record, pictures_in};
use crate::engine::{FileText, MAX_FILE_BYTES};
use crate::service::accounts::caller::{Caller, confirm_not_barred};
use crate::service::admin::PurgeTargets;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::idempotency::seen;
use crate::service::limits::{self, ITEM_PICTURES, Size};
use crate::service::live::blocking;
use crate::service::messages::attachments::AttachedFile;
use crate::service::storage::DiskUse;
use crate::store::{ItemId, ItemRecord, PlayerId, Tx};

/// Each can be made twice without harm. `seen` is what [`seen`] gave for what the host began from.
pub enum Edit {
    Rename(String),
    Text {
        text: String,
        seen: String,
    },
    Form {
        form: String,
        records: Vec<Record>,
        seen: String,
    },
    RowPicture {
        form: String,
        row: usize,
        key: String,
        picture: Option<AttachedFile>,
        seen: String,
    },
    /// With no `id`, a new one.
    Place {
        id: Option<String>,
        name: String,
        at: At,
        values: Vec<String>,
    },
    MovePlace(String, At),
    RemovePlace(String),
    Join([String; 2], bool),
    MoveCorner(usize, At),
    RemoveGrid,
    BoardPicture(Option<AttachedFile>),
    /// Takes another item's board or, with none, a blank sheet.
    ReplaceBoard(Option<ItemId>),
}

impl Service {
    pub(crate) async fn edit_item(&self, caller: &Caller, id: &ItemId, edit: Edit) -> Result<()> {
        let (player, _lock) = (owner(caller)?, self.live.lock(format!("item {id}")).await);
        let (mut record, text) = self.item_file(player, id).await?;
        let (mut other, mut pictures) = (None, Vec::new());
        match &edit {
            Edit::Rename(name) => record.name = limits::TITLE.required_line(name)?,
            Edit::RowPicture { picture, .. } | Edit::BoardPicture(picture) => {
                pictures.extend(picture.clone())
            }
            Edit::ReplaceBoard(Some(lender)) => {
                other = Some(self.item_file(player, lender).await?.1)
            }
            _ => {}
        }
        let editor = editor_of(&record.kind)?.1;
        let text = blocking(move || edited(editor, &text, other, edit)).await??;
        record.updated_at = self.now();
        let mut tx = self.store.write().await?;
        tx.item(player, id).await?.ok_or(NO_SUCH_ITEM)?;
        confirm_not_barred(&mut tx, player).await?;
        self.save_item(tx, player, &record, &text, &pictures).await
    }

    /// Commits it, with the pictures that its text names and no others.
    pub(super) async fn save_item(
        &self,
        mut tx: Tx,
        player: PlayerId,
        record: &ItemRecord,
        text: &FileText,
        new: &[AttachedFile],
    ) -> Result<()> {
        let named = pictures_in(text.as_str());
        tx.put_item(player, record, text.as_str()).await?;
        self.confirm_room(&mut tx, DiskUse::Library).await?;
        let released = tx.release_other_pictures(&record.id, &named).await?;
        for picture in new.iter().filter(|it| named.contains(&it.about().sha256)) {
            self.admit_file(&mut tx, player, picture).await?;
            tx.add_picture(&record.id, picture.about(), picture.bytes())
                .await?;
        }
        tx.share_pictures(player, &named, (Some(&record.id), None))
            .await?;
        if Size(
            tx.item_pictures(&record.id)
                .await?
                .iter()
                .map(|it| it.size)
                .sum(),
        ) > ITEM_PICTURES
        {
            return Err(Error::TooLarge(format!(
                "The pictures of one scenario or pack can come to at most {ITEM_PICTURES}."
            )));
        }
        match released {
            true => {
                self.purger()
                    .commit_erasure(tx, &PurgeTargets::default())
                    .await
            }
            false => Ok(tx.commit().await?),
        }
    }
}

fn edited(
    editor: &Editor,
    before: &FileText,
    other: Option<FileText>,
    edit: Edit,
) -> Result<FileText> {
    let mut draft = Draft::read(before).map_err(unreadable)?;
    let places = || {
        editor
            .places
            .as_ref()
            .ok_or(Error::NotFound("board in this game"))
    };
    let form = |id: &str| editor.form(id).ok_or(Error::NotFound("form"));
    match edit {
        Edit::Rename(_) => {}
        Edit::Text { text, seen: began } => {
            let text = within_limit(&text.replace("\r\n", "\n"))?;
            Draft::read(&text).map_err(unreadable)?;
            return (began == seen(&before.as_str()) || text == *before)
                .then_some(text)
                .ok_or_else(stale);
        }
        Edit::Form {
            form: id,
            records,
            seen: began,
        } => {
            let (form, shown) = (form(&id)?, draft.records(form(&id)?));
            draft.save(form, &records)?;
            if began != seen(&shown) {
                return (draft.records(form) == shown)
                    .then(|| before.clone())
                    .ok_or_else(stale);
            }
            draft.follow_seats(editor, &Draft::read(before).map_err(unreadable)?)?;
        }
        Edit::RowPicture {
            form: id,
            row,
            key,
            picture,
            seen: began,
        } => {
            let (form, shown) = (form(&id)?, draft.records(form(&id)?));
            draft.set_picture(form, row, &key, picture.map(|it| it.about().sha256))?;
            if began != seen(&shown) && draft.records(form) != shown {
                return Err(stale());
            }
        }
        Edit::Place {
            id,
            name,
            at,
            values,
        } => draft.put_place(places()?, id.as_deref(), (&name, at), &values)?,
        Edit::MovePlace(id, to) => draft.move_place(places()?, &id, to)?,
        Edit::RemovePlace(id) => draft.remove_place(places()?, &id)?,
        Edit::Join([one, other], joined) => draft.join(places()?, [&one, &other], joined)?,
        Edit::MoveCorner(corner, to) => draft.move_corner(corner, to)?,
        Edit::RemoveGrid => draft.remove_grid()?,
        Edit::BoardPicture(picture) => draft.set_board_picture(
            picture.and_then(|it| Some((it.about().sha256, it.about().pixels?))),
        )?,
        Edit::ReplaceBoard(_) => {
            let other = other
                .as_ref()
                .map(Draft::read)
                .transpose()
                .map_err(unreadable)?;
            draft.replace_board(places()?, other.as_ref())?;
        }
    }
    let after = within_limit(&draft.to_string())?;
    Draft::read(&after).map_err(unreadable)?;
    Ok(after)
}

fn within_limit(text: &str) -> Result<FileText> {
    let too_large = || {
        Error::TooLarge(format!(
            "A scenario or a pack can be at most {}.",
            Size(MAX_FILE_BYTES)
        ))
    };
    FileText::decode(text.as_bytes()).map_err(|_| too_large())
}

fn stale() -> Error {
    Error::Stale("This was changed in another tab or on another device, so yours is not saved yet. Save again to put it in the place of that.".to_owned())
}
