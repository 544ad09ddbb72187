//! The word that opens an order.

use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use crate::engine::Lexicon;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Verb {
    Losses,
    Stand,
    Favour,
    Intercept,
    Guns,
    Done,
    Cancel,
    Convert,
    Yield,
    Unpaid,
    Cede,
    Upgrade,
    Buy,
    Leader,
    Rebuild,
    Hire,
    Discharge,
    Assassinate,
    Bid,
    Ready,
    Unready,
    Offer,
    Accept,
    Decline,
    Withdraw,
    Leave,
    Call,
    Vote,
    March,
    Halt,
    Fight,
    Attack,
    Retreat,
    Storm,
    Siege,
    Mask,
    Loot,
    Sail,
}

impl Verb {
    pub fn word(self) -> &'static str {
        self.into()
    }

    pub fn lexicon() -> Lexicon<Self> {
        let mut lexicon = Lexicon::new("an order");
        for verb in Self::iter() {
            let also: &[_] = match verb {
                Self::Favour => &["favor"],
                Self::Siege => &["besiege"],
                _ => &[],
            };
            lexicon.add(verb, verb.word(), also);
        }
        lexicon
    }
}
