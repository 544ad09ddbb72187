//! The erasures whose bytes may still be on the disk, and what they need.

use rusqlite::params;

use super::columns::Json;
use super::{GameId, PlayerId, Result, Tx};
use crate::engine::{Digest, Link};

impl Tx {
    pub fn add_erasure(&mut self, traces: &str) -> Result<()> {
        self.run("INSERT INTO erasures (traces) VALUES (?)", params![traces])
    }

    /// Each one's number, the lowest first, and its traces unless they have been dealt with.
    pub fn erasures(&mut self) -> Result<Vec<(i64, Option<String>)>> {
        self.all("SELECT seq, traces FROM erasures ORDER BY seq", params![])
    }

    pub fn erasures_ever(&mut self) -> Result<i64> {
        let sql = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'erasures'";
        self.one(sql, params![])
    }

    pub fn forget_traces(&mut self, up_to: i64) -> Result<()> {
        let sql = "UPDATE erasures SET traces = NULL WHERE seq <= ?";
        self.run(sql, params![up_to])
    }

    pub fn remove_erasures(&mut self, up_to: i64) -> Result<()> {
        self.run("DELETE FROM erasures WHERE seq <= ?", params![up_to])
    }

    /// It includes the empty name only if the player wrote under it.
    pub fn names_of(&mut self, player: PlayerId) -> Result<Vec<String>> {
        self.all(
            "SELECT name FROM (
                 SELECT name FROM players WHERE id = ?1
                 UNION SELECT name FROM seats WHERE player = ?1
                 UNION SELECT name FROM moderators WHERE player = ?1
             ) WHERE name <> ''
             UNION SELECT author FROM messages WHERE player = ?1",
            params![player],
        )
    }

    /// Those that a player's mail has gone to, and that no other player has.
    pub fn addresses_of(&mut self, player: PlayerId) -> Result<Vec<String>> {
        self.all(
            "SELECT address FROM mailboxes WHERE player = ?1
             UNION SELECT address FROM mail_tokens WHERE player = ?1
             EXCEPT SELECT address FROM mailboxes WHERE player <> ?1",
            params![player],
        )
    }

    /// The only change that a journal's link ever has: a withdrawn text is taken out of the chain.
    pub fn replace_link(&mut self, game: &GameId, seq: u32, link: &Link) -> Result<()> {
        let sql = "UPDATE journal SET link = ? WHERE game = ? AND seq = ?";
        self.run(sql, params![Json(link), game, seq])
    }

    pub fn set_head(&mut self, game: &GameId, head: Digest) -> Result<()> {
        self.run(
            "UPDATE games SET head = ? WHERE id = ?",
            params![head, game],
        )
    }
}
