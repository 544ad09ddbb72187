//! Keys, codes, and the server's signature.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::engine::{Digest, Secret};
use crate::store::{Result, Store};

/// Lower case only, since mail servers and people do not keep case. Five bits a character.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
/// 160 bits.
const KEY_CHARS: usize = 32;

/// The id of a game, a message or a notice: 80 bits.
pub(super) const ID_CHARS: usize = 16;

/// What a player signs in with. Only its hash is stored, and it has no `Debug`.
#[derive(Clone, PartialEq, Eq)]
pub struct Key(String);

impl Key {
    pub fn random() -> Self {
        Self(random_code(KEY_CHARS))
    }

    /// `None` for text that could not be a key.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        is_code(&text, KEY_CHARS).then_some(Self(text))
    }

    pub fn expose(&self) -> &str {
        &self.0
    }

    pub(super) fn hash(&self) -> Digest {
        Digest::of(&self.0)
    }
}

/// The server's share of a game's seed: 260 bits.
pub(super) fn new_secret() -> Secret {
    Secret(random_code(52))
}

/// Characters from the system's source of randomness.
pub fn random_code(chars: usize) -> String {
    let mut bytes = vec![0; chars];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    spell(&bytes)
}

/// Whether [`random_code`] could have made it.
pub(super) fn is_code(text: &str, chars: usize) -> bool {
    text.len() == chars && text.bytes().all(|byte| ALPHABET.contains(&byte))
}

fn spell(bytes: &[u8]) -> String {
    bytes
        .iter()
        .map(|&byte| char::from(ALPHABET[usize::from(byte % 32)]))
        .collect()
}

/// The server's own secret. It makes codes that can be shown again without being stored.
#[derive(Clone)]
pub(super) struct Signet(Hmac<Sha256>);

impl Signet {
    /// The signet of this database, made on first use.
    pub async fn of(store: &Store) -> Result<Self> {
        let mut tx = store.write().await?;
        let secret = match tx.setting("signet")? {
            Some(secret) => secret,
            None => {
                let secret = random_code(2 * KEY_CHARS);
                tx.put_setting("signet", &secret)?;
                secret
            }
        };
        tx.commit().await?;
        Ok(Self(
            Hmac::new_from_slice(secret.as_bytes()).expect("HMAC takes a key of any length"),
        ))
    }

    /// The same key for the same purpose and subject, and one that nobody else can make.
    pub fn sign(&self, purpose: &str, subject: &str) -> Key {
        let mac = self
            .0
            .clone()
            .chain_update(purpose)
            .chain_update("\n")
            .chain_update(subject);
        Key(spell(&mac.finalize().into_bytes()))
    }
}
