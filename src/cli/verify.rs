//! `chancery verify`: plays a finished game again from its export.

use std::path::{Path, PathBuf};

use super::{Exit, complain, read_up_to, say};
use crate::engine::{Fault, list};
use crate::office::Export;

const MAX_EXPORT_BYTES: usize = 128 * 1024 * 1024;

#[derive(clap::Args)]
pub struct Args {
    /// A finished game's export
    #[arg(value_name = "EXPORT.json")]
    file: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let export = match read(&args.file) {
        Ok(export) => export,
        Err(fault) => {
            complain(&args.file, fault);
            return Ok(Exit::Unreadable);
        }
    };
    let commitment = export.commitment;
    match export.verify() {
        Ok(found) => {
            let winners = if found.winners.is_empty() {
                "nobody".to_owned()
            } else {
                list(&found.winners, "and")
            };
            say(format!("The secret matches the commitment {commitment}."))?;
            say(format!(
                "All {} entries are chained and legal.",
                found.entries
            ))?;
            say(format!(
                "All {} dice and draws follow from the seed.",
                found.dice
            ))?;
            say(format!("The result holds. Won by {winners}."))?;
            Ok(Exit::Success)
        }
        Err(discrepancy) => {
            complain(&args.file, discrepancy);
            Ok(Exit::Failure)
        }
    }
}

fn read(path: &Path) -> Result<Export, Fault> {
    let bytes = read_up_to(path, MAX_EXPORT_BYTES)?;
    if bytes.len() > MAX_EXPORT_BYTES {
        return Err(Fault::new(format!(
            "the file is larger than {} MiB",
            MAX_EXPORT_BYTES >> 20
        )));
    }
    // A shell on Windows saves a download as UTF-16.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    serde_json::from_str(&text).map_err(|error| Fault::new(format!("not a game's export: {error}")))
}
