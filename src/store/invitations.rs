//! Single-use invitations to a seat.

use super::{GameId, PlayerId, Result, Tx};
use crate::engine::{Digest, Seat};

/// A row of `invitations`.
#[derive(Clone, sqlx::FromRow)]
pub struct InvitationRecord {
    pub hash: Digest,
    pub game: GameId,
    pub nonce: String,
    pub seat: Option<Seat>,
    pub used_by: Option<PlayerId>,
}

impl Tx {
    pub async fn invitation(&mut self, hash: Digest) -> Result<Option<InvitationRecord>> {
        sqlx::query_as("SELECT * FROM invitations WHERE hash = ?")
            .bind(hash)
            .fetch_optional(&mut *self.0)
            .await
    }

    /// A game's unused invitations, oldest first.
    pub async fn open_invitations(&mut self, game: &GameId) -> Result<Vec<InvitationRecord>> {
        sqlx::query_as(
            "SELECT * FROM invitations WHERE game = ? AND used_by IS NULL ORDER BY rowid",
        )
        .bind(game)
        .fetch_all(&mut *self.0)
        .await
    }

    pub async fn put_invitation(&mut self, invitation: &InvitationRecord) -> Result<()> {
        sqlx::query(
            "INSERT INTO invitations (hash, game, nonce, seat, used_by) VALUES (?, ?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET seat = excluded.seat, used_by = excluded.used_by",
        )
        .bind(invitation.hash)
        .bind(&invitation.game)
        .bind(&invitation.nonce)
        .bind(invitation.seat)
        .bind(invitation.used_by)
        .execute(&mut *self.0)
        .await
        .map(drop)
    }

    pub async fn revoke_invitation(&mut self, hash: Digest) -> Result<()> {
        sqlx::query("DELETE FROM invitations WHERE hash = ?")
            .bind(hash)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }
}
