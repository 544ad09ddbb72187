//! `chancery export`, `import` and `verify`: a game as one file.

use std::path::{Path, PathBuf};

use anyhow::anyhow;

use super::data::{DataFolder, SQLITE_HEADER};
use super::games::GameArgs;
use super::{Exit, complain, read_up_to, say};
use crate::engine::{FileError, list};
use crate::paths::{self, PublicUrl};
use crate::service::admin;
use crate::service::{Export, Verified};

const MAX_EXPORT_BYTES: usize = 128 * 1024 * 1024;

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// A game's export
    #[arg(value_name = "EXPORT.json")]
    path: PathBuf,
}

#[derive(clap::Args)]
pub struct ImportArgs {
    #[command(flatten)]
    file: VerifyArgs,
    #[command(flatten)]
    data: DataFolder,
    /// The address that players use, for the links that are printed
    #[arg(long, env = "CHANCERY_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,
}

pub fn export(GameArgs { id, data }: &GameArgs) -> anyhow::Result<Exit> {
    let export =
        data.with_service(async |service| admin::export_with_secrets(service, id).await)?;
    say(serde_json::to_string(&export)?)?;
    Ok(Exit::Success)
}

#[tokio::main(flavor = "current_thread")]
pub async fn import(args: &ImportArgs) -> anyhow::Result<Exit> {
    let Some(export) = args.file.read() else {
        return Ok(Exit::Unreadable);
    };
    let service = args.data.open().await?;
    let imported = admin::import(&service, export).await;
    service.leave().await;
    let imported = imported.map_err(|error| anyhow!(error.for_operator()))?;

    let site = args.public_url.as_ref().map_or("", PublicUrl::as_str);
    say(format!("Imported {site}{}", paths::game(&imported.game)))?;
    say(format!(
        "moderator: {site}{}",
        paths::sign_in(&imported.moderator)
    ))?;
    for (seat, code) in &imported.invitations {
        say(format!("{seat}: {site}{}", paths::invitation(code)))?;
    }
    Ok(Exit::Success)
}

pub fn verify(file: &VerifyArgs) -> anyhow::Result<Exit> {
    let Some(export) = file.read() else {
        return Ok(Exit::Unreadable);
    };
    let commitment = export.commitment;
    let verified = export.verify().map_err(|found| complain(&file.path, found));
    let Ok(Verified {
        entries,
        dice,
        later_commitments,
        winners,
    }) = verified
    else {
        return Ok(Exit::Failure);
    };
    say(format!("The secret matches the commitment {commitment}."))?;
    for commitment in later_commitments {
        say(format!(
            "After a restore, the new secret matches the commitment {commitment}."
        ))?;
    }
    say(format!("All {entries} entries are chained and legal."))?;
    say(format!("All {dice} dice and draws follow from the seed."))?;
    say(match winners.as_deref() {
        None => "The position holds. The game is still in play.".to_owned(),
        Some([]) => "The result holds. Won by nobody.".to_owned(),
        Some(winners) => format!("The result holds. Won by {}.", list(winners, "and")),
    })?;
    Ok(Exit::Success)
}

impl VerifyArgs {
    /// Says why, if it cannot be read.
    fn read(&self) -> Option<Export> {
        let export = read(&self.path);
        export.map_err(|fault| complain(&self.path, fault)).ok()
    }
}

fn read(path: &Path) -> Result<Export, FileError> {
    let bytes = read_up_to(path, MAX_EXPORT_BYTES)?;
    if bytes.starts_with(SQLITE_HEADER) {
        return Err(FileError::new(
            "it is a database, which `chancery restore` takes",
        ));
    }
    if bytes.len() > MAX_EXPORT_BYTES {
        let most = MAX_EXPORT_BYTES >> 20;
        return Err(FileError::new(format!(
            "the file is larger than {most} MiB"
        )));
    }
    Export::read(&bytes)
}
