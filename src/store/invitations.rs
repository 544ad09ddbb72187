//! Single-use invitations to a seat.

use sqlx::FromRow;

use super::error::Result;
use super::ids::{GameId, PlayerId};
use super::tx::{Tx, args};
use crate::engine::{Digest, Seat};

/// A row of `invitations`.
#[derive(Clone, FromRow)]
pub struct InvitationRecord {
    pub hash: Digest,
    pub game: GameId,
    pub nonce: String,
    pub seat: Option<Seat>,
    pub used_by: Option<PlayerId>,
    /// The player for whom a rematch keeps the seat.
    pub guest: Option<PlayerId>,
}

impl Tx {
    pub async fn invitation(&mut self, hash: Digest) -> Result<Option<InvitationRecord>> {
        self.optional("SELECT * FROM invitations WHERE hash = ?", args![hash])
            .await
    }

    /// A game's unused invitations, oldest first.
    pub async fn open_invitations(&mut self, game: &GameId) -> Result<Vec<InvitationRecord>> {
        self.all(
            "SELECT * FROM invitations WHERE game = ? AND used_by IS NULL ORDER BY rowid",
            args![game],
        )
        .await
    }

    /// The unused ones that are kept for a player, in games that still wait.
    pub async fn invitations_for(&mut self, guest: PlayerId) -> Result<Vec<InvitationRecord>> {
        self.all(
            "SELECT invitations.* FROM invitations CROSS JOIN games ON id = game
             WHERE guest = ? AND used_by IS NULL AND status = 'seating'",
            args![guest],
        )
        .await
    }

    pub async fn put_invitation(&mut self, invitation: &InvitationRecord) -> Result<()> {
        self.run(
            "INSERT INTO invitations (hash, game, nonce, seat, used_by, guest) VALUES (?, ?, ?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET seat = excluded.seat, used_by = excluded.used_by",
            args![
                invitation.hash,
                invitation.game,
                invitation.nonce,
                invitation.seat,
                invitation.used_by, invitation.guest
            ],
        )
        .await
    }

    pub async fn revoke_invitation(&mut self, hash: Digest) -> Result<()> {
        self.run("DELETE FROM invitations WHERE hash = ?", args![hash])
            .await
    }
}
