//! Why an offer cannot be made or answered, whatever its terms.

use super::{Code, MAX_OFFERS, MAX_OPEN_OFFERS};
use crate::engine::{Refusal, Seat, list};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OfferError {
    TooMany,
    TooManyOpen,
    OneParty,
    /// With the offers that would have taken the reply, and their proposers.
    NoSuchOffer(Vec<(Code, Seat)>),
    Several(Vec<(Code, Seat)>),
    NotAParty(Code),
    OwnOffer(Code),
    AlreadyAccepted(Code),
    NotTheProposer(Code),
}

impl OfferError {
    /// The game adds its rule's number. `name` names a seat within a sentence.
    pub fn refusal(&self, name: impl Fn(Seat) -> String) -> Refusal {
        let codes = |open: &[(Code, Seat)]| {
            let label = |&(code, seat): &(Code, Seat)| format!("{code} (from {})", name(seat));
            list(open.iter().map(label), "or")
        };
        match self {
            Self::TooMany => Refusal::new(format!(
                "You have made the {MAX_OFFERS} offers that one phase allows"
            ))
            .hint("You can still accept the offers of others."),
            Self::TooManyOpen => {
                Refusal::new(format!("You already have {MAX_OPEN_OFFERS} offers open"))
                    .hint("Withdraw one first.")
            }
            Self::OneParty => Refusal::new("A deal needs a second party")
                .hint("Add a term that names one, or “with POWER”."),
            Self::NoSuchOffer(open) => Refusal {
                hint: (!open.is_empty()).then(|| format!("You can name {}.", codes(open))),
                ..Refusal::new(
                    "No such offer is open to you. It may have been answered, countered or withdrawn",
                )
            },
            Self::Several(open) => Refusal::new("That power has several offers open")
                .hint(format!("Name one by its code: {}.", codes(open))),
            Self::NotAParty(code) => Refusal::new(format!("You are not a party to offer {code}")),
            Self::OwnOffer(code) => Refusal::new(format!("Offer {code} is your own"))
                .hint(format!("To end it, write “withdraw {code}”.")),
            Self::AlreadyAccepted(code) => {
                Refusal::new(format!("You have already accepted offer {code}"))
            }
            Self::NotTheProposer(code) => {
                Refusal::new(format!("Only its proposer can withdraw offer {code}"))
                    .hint(format!("To end it, write “decline {code}”."))
            }
        }
    }
}
