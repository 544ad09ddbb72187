//! Keys, codes, and the server's HMAC key.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::engine::{Chance, Digest, Secret};
use crate::store::{Result, Store};

/// Lower case only, since mail servers and people do not keep case. Five bits a character.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
/// 160 bits.
const KEY_CHARS: usize = 32;

/// The id of a game, a message or a notice: 80 bits.
pub const ID_CHARS: usize = 16;

/// What a player signs in with. Only its hash is stored, and it has no `Debug`.
#[derive(Clone, PartialEq, Eq)]
pub struct Key(String);

impl Key {
    pub(crate) fn random() -> Self {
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

    pub(in crate::service) fn hash(&self) -> Digest {
        Digest::of(&self.0)
    }
}

/// The server's share of a game's seed: 260 bits.
pub fn new_secret() -> Secret {
    Secret(random_code(52))
}

/// Characters from the system's source of randomness.
pub fn random_code(chars: usize) -> String {
    let mut bytes = vec![0; chars];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    spell(&bytes)
}

/// The same from a generator that the system has seeded, for code that does no I/O.
pub fn draw_code(random: &mut Chance, chars: usize) -> String {
    spell(&Vec::from_iter((0..chars).map(|_| random.below(32) as u8)))
}

/// Whether [`random_code`] could have made it.
pub fn is_code(text: &str, chars: usize) -> bool {
    text.len() == chars && text.bytes().all(|byte| ALPHABET.contains(&byte))
}

fn spell(bytes: &[u8]) -> String {
    bytes
        .iter()
        .map(|&byte| char::from(ALPHABET[usize::from(byte % 32)]))
        .collect()
}

/// The server's HMAC key. It makes codes that can be shown again without being stored.
#[derive(Clone)]
pub struct HmacKey(Hmac<Sha256>);

impl HmacKey {
    /// The key of this database, made on first use.
    pub async fn of(store: &Store) -> Result<Self> {
        let mut tx = store.write().await?;
        let secret = match tx.setting("signet").await? {
            Some(secret) => secret,
            None => {
                let secret = random_code(2 * KEY_CHARS);
                tx.put_setting("signet", &secret).await?;
                secret
            }
        };
        tx.commit().await?;
        Ok(Self::new(&secret))
    }

    pub fn new(secret: &str) -> Self {
        Self(Hmac::new_from_slice(secret.as_bytes()).expect("HMAC takes a key of any length"))
    }

    /// An invitation is stored as its nonce.
    pub fn invitation_code(&self, nonce: &str) -> Key {
        self.sign("invitation", nonce)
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

/// Random, so that a game that is deleted and imported again never passes for its cached self.
pub fn first_revision() -> i64 {
    (getrandom::u64().expect("the system has a source of randomness") >> 8) as i64
}
