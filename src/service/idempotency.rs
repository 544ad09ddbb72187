//! Idempotency: a request that is sent twice is carried out once.

use serde::Serialize;

use super::error::{Error, Result};
use super::limits;
use crate::engine::Digest;
use crate::store::{IdempotencyRecord, PlayerId, Time, Tx};

const OUTDATED: &str = "That was sent from a page that was out of date, so nothing was done. \
    This is how things stand now.";

/// How a request can be known again.
#[derive(Clone, Debug, Default)]
pub enum IdempotencyKey {
    /// It cannot: each sending counts.
    #[default]
    Unmarked,
    /// By a form's hidden key. The same form with other contents, as after the Back button, is a
    /// new request.
    Form(String),
    /// By a program's key. Using it for another request is an error.
    Key(String),
    /// By the key of a form that shows what has since changed. It is good only as a repeat.
    OutdatedForm(String),
}

/// A request that is known by a key.
pub struct KeyedRequest {
    player: PlayerId,
    key: Option<Digest>,
    fingerprint: Digest,
    outdated: bool,
}

impl IdempotencyKey {
    pub(in crate::service) fn for_request(
        &self,
        player: PlayerId,
        request: &impl Serialize,
    ) -> Result<KeyedRequest> {
        let fingerprint = Digest::of_json(request);
        let limit = limits::IDEMPOTENCY_KEY;
        let key = match self {
            Self::Form(key) | Self::OutdatedForm(key) if !key.is_empty() => {
                Some(Digest::of_json(&(limit.line(key)?, fingerprint)))
            }
            Self::Key(key) => Some(Digest::of(limit.required_line(key)?)),
            Self::Form(_) | Self::OutdatedForm(_) | Self::Unmarked => None,
        };
        Ok(KeyedRequest {
            player,
            key,
            fingerprint,
            outdated: matches!(self, Self::OutdatedForm(_)),
        })
    }
}

impl KeyedRequest {
    /// What this request came to, if it has been carried out before.
    pub async fn outcome(&self, tx: &mut Tx) -> Result<Option<String>> {
        let Some(key) = self.key else {
            return Ok(None);
        };
        match tx.idempotency_record(self.player, key).await? {
            Some((fingerprint, _)) if fingerprint != self.fingerprint => Err(Error::refused(
                "That idempotency key was used for a different request",
            )),
            found => Ok(found.map(|(_, outcome)| outcome)),
        }
    }

    /// What to store with the request's changes. An outdated form is refused here, at the last, so
    /// that any more exact refusal comes first.
    pub fn record(&self, outcome: &str, at: Time) -> Result<Option<IdempotencyRecord>> {
        if self.outdated {
            return Err(Error::Stale(OUTDATED.to_owned()));
        }
        Ok(self.key.map(|key| IdempotencyRecord {
            player: self.player,
            key,
            fingerprint: self.fingerprint,
            outcome: outcome.to_owned(),
            at,
        }))
    }
}

/// For a form's `seen` field: stands for what the page showed, so that a stale tab can be told.
pub fn seen(shown: &impl Serialize) -> String {
    format!("{:.16}", Digest::of_json(shown).to_string())
}
