//! The standing orders that the rules themselves consult, in place of asking a question.

use serde::{Deserialize, Serialize};

use super::error::OrderError;
use super::verb::Verb;
use super::{Arm, Power, Powers, Scenario};
use crate::engine::{Lexicon, Refusal, Words};

/// Secret. They can be changed at any time, and last until they are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preferences {
    /// 1.7: the types on which losses fall first.
    pub losses: Vec<Arm>,
    /// 6.6: the share of its strength, in percent, that an army loses before it breaks.
    pub stand: Option<u32>,
    /// 4.1: how the emperor settles draws.
    pub favour: Vec<Power>,
    /// 6.10: whose fleets to fight on meeting them.
    pub intercept: Powers,
    /// 6.6: whether heavy artillery adds 1 to other units, in place of firing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub guns_support: bool,
}

impl Preferences {
    pub(super) const VERBS: &[Verb] = &[
        Verb::Losses,
        Verb::Stand,
        Verb::Favour,
        Verb::Intercept,
        Verb::Guns,
    ];

    /// Sets one from the rest of its order. With nothing after the verb, it is cleared.
    pub(super) fn read(
        &mut self,
        verb: Verb,
        words: &mut Words,
        scenario: &Scenario,
    ) -> Result<(), OrderError> {
        let names = &scenario.names;
        words.skip("none");
        match verb {
            Verb::Losses => self.losses = distinct(words, &names.arms)?,
            Verb::Favour => self.favour = distinct(words, &names.powers)?,
            Verb::Intercept => {
                self.intercept = distinct(words, &names.powers)?.into_iter().collect()
            }
            Verb::Guns if words.skip("support") => self.guns_support = true,
            Verb::Guns if words.is_empty() || words.skip("fire") => self.guns_support = false,
            Verb::Guns => return Err(words.expected("“fire” or “support”").into()),
            _ if words.is_empty() => self.stand = None,
            _ => self.stand = Some(percent(words)?),
        }
        Ok(words.end()?)
    }
}

fn distinct<T: Copy + PartialEq>(
    words: &mut Words,
    lexicon: &Lexicon<T>,
) -> Result<Vec<T>, Refusal> {
    let mut found = Vec::new();
    while !words.at_break() {
        let item = words.name(lexicon)?;
        if !found.contains(&item) {
            found.push(item);
        }
        words.skip("and");
    }
    Ok(found)
}

fn percent(words: &mut Words) -> Result<u32, OrderError> {
    let percent = words.percentage("a percentage")?;
    words.skip("percent");
    if !(1..=100).contains(&percent) {
        return Err(OrderError::StandOutOfRange);
    }
    Ok(percent)
}
