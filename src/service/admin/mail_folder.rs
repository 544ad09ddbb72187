//! The folder in which a server with no SMTP leaves its mail, and erasing from it.

use std::io::ErrorKind;
use std::path::Path;
use std::{fs, io};

use mail_parser::MessageParser;

use super::purge_targets::PurgeTargets;

/// Its name within the data folder.
pub const MAIL_FOLDER: &str = "outbox";

/// Deletes each mail that shows one of the targets.
pub fn sweep_mail(data: &Path, targets: &[PurgeTargets]) -> io::Result<()> {
    let Some(entries) = unless_gone(fs::read_dir(data.join(MAIL_FOLDER)))? else {
        return Ok(());
    };
    for entry in entries {
        let file = entry?.path();
        // A crash can leave one that is half written.
        let is_mail = (file.extension()).is_some_and(|end| end == "eml" || end == "part");
        if is_mail
            && let Some(raw) = unless_gone(fs::read(&file))?
            && shows(&raw, targets)
        {
            unless_gone(fs::remove_file(&file))?;
        }
    }
    Ok(())
}

fn shows(raw: &[u8], targets: &[PurgeTargets]) -> bool {
    let Some(mail) = MessageParser::default().parse(raw) else {
        return false;
    };
    let to = mail.to().and_then(|to| to.first());
    let address = to.and_then(|to| to.address()).unwrap_or_default();
    // A mail about a game has the game's id in its thread's.
    let parts = [
        mail.header_raw("References"),
        to.and_then(|to| to.name()),
        mail.subject(),
    ];
    let body = mail.body_text(0).unwrap_or_default();
    let parts = parts.into_iter().flatten().chain([&*body]);
    let text = Vec::from_iter(parts.flat_map(str::split_whitespace)).join(" ");
    targets.iter().any(|it| it.are_in(address, &text))
}

/// Another process may be sweeping too.
fn unless_gone<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}
