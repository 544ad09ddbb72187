//! The password with which an operator closes the creation of games to strangers.

use hmac::digest::CtOutput;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use crate::service::error::{Error, Result};

const MISSING: &str = "Creating a game here needs the host key. Ask whoever runs this server.";
const WRONG: &str = "That is not this server’s host key. Ask whoever runs it.";

/// A hash, which is compared in constant time.
#[derive(Clone, PartialEq)]
pub struct HostKey(CtOutput<Sha256>);

impl HostKey {
    /// `None` if the text is blank.
    pub fn of(text: &str) -> Option<Self> {
        let text: String = text.trim().nfc().collect();
        (!text.is_empty()).then(|| Self(CtOutput::new(Sha256::digest(text))))
    }
}

/// `key` is `None` on a server that is open to all.
pub fn confirm_host_key(key: Option<&HostKey>, typed: &str) -> Result<()> {
    match (key, HostKey::of(typed)) {
        (Some(_), None) => Err(Error::Closed(MISSING)),
        (Some(key), Some(typed)) if *key != typed => Err(Error::Closed(WRONG)),
        _ => Ok(()),
    }
}
