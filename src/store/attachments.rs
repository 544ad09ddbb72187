//! The files that messages carry.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use utoipa::ToSchema;

use super::error::Result;
use super::ids::{GameId, PlayerId};

use super::tx::{Tx, args};
use crate::engine::{Digest, Seat};

/// All that is known of a file, without its bytes.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Attachment {
    /// Safe in a header and on a disk. Its extension is that of its kind.
    pub name: String,
    pub kind: FileKind,
    /// In bytes.
    pub size: usize,
    pub sha256: Digest,
    /// A picture's width and height, the right way up.
    pub pixels: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum FileKind {
    Png,
    #[strum(serialize = "jpg")]
    Jpeg,
    Gif,
    Webp,
    /// A VASSAL log.
    Vlog,
    /// A VASSAL saved game.
    Vsav,
}

impl FileKind {
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Jpeg => "image/jpeg",
            Self::Gif => "image/gif",
            Self::Webp => "image/webp",
            Self::Vlog | Self::Vsav => "application/zip",
        }
    }

    pub fn extension(self) -> &'static str {
        self.into()
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Png | Self::Jpeg | Self::Gif | Self::Webp => "picture",
            Self::Vlog => "VASSAL log",
            Self::Vsav => "VASSAL saved game",
        }
    }
}

impl Tx {
    pub async fn add_attachment(&mut self, message: &str, bytes: &[u8]) -> Result<()> {
        self.run(
            "INSERT INTO attachments (message, bytes) VALUES (?, ?)",
            args![message, bytes],
        )
        .await
    }

    pub async fn attachment_bytes(&mut self, message: &str) -> Result<Option<Vec<u8>>> {
        self.optional_value(
            "SELECT bytes FROM attachments WHERE message = ?",
            args![message],
        )
        .await
    }

    /// Some of the files that no message has any more, by that message's id and with their sizes.
    pub async fn removed_files(&mut self) -> Result<Vec<(String, u32)>> {
        self.all(
            "SELECT message, coalesce(length(bytes), 0)
             FROM removed_files LEFT JOIN attachments USING (message) LIMIT 32",
            args![],
        )
        .await
    }

    pub async fn delete_removed_file(&mut self, message: &str) -> Result<()> {
        // A picture can be uploaded again after it was listed.
        self.run("DELETE FROM attachments WHERE message IN (SELECT message FROM removed_files WHERE message = ?)", args![message])
            .await?;
        self.run(
            "DELETE FROM removed_files WHERE message = ?",
            args![message],
        )
        .await
    }

    /// The size of all the server's files, each of which counts as at least `least`.
    pub async fn size_of_files(&mut self, least: u32) -> Result<u64> {
        let sql = "SELECT coalesce(sum(max(length(bytes), ?)), 0) FROM attachments";
        self.value(sql, args![least]).await.map(i64::unsigned_abs)
    }

    /// The same, for those that one player sent or has in their library.
    pub async fn size_of_files_by(&mut self, player: PlayerId, least: u32) -> Result<u64> {
        let sql = "SELECT coalesce(sum(max(length(bytes), ?1)), 0) FROM attachments WHERE message IN (
                       SELECT id FROM messages WHERE player = ?2 AND attachment IS NOT NULL
                       UNION SELECT picture FROM library JOIN held_pictures ON item = id WHERE player = ?2
                   )";
        self.value(sql, args![least, player])
            .await
            .map(i64::unsigned_abs)
    }

    /// The size that the database's file will have once its log is folded into it.
    pub async fn database_size(&mut self) -> Result<u64> {
        let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        self.value(sql, args![]).await.map(i64::unsigned_abs)
    }

    /// The size of all the files in one seat's letters or, with no seat, in the public thread.
    pub async fn attached_size(&mut self, game: &GameId, letters_of: Option<Seat>) -> Result<u32> {
        self.value(
            "SELECT coalesce(sum(attachment ->> 'size'), 0) FROM messages
             WHERE game = ?1 AND attachment IS NOT NULL
               AND iif(?2 IS NULL, audience = 0, audience <> 0 AND seat = ?2)",
            args![game, letters_of],
        )
        .await
    }
}
