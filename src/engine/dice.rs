//! Dice that can be checked. `docs/dice.md` specifies every byte of this file's output.

use std::collections::VecDeque;
use std::fmt;

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};
use utoipa::ToSchema;

/// A SHA-256 hash, written as hexadecimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[schema(value_type = String)]
pub struct Digest(#[serde(with = "hex")] pub [u8; 32]);

impl Digest {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// The hash of a value's compact JSON.
    pub fn of_json(value: &impl Serialize) -> Self {
        Self::of(serde_json::to_vec(value).expect("plain data is valid JSON"))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

/// The server's share of a game's seed.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Secret(pub String);

/// So that it cannot reach a log.
impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Secret")
    }
}

impl Secret {
    /// What is published before play.
    pub fn commitment(&self) -> Digest {
        Digest::of(&self.0)
    }

    /// Mixes in each seat's words, in the order of the seats.
    pub fn seed<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Seed {
        let lines: Vec<&str> = [self.0.as_str()]
            .into_iter()
            .chain(words.into_iter().map(|words| -> &str { words }))
            .collect();
        Seed(Digest::of(lines.join("\n")))
    }
}

/// What all of a game's dice follow from.
#[derive(Clone, Copy)]
pub struct Seed(Digest);

impl Seed {
    /// The seed that follows this one, once a restore has brought a new secret.
    pub fn renewed(self, secret: &Secret) -> Self {
        secret.seed([self.0.to_string().as_str()])
    }

    /// The stream of one place in the game.
    pub fn stream(&self, place: &str) -> Chance {
        let key = Digest::of(format!("{}\n{place}", self.0));
        Chance(ChaCha20Rng::from_seed(key.0))
    }
}

/// A stream of fair choices.
pub struct Chance(ChaCha20Rng);

impl Chance {
    /// A number below `bound`, or 0 if there is none.
    pub fn below(&mut self, bound: u32) -> u32 {
        let bound = u64::from(bound.max(1));
        let fair = (1 << 32) / bound * bound;
        loop {
            let word = u64::from(self.0.next_u32());
            if word < fair {
                return (word % bound) as u32;
            }
        }
    }

    /// True once in `times`.
    pub fn one_in(&mut self, times: u32) -> bool {
        self.below(times) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }
}

/// What one place's stream gave, kept in the journal so that it can be checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Roll {
    pub place: String,
    pub dice: Vec<u32>,
}

/// Where a game's dice come from.
pub(super) enum Source {
    Seeded(Seed),
    /// A case file's dice, in the order rolled. Nothing is shuffled.
    Scripted {
        dice: VecDeque<u32>,
        /// The first place that wanted a die that the file did not give.
        short: Option<String>,
    },
}

/// The dice of one place in the game.
pub struct Dice<'a> {
    chance: Chance,
    source: &'a mut Source,
    roll: &'a mut Roll,
}

impl<'a> Dice<'a> {
    pub(super) fn new(source: &'a mut Source, roll: &'a mut Roll) -> Self {
        let seed = match source {
            Source::Seeded(seed) => *seed,
            // Lets a case that has run short finish its step, before it is failed.
            Source::Scripted { .. } => Seed(Digest([0; 32])),
        };
        let chance = seed.stream(&roll.place);
        Self {
            chance,
            source,
            roll,
        }
    }

    /// One die, from 1 to `sides`.
    pub fn roll(&mut self, sides: u32) -> u32 {
        let face = self.scripted(sides);
        let face = face.unwrap_or_else(|| 1 + self.chance.below(sides));
        self.roll.dice.push(face);
        face
    }

    /// Fisher and Yates's shuffle, from the last place to the second.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        if let Source::Seeded(_) = self.source {
            for last in (1..items.len()).rev() {
                let other = self.roll(last as u32 + 1) - 1;
                items.swap(last, other as usize);
            }
        }
    }

    fn scripted(&mut self, sides: u32) -> Option<u32> {
        let Source::Scripted { dice, short } = self.source else {
            return None;
        };
        let face = dice.pop_front().filter(|face| (1..=sides).contains(face));
        if face.is_none() {
            short.get_or_insert_with(|| format!("a die of {sides} for {}", self.roll.place));
        }
        face
    }
}
