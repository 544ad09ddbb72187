//! Taking a person out of every table.

use sqlx::types::Json;

use super::error::Result;
use super::ids::{GameId, PlayerId};
use super::time::Time;
use super::tx::{Tx, args};
use crate::engine::Prose;

impl Tx {
    pub async fn add_mention(
        &mut self,
        game: &GameId,
        player: PlayerId,
        (named, unnamed): (&Prose, &Prose),
    ) -> Result<()> {
        self.run(
            "INSERT INTO mentions (player, game, named, unnamed) VALUES (?, ?, ?, ?)",
            args![player, game, Json(named), Json(unnamed)],
        )
        .await
    }

    /// The games that show anything of a player, those that they have left included.
    pub async fn games_showing(&mut self, player: PlayerId) -> Result<Vec<GameId>> {
        self.values(
            "SELECT game FROM seats WHERE player = ?1
             UNION SELECT game FROM moderators WHERE player = ?1
             UNION SELECT game FROM mentions WHERE player = ?1
             UNION SELECT game FROM messages WHERE player = ?1",
            args![player],
        )
        .await
    }

    /// Puts `name` in the place of theirs, and `body` in the place of all that they wrote.
    pub async fn erase_player(
        &mut self,
        player: PlayerId,
        (name, body): (&str, &str),
        now: Time,
    ) -> Result<()> {
        self.erase_mentions(player).await?;
        self.run(
            "DELETE FROM events WHERE post IN (SELECT id FROM messages WHERE player = ?)",
            args![player],
        )
        .await?;
        self.drop_seat_requests_of(player).await?;
        self.run(
            "UPDATE games SET revision = revision + 1
             WHERE id IN (SELECT game FROM seats WHERE player = ?1 OR former_player = ?1)",
            args![player],
        )
        .await?;
        self.run(
            "INSERT OR IGNORE INTO removed_files
             SELECT id FROM messages WHERE player = ? AND attachment IS NOT NULL",
            args![player],
        )
        .await?;
        self.run(
            "UPDATE messages SET player = NULL, author = ?, body = iif(hidden, '', ?), attachment = NULL
             WHERE player = ?",
            args![name, body, player],
        ).await?;
        // A seat that is still theirs must not look empty, nor a used invitation unused.
        let nobody = self.add_player(now).await?;
        self.run(
            "UPDATE seats SET player = ?, name = ?, hidden_name = '', seen_at = NULL, away_until = NULL
             WHERE player = ?",
            args![nobody, name, player],
        ).await?;
        self.run(
            "UPDATE invitations SET used_by = ? WHERE used_by = ?",
            args![nobody, player],
        )
        .await?;
        for sql in [
            "UPDATE seats SET former_player = NULL WHERE former_player = ?",
            "DELETE FROM moderators WHERE player = ?",
            "DELETE FROM players WHERE id = ?",
        ] {
            self.run(sql, args![player]).await?;
        }
        Ok(())
    }

    async fn erase_mentions(&mut self, player: PlayerId) -> Result<()> {
        let mentions: Vec<(GameId, Json<Prose>, Json<Prose>)> = self
            .all(
                "SELECT game, named, unnamed FROM mentions WHERE player = ?",
                args![player],
            )
            .await?;
        for (game, named, unnamed) in mentions {
            self.run(
                "UPDATE events SET prose = ? WHERE game = ? AND prose = ?",
                args![unnamed, game, named],
            )
            .await?;
            self.run(
                "UPDATE notices SET summary = ? WHERE game = ? AND summary = ?",
                args![unnamed.0.to_string(), game, named.0.to_string()],
            )
            .await?;
        }
        Ok(())
    }

    /// Forgets the invitations and confirmations that went to an address which no player has now.
    pub async fn erase_address(&mut self, address: &str) -> Result<()> {
        let in_use = "SELECT EXISTS (SELECT 1 FROM mailboxes WHERE address = ?)";
        if self.value(in_use, args![address]).await? {
            return Ok(());
        }
        for sql in [
            "DELETE FROM mail_tokens WHERE address = ?",
            "DELETE FROM unanswered_addresses WHERE address = ?",
            "DELETE FROM outbox WHERE channel = 'mail' AND instr(lower(contents), lower(json_quote(?)))",
        ] {
            self.run(sql, args![address]).await?;
        }
        Ok(())
    }
}
