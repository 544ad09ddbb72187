//! VASSAL's logs and saved games. Each is a zip archive, which is never unpacked here.

use rawzip::ZipArchive;

use crate::service::FileKind;

/// The entry by which VASSAL itself tells these from its modules.
const ENTRY: &[u8] = b"savedGame";

/// Only the name tells a saved game from a log.
pub fn kind(name: &str, bytes: &[u8]) -> Option<FileKind> {
    let is_save = name.to_ascii_lowercase().ends_with(".vsav");
    holds_game(bytes).then_some(if is_save {
        FileKind::Vsav
    } else {
        FileKind::Vlog
    })
}

fn holds_game(bytes: &[u8]) -> bool {
    // A zip is read from its end, so anything at all could stand before it.
    let (true, Ok(archive)) = (bytes.starts_with(b"PK"), ZipArchive::from_slice(bytes)) else {
        return false;
    };
    let mut entries = archive.entries().map_while(Result::ok);
    entries.any(|entry| entry.file_path().as_ref() == ENTRY)
}
