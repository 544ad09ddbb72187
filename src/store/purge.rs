//! The erasures whose bytes may still be on the disk, and the queries that purge them.

use sqlx::types::Json;

use super::error::Result;
use super::ids::{GameId, PlayerId};
use super::tx::{Tx, args};
use crate::engine::{Digest, Link};

impl Tx {
    pub async fn add_erasure(&mut self, targets: &str) -> Result<()> {
        self.run("INSERT INTO erasures (traces) VALUES (?)", args![targets])
            .await
    }

    /// Each one's number, the lowest first, and its targets unless they have been dealt with.
    pub async fn erasures(&mut self) -> Result<Vec<(i64, Option<String>)>> {
        self.all("SELECT seq, traces FROM erasures ORDER BY seq", args![])
            .await
    }

    pub async fn erasures_ever(&mut self) -> Result<i64> {
        let sql = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'erasures'";
        self.value(sql, args![]).await
    }

    pub async fn forget_purge_targets(&mut self, up_to: i64) -> Result<()> {
        let sql = "UPDATE erasures SET traces = NULL WHERE seq <= ?";
        self.run(sql, args![up_to]).await
    }

    pub async fn remove_erasures(&mut self, up_to: i64) -> Result<()> {
        self.run("DELETE FROM erasures WHERE seq <= ?", args![up_to])
            .await
    }

    /// It includes the empty name only if the player wrote under it.
    pub async fn names_of(&mut self, player: PlayerId) -> Result<Vec<String>> {
        self.values(
            "SELECT name FROM (
                 SELECT name FROM players WHERE id = ?1
                 UNION SELECT name FROM seats WHERE player = ?1
                 UNION SELECT name FROM moderators WHERE player = ?1
             ) WHERE name <> ''
             UNION SELECT author FROM messages WHERE player = ?1",
            args![player],
        )
        .await
    }

    /// Those that a player's mail has gone to, and that no other player has.
    pub async fn addresses_of(&mut self, player: PlayerId) -> Result<Vec<String>> {
        self.values(
            "SELECT address FROM mailboxes WHERE player = ?1
             UNION SELECT address FROM mail_tokens WHERE player = ?1
             EXCEPT SELECT address FROM mailboxes WHERE player <> ?1",
            args![player],
        )
        .await
    }

    /// The only change that a journal's link ever has: a withdrawn text is taken out of the chain.
    pub async fn replace_link(&mut self, game: &GameId, seq: u32, link: &Link) -> Result<()> {
        let sql = "UPDATE journal SET link = ? WHERE game = ? AND seq = ?";
        self.run(sql, args![Json(link), game, seq]).await
    }

    pub async fn set_head(&mut self, game: &GameId, head: Digest) -> Result<()> {
        self.run("UPDATE games SET head = ? WHERE id = ?", args![head, game])
            .await
    }
}
