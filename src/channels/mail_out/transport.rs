//! Where mail goes: to an SMTP server, or into a folder.

use std::fmt;
use std::path::{Path, PathBuf};

use tokio::io::AsyncWriteExt;

use super::Smtp;
use super::encoded::EncodedMail;
use super::error::SendError;
use crate::service::Delivery;

pub enum Transport {
    Smtp(Smtp),
    /// Each mail becomes an `.eml` file.
    Folder(PathBuf),
}

impl Transport {
    /// Finds out whether mail could go, without sending any.
    pub async fn check(&self) -> Result<(), SendError> {
        match self {
            Self::Smtp(smtp) => smtp.check().await,
            Self::Folder(folder) => tokio::fs::create_dir_all(folder).await.map_err(unwritable),
        }
    }

    pub(super) async fn send(&self, mail: &EncodedMail) -> Result<(), SendError> {
        match self {
            Self::Smtp(smtp) => smtp.send(mail).await,
            Self::Folder(folder) => file(folder, mail).await.map_err(unwritable),
        }
    }
}

/// The files sort by time, and none is ever seen half written.
async fn file(folder: &Path, mail: &EncodedMail) -> std::io::Result<()> {
    let time = jiff::Timestamp::now().strftime("%Y%m%dT%H%M%S%.6f");
    let name = format!("{time}-{:.8}", mail.id.to_string());
    tokio::fs::create_dir_all(folder).await?;
    let partial = folder.join(format!(".{name}.part"));
    let mut file = tokio::fs::File::create(&partial).await?;
    file.write_all(mail.text.as_bytes()).await?;
    file.flush().await?;
    file.sync_all().await?;
    tokio::fs::rename(partial, folder.join(name + ".eml")).await
}

fn unwritable(error: std::io::Error) -> SendError {
    SendError::Unavailable {
        what: "cannot be written to",
        detail: error.to_string(),
    }
}

impl fmt::Display for Transport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Smtp(smtp) => write!(f, "the mail server at {}", smtp.url),
            Self::Folder(folder) => write!(f, "the folder {}", folder.display()),
        }
    }
}

/// In words that a moderator may read: no address, and nothing of what the mail was.
impl From<&SendError> for Delivery {
    fn from(failure: &SendError) -> Self {
        let delayed = |cause| Self::Delayed { cause, wait: None };
        match *failure {
            SendError::Unavailable { what, .. } => delayed(format!("The mail server {what}.")),
            SendError::Rejected { code, .. } => delayed(format!(
                "The mail server refuses mail from this site (SMTP {code}). The player is not at fault, and the log tells the site’s operator why."
            )),
            SendError::Refused { code, for_good, .. } if for_good => Self::Refused {
                cause: format!("The mail server refuses mail to this player (SMTP {code})."),
            },
            SendError::Refused { code, .. } => delayed(format!(
                "The mail server puts off mail to this player (SMTP {code})."
            )),
        }
    }
}
