//! The file that a post or a letter can carry: a picture, or a VASSAL log. Calls the store.
//!
//! A file is known by its contents, and never by the name or the type that came with it. It has the
//! audience of its message.

mod canvas;
mod fit;
mod format;
mod jpeg;
mod name;
mod picture;
mod quota;
mod shrink;
mod upload;
mod vassal;

use std::io::{Cursor, Read, SeekFrom};
use std::sync::Arc;

use crate::engine::Digest;
use crate::service::accounts::access::Visitor;
use crate::service::accounts::network::Network;
use crate::service::error::{Error, Result};
use crate::service::handles::Messages;
use crate::service::limits::{ATTACHMENT, Size, UPLOAD};
use crate::store::{Attachment, Error as StoreError};
use fit::too_large_to_keep;
use format::DetectedFormat;
use picture::{ImageSource, Picture};

pub(in crate::service) use quota::LEAST_BYTES;
pub use upload::Upload;

/// So much of a file is held in memory: the most that is kept, and room for a camera's metadata.
const HEAD_BYTES: usize = ATTACHMENT.0 + (1 << 20);

/// A file that has been examined, and is fit to go with a message.
#[derive(Clone, Debug)]
pub struct AttachedFile {
    about: Attachment,
    bytes: Arc<[u8]>,
    /// Where it came from, unless that was by mail.
    network: Option<Network>,
}

impl AttachedFile {
    /// `sent_as` is the name that the file had on the sender's machine. It can take seconds, so a
    /// server calls [`Service::examine`].
    pub fn examine(sent_as: &str, bytes: Vec<u8>) -> Result<Self> {
        Self::read(sent_as, &mut Cursor::new(bytes))
    }

    fn read(sent_as: &str, file: &mut dyn ImageSource) -> Result<Self> {
        let size = match file.seek(SeekFrom::End(0)).map_err(StoreError::from)? {
            0 => return Err(Error::refused("The file is empty")),
            size if size > UPLOAD.0 as u64 => return Err(Self::too_large()),
            size => size as usize,
        };
        let mut head = Vec::with_capacity(size.min(HEAD_BYTES));
        let read = file.rewind();
        let read = read.and_then(|()| file.take(HEAD_BYTES as u64).read_to_end(&mut head));
        read.map_err(StoreError::from)?;
        let (kind, pixels, bytes) = match DetectedFormat::of(&head) {
            DetectedFormat::Picture(kind) => {
                let picture = Picture::fit(kind, head, size <= HEAD_BYTES, file)?;
                (picture.kind, Some(picture.pixels), picture.bytes)
            }
            DetectedFormat::Other if size > ATTACHMENT.0 => return Err(too_large_to_keep()),
            DetectedFormat::Other if let Some(kind) = vassal::kind(sent_as, &head) => {
                (kind, None, head)
            }
            other => return Err(other.refusal()),
        };
        let about = Attachment {
            name: name::safe(sent_as, kind),
            kind,
            size: bytes.len(),
            sha256: Digest::of(&bytes),
            pixels,
        };
        Ok(Self {
            about,
            bytes: bytes.into(),
            network: None,
        })
    }

    pub(crate) fn too_large() -> Error {
        Error::TooLarge(format!(
            "The file is too large: a photo can be at most {UPLOAD}, and any other file at most \
             {ATTACHMENT}."
        ))
    }

    pub fn about(&self) -> &Attachment {
        &self.about
    }

    pub(in crate::service) fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl Attachment {
    /// Such as "VASSAL log, 48 KiB".
    pub fn description(&self) -> String {
        format!("{}, {}", self.kind.noun(), Size(self.size))
    }
}

impl Messages<'_> {
    /// The file of a message that the visitor may read. Any other is not found.
    pub(crate) async fn attachment(&self, visitor: &Visitor, message: &str) -> Result<Attachment> {
        let mut tx = self.store.read();
        let found = tx.message(visitor.reader(), message).await?;
        found.and_then(|message| message.attachment).ok_or(ABSENT)
    }

    pub async fn attachment_bytes(&self, visitor: &Visitor, message: &str) -> Result<Vec<u8>> {
        // The bytes of an erased file may not be deleted yet.
        self.attachment(visitor, message).await?;
        self.store
            .read()
            .attachment_bytes(message)
            .await?
            .ok_or(ABSENT)
    }
}

const ABSENT: Error = Error::NotFound("file");
