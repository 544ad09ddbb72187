//! Who may see a picture of a board or a counter. It may be someone's copyright.

use super::owner;
use crate::engine::Digest;
use crate::service::accounts::access::Visitor;
use crate::service::accounts::caller::Caller;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::store::{Attachment, ItemId};

const ABSENT: Error = Error::NotFound("picture");

/// A picture that its reader has been found to have a right to.
pub struct Picture(Attachment);

impl Picture {
    pub fn about(&self) -> &Attachment {
        &self.0
    }
}

impl Service {
    /// For the game's players and moderators.
    pub(crate) async fn game_picture(&self, visitor: &Visitor, hash: Digest) -> Result<Picture> {
        let mut tx = self.store.read();
        let may_see =
            visitor.takes_part() && tx.game_pictures(visitor.game()).await?.contains(&hash);
        tx.picture(hash)
            .await?
            .filter(|_| may_see)
            .map(Picture)
            .ok_or(ABSENT)
    }

    pub(crate) async fn item_picture(
        &self,
        caller: &Caller,
        id: &ItemId,
        hash: Digest,
    ) -> Result<Picture> {
        let mut tx = self.store.read();
        tx.item(owner(caller)?, id).await?.ok_or(ABSENT)?;
        tx.item_pictures(id)
            .await?
            .into_iter()
            .find(|it| it.sha256 == hash)
            .map(Picture)
            .ok_or(ABSENT)
    }

    pub(crate) async fn picture_bytes(&self, picture: &Picture) -> Result<Vec<u8>> {
        self.store
            .read()
            .attachment_bytes(&picture.0.sha256.to_string())
            .await?
            .ok_or(ABSENT)
    }
}
