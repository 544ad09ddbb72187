//! An upload in progress. It goes to a temporary file, since a few photos would fill the memory.

use std::io::BufReader;

use tokio::io::{AsyncReadExt, AsyncSeekExt, AsyncWriteExt};
use tokio::sync::Semaphore;

use super::AttachedFile;
use super::format::DetectedFormat;
use crate::engine::Refusal;
use crate::service::accounts::access::Visitor;
use crate::service::accounts::network::Network;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::limits::{Size, UPLOAD};
use crate::service::storage::{Disk, DiskUse};

/// Files are examined one at a time, since shrinking a photo takes tens of megabytes.
static EXAMINING: Semaphore = Semaphore::const_new(1);
/// Enough of a file's beginning to tell a film by.
const BEGINNING_BYTES: usize = 256;

pub struct Upload {
    sent_as: String,
    network: Option<Network>,
    beginning: Vec<u8>,
    size: usize,
    /// It has no name, so not even a crash leaves it behind.
    file: tokio::fs::File,
    disk: Disk,
}

impl Service {
    /// `sent_as` is the name that the file has on the sender's machine.
    pub(crate) async fn upload(
        &self,
        from: &Visitor,
        network: Network,
        sent_as: &str,
    ) -> Result<Upload> {
        from.participant()?;
        self.begin_upload(Some(network), sent_as).await
    }

    /// Examines a file that came by mail. Call it outside any transaction.
    pub(crate) async fn examine(&self, sent_as: &str, bytes: &[u8]) -> Result<AttachedFile> {
        let mut upload = self.begin_upload(None, sent_as).await?;
        upload.add(bytes).await?;
        upload.examine().await
    }

    pub(crate) async fn begin_upload(
        &self,
        network: Option<Network>,
        sent_as: &str,
    ) -> Result<Upload> {
        let disk = self.disk(&mut self.store.read()).await?;
        let file = tempfile::tempfile_in(&self.folder).map_err(unwritable)?;
        Ok(Upload {
            sent_as: sent_as.to_owned(),
            network,
            beginning: Vec::new(),
            size: 0,
            file: file.into(),
            disk,
        })
    }
}

impl Upload {
    pub async fn add(&mut self, bytes: &[u8]) -> Result<()> {
        self.size += bytes.len();
        (self.beginning).extend(bytes.iter().take(BEGINNING_BYTES - self.beginning.len()));
        if self.size > UPLOAD.0 {
            return Err(AttachedFile::too_large());
        }
        self.disk.confirm_room(DiskUse::Upload, bytes.len())?;
        self.file.write_all(bytes).await.map_err(unwritable)
    }

    pub(in crate::service) fn describe(&self) -> String {
        format!("{} {}", self.sent_as, self.size)
    }

    pub fn is_film(&self) -> bool {
        DetectedFormat::of(&self.beginning) == DetectedFormat::Film
    }

    /// For a board or a counter.
    pub async fn examine_picture(self) -> Result<AttachedFile> {
        let hint = "Send a JPEG, PNG, GIF or WebP. A screenshot of it will do.";
        match DetectedFormat::of(&self.beginning) {
            DetectedFormat::Picture(_) => self.examine().await,
            DetectedFormat::Unshowable(name) => Err(Refusal::new(format!(
                "The picture is in the {name} format, which most browsers cannot show"
            ))
            .hint(hint)
            .into()),
            DetectedFormat::Film | DetectedFormat::Other => Err(Refusal::new(
                "The file is not a picture that a browser can show",
            )
            .hint(hint)
            .into()),
        }
    }

    /// Its name and its bytes, for a file that is to be read whole.
    pub(in crate::service) async fn into_bytes(mut self, most: Size) -> Result<(String, Vec<u8>)> {
        if Size(self.size) > most {
            return Err(Error::TooLarge(format!("The file can be at most {most}.")));
        }
        let mut bytes = Vec::with_capacity(self.size);
        self.file.rewind().await.map_err(unwritable)?;
        self.file
            .read_to_end(&mut bytes)
            .await
            .map_err(unwritable)?;
        Ok((self.sent_as, bytes))
    }

    /// Waits its turn, and keeps off the threads that answer requests.
    pub async fn examine(mut self) -> Result<AttachedFile> {
        self.file.flush().await.map_err(unwritable)?;
        let mut file = BufReader::new(self.file.into_std().await);
        let turn = EXAMINING.acquire().await;
        let examined = tokio::task::spawn_blocking(move || {
            // The work goes on if its caller gives up, so it is the work that holds the turn.
            let _turn = turn;
            AttachedFile::read(&self.sent_as, &mut file)
        });
        // A decoder that panics must not take with it the task that collects everyone's mail.
        let file = examined
            .await
            .map_err(|_| Error::refused("The file is damaged"))??;
        Ok(AttachedFile {
            network: self.network,
            ..file
        })
    }
}

fn unwritable(cause: std::io::Error) -> Error {
    tracing::error!(%cause, "a file could not be written to the data folder");
    DiskUse::Upload.refusal()
}
