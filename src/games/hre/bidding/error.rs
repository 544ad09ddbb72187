//! Why a line is against section 4, and how a player is told.

use super::lot::Bar;
use super::{Lot, Multiplier};
use crate::engine::{Refusal, Rule, count};
use crate::games::hre::{Arm, Card, Leader, Place, Power, Scenario};

pub const RULE: Rule = Rule("4.6");

#[derive(Clone, Copy, Debug)]
pub enum BidError {
    Barred(Lot, Bar),
    Grudge(Lot, Power),
    NotOpened(Lot),
    CannotJoin(Power, Place),
    CannotOffer(Power, Card),
    TooLow {
        lot: Lot,
        multiplier: Multiplier,
        effective: u32,
        threshold: Threshold,
        least: u32,
    },
    /// `committed` counts the crowns in the power's other bids.
    TooDear {
        power: Power,
        cost: u32,
        surcharged: bool,
        held: u32,
        committed: u32,
    },
    NothingToCancel(Lot),
    LateDismissal,
    NoUnits,
    TooFewUnits {
        power: Power,
        left: u32,
        arm: Arm,
        place: Place,
    },
    NotInPay(Leader, Power),
    /// `at` or `with`, in a bid for something else.
    TermsNeedALeader,
}

/// What a bid has to reach.
#[derive(Clone, Copy, Debug)]
pub enum Threshold {
    Lead(u32),
    /// The holder of a lot need only bid something.
    Anything,
    Price(u32),
}

impl BidError {
    pub fn refusal(self, scenario: &Scenario) -> Refusal {
        let name = |lot: Lot| lot.name(scenario);
        match self {
            Self::Barred(lot, bar) => bar.refusal(lot, scenario),
            Self::Grudge(lot, power) => Rule("4.2").refusal(format!(
                "{} will never again serve {}, who tried to have him killed",
                name(lot),
                power.in_sentence()
            )),
            Self::NotOpened(lot) => RULE.refusal(format!(
                "Bidding for {} was not opened in the first round",
                name(lot)
            )),
            Self::CannotJoin(power, place) => {
                let (who, place) = (power.in_sentence(), &scenario[place].name);
                let hint =
                    "Name a province that you control and can enter, or none for your capital.";
                Rule("4.3")
                    .refusal(format!("A leader cannot join {who} in {place}"))
                    .hint(hint)
            }
            Self::CannotOffer(power, card) => {
                let (who, card) = (power.as_subject(), &scenario[card].name);
                let hint = "Offer a card that you hold, that is in no other bid, and that is neither a reserve card nor the crown.";
                Rule("4.3")
                    .refusal(format!("{who} cannot offer {card}"))
                    .hint(hint)
            }
            Self::TooLow {
                lot,
                multiplier,
                effective,
                threshold,
                least,
            } => {
                let (short, rule) = match threshold {
                    Threshold::Lead(lead) => {
                        (format!("does not beat the leading bid of {lead}"), RULE)
                    }
                    Threshold::Anything => ("so is no bid".into(), Rule("4.5")),
                    Threshold::Price(price) => (format!("the price is {price}"), Rule("4.5")),
                };
                let (lot, least) = (name(lot), count(least, "crown"));
                let reason = format!(
                    "At {multiplier}, that bid for {lot} counts as {effective}, and {short}"
                );
                rule.refusal(reason).hint(format!("Bid at least {least}."))
            }
            Self::TooDear {
                power,
                cost,
                surcharged,
                held,
                committed,
            } => {
                let (who, cost) = (power.in_sentence(), count(cost, "crown"));
                let why = if surcharged {
                    " after the attack on Nürnberg"
                } else {
                    ""
                };
                let others = match committed {
                    0 => String::new(),
                    crowns => format!(", with {crowns} of them in other bids"),
                };
                RULE.refusal(format!(
                    "That bid would cost {cost}{why}, and {who} has {held}{others}"
                ))
            }
            Self::NothingToCancel(lot) => {
                let reason = format!("Your order for this round says nothing of {}", name(lot));
                RULE.refusal(reason)
                    .hint("A bid that has been opened cannot be taken back.")
            }
            Self::LateDismissal => Rule("4.2")
                .refusal("Mercenaries can be dismissed only in the first round of bidding"),
            Self::NoUnits => Rule("4.2").refusal("At least one unit must be discharged"),
            Self::TooFewUnits {
                power,
                left,
                arm,
                place,
            } => Rule("4.2").refusal(format!(
                "{} has {left} mercenary {} left to discharge in {}",
                power.as_subject(),
                arm.noun(left),
                scenario[place].name
            )),
            Self::NotInPay(leader, power) => Rule("4.2").refusal(format!(
                "{} is not a mercenary in the pay of {}",
                scenario[leader].name,
                power.in_sentence()
            )),
            Self::TermsNeedALeader => {
                Rule("4.3").refusal("Only a bid for a leader can name a province or add a card")
            }
        }
    }
}

impl Bar {
    fn refusal(self, lot: Lot, scenario: &Scenario) -> Refusal {
        let why = match self {
            Self::Reserve => "it is a reserve card, and never changes hands",
            Self::Crown => "it is won by election",
            Self::Conquered => "it has been conquered",
            Self::Ceded => "it has been ceded to a mercenary leader",
            Self::Removed => "it has left the game",
            Self::Hereditary => "it is hereditary, and its original owner holds it",
            Self::Bohemia => "it has never left the Palatine's control",
            Self::Neutral => "it stays out of the war for now",
            Self::SoldWith(head) => &format!("it is sold only with {}", scenario[head].name),
            Self::NotForHire => "he is dead or captive, or another of his counter comes first",
            Self::NoBand => "there are none",
        };
        let rule = if self == Self::Neutral { "8" } else { "4.3" };
        Refusal::new(format!(
            "No bids are taken for {}: {why}",
            lot.name(scenario)
        ))
        .rule(Rule(rule))
    }
}
