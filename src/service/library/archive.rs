//! An item as one file: its text alone or, if it has pictures, a zip of the text and those.

use std::io::{Read, Write};

use flate2::bufread::DeflateDecoder;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter};

use super::owner;
use crate::engine::editor::pictures_in;
use crate::engine::{Digest, MAX_FILE_BYTES};
use crate::service::accounts::caller::Caller;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::limits::{ITEM_PICTURES, Size};
use crate::service::live::blocking;
use crate::store::{Error as StoreError, ItemId, Time};

/// Packed or unpacked.
pub const MOST_BYTES: Size = Size(ITEM_PICTURES.0 + 4 * MAX_FILE_BYTES);

/// A picture for each face of each counter, and the files that a desktop adds.
const MOST_ENTRIES: usize = 3000;

type Entry = (String, Vec<u8>);

impl Service {
    /// Its name, with its extension, and its bytes.
    pub(crate) async fn export_item(&self, caller: &Caller, id: &ItemId) -> Result<Entry> {
        let (record, text) = self.item_file(owner(caller)?, id).await?;
        let (text, mut tx) = (
            text.as_str().as_bytes().to_vec(),
            self.store.begin_read().await?,
        );
        let mut entries = Vec::new();
        for about in tx.item_pictures(id).await? {
            let bytes = tx.attachment_bytes(&about.sha256.to_string()).await?;
            entries.extend(
                bytes.map(|it| (format!("{}.{}", about.sha256, about.kind.extension()), it)),
            );
        }
        drop(tx);
        if entries.is_empty() {
            return Ok((format!("{}.toml", record.name), text));
        }
        entries.insert(0, (format!("{}.toml", record.kind), text));
        let packed = blocking(move || pack(&entries, record.updated_at)).await?;
        Ok((
            format!("{}.zip", record.name),
            packed.map_err(|cause| StoreError::from(std::io::Error::other(cause)))?,
        ))
    }
}

/// Pictures are compressed already.
fn pack(entries: &[Entry], changed: Time) -> std::result::Result<Vec<u8>, rawzip::Error> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in entries {
        let (mut entry, config) = archive
            .new_file(name)
            .last_modified(UtcDateTime::from_unix(changed.timestamp().as_second()))
            .start()?;
        let mut writer = config.wrap(&mut entry);
        writer.write_all(bytes)?;
        let (_, descriptor) = writer.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()
}

/// The text, and the pictures that it names. It may have been unpacked and packed again on the way.
pub fn unpack(file: Vec<u8>) -> Result<(Vec<u8>, Vec<Vec<u8>>)> {
    if !file.starts_with(b"PK\x03\x04") {
        return Ok((file, Vec::new()));
    }
    let (texts, others): (Vec<_>, Vec<_>) = entries(&file)?
        .into_iter()
        .partition(|(name, _)| name.ends_with(".toml"));
    let Ok([(_, text)]) = <[Entry; 1]>::try_from(texts) else {
        return Err(Error::refused(
            "The zip must hold one scenario or pack, whose name ends in .toml",
        ));
    };
    let named = pictures_in(&String::from_utf8_lossy(&text));
    Ok((
        text,
        others
            .into_iter()
            .map(|(_, bytes)| bytes)
            .filter(|it| named.contains(&Digest::of(it)))
            .collect(),
    ))
}

/// By their names in lower case, without folders and hidden files.
fn entries(file: &[u8]) -> Result<Vec<Entry>> {
    let damaged = || Error::refused("The zip is damaged or cut short");
    let too_large = || {
        Error::TooLarge(format!(
            "A zip can hold at most {MOST_ENTRIES} files, and {MOST_BYTES}."
        ))
    };
    let archive = ZipArchive::from_slice(file).map_err(|_| damaged())?;
    let (mut entries, mut room) = (Vec::new(), MOST_BYTES.0);
    for (index, header) in archive.entries().enumerate() {
        let header = header.map_err(|_| damaged())?;
        let path = String::from_utf8_lossy(header.file_path().as_ref()).to_lowercase();
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        if index >= MOST_ENTRIES {
            return Err(too_large());
        }
        if name.is_empty() || name.starts_with('.') {
            continue;
        }
        let entry = archive
            .get_entry(header.wayfinder())
            .map_err(|_| damaged())?;
        let contents: Box<dyn Read> = match header.compression_method() {
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
            _ => {
                return Err(Error::refused(
                    "The zip is compressed in an unusual way: pack it with your system's own tool",
                ));
            }
        };
        let mut bytes = Vec::new();
        entry
            .verifying_reader(contents)
            .take(room as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|_| damaged())?;
        room = room.checked_sub(bytes.len()).ok_or_else(too_large)?;
        entries.push((name.to_owned(), bytes));
    }
    Ok(entries)
}
