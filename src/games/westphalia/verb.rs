//! The word that opens an order.

use strum::{EnumIter, IntoStaticStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Verb {
    Goal,
    Ready,
    Unready,
    Ships,
    Italy,
    Unrest,
    Pay,
    Pass,
    Armies,
    Offer,
    Accept,
    Decline,
    Withdraw,
    Activate,
    Move,
    Halt,
    Claim,
    Intercept,
    Avoid,
    Fight,
    Retreat,
}

impl Verb {
    pub fn word(self) -> &'static str {
        self.into()
    }
}
