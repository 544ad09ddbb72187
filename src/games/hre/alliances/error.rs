//! Why an order or a term is against section 5, and how a player is told.

use derive_more::From;

use super::congress::VOTING;
use super::{Good, Motion};
use crate::engine::offers::OfferError;
use crate::engine::{Refusal, Rule, count};
use crate::games::hre::{Alliance, Card, Leader, Power, Powers, Scenario};

pub const RULE: Rule = Rule("5.1");

#[derive(Clone, Debug, PartialEq, Eq, From)]
pub enum AllianceError {
    NotTheTalks,
    TalksOver,
    #[from]
    Offer(OfferError),
    /// An open offer would now bind these powers, to which it was not made.
    NeedsConsent(Powers),

    GivesToItself(Power),
    NotAllied {
        from: Power,
        to: Power,
    },
    CardAmongFellows,
    CrownsFromLesserFellow,
    ImperialCrown,
    ReserveCard(Card),
    CardNotHeld(Power, Card),
    NoCrowns,
    TooFewCrowns {
        power: Power,
        held: u32,
        crowns: u32,
    },
    NoUnits,
    TooFewUnits {
        power: Power,
        held: Good,
        units: u32,
    },
    NotACaptive(Leader),
    PeaceAgreed,
    InAnother(Power, Alliance),
    AllianceOfOne(Alliance),
    AlreadyMembers(Alliance),

    InNoAlliance,
    /// With the first of the player's powers that could leave.
    SeveralAllied(Power),

    CannotCall(Motion),
    AlreadyCalled(Motion),
    VoteInTalks,
    VoteIsOnDecree,
    VoteIsElection,
    NotOfTheTalks,
}

impl AllianceError {
    pub fn refusal(&self, scenario: &Scenario) -> Refusal {
        let reason = match *self {
            Self::Offer(ref error) => {
                let name = |seat| scenario.mention_all(scenario.powers_of([seat])).to_string();
                return error.refusal(name).rule(RULE);
            }
            Self::NotTheTalks => "Deals are made only in the alliance talks".into(),
            Self::TalksOver => "The talks are over, and the electors are voting".into(),
            Self::NeedsConsent(powers) => format!(
                "It would now need the consent of {}",
                scenario.mention_all(powers)
            ),
            Self::GivesToItself(power) => format!("{} cannot give to itself", power.as_subject()),
            Self::NotAllied { from, to } => {
                let (giver, taker) = (from.as_subject(), to.in_sentence());
                format!("{giver} can give nothing to {taker}, which is not its ally")
            }
            Self::CardAmongFellows => "One player's powers pass no cards to each other".into(),
            Self::CrownsFromLesserFellow => {
                "Among one player's powers, crowns pass only from the dominant one".into()
            }
            Self::ImperialCrown => "The imperial crown changes hands only by election".into(),
            Self::ReserveCard(card) => format!(
                "{} is a reserve card, and never changes hands",
                scenario[card].name
            ),
            Self::CardNotHeld(power, card) => format!(
                "{} does not have {}",
                power.as_subject(),
                scenario[card].name
            ),
            Self::NoCrowns => "At least 1 crown must change hands".into(),
            Self::TooFewCrowns {
                power,
                held,
                crowns,
            } => {
                let (giver, held) = (power.as_subject(), count(held, "crown"));
                format!("{giver} has {held}, and cannot give {crowns}")
            }
            Self::NoUnits => "At least 1 unit must change hands".into(),
            Self::TooFewUnits { power, held, units } => {
                let (giver, held) = (power.as_subject(), held.describe(scenario));
                format!("{giver} has {held}, and cannot give {units}")
            }
            Self::NotACaptive(leader) => format!("{} is not a captive", scenario[leader].name),
            Self::PeaceAgreed => "Peace has already been agreed".into(),
            Self::InAnother(power, other) => {
                let (power, other) = (power.as_subject(), other.name());
                format!("{power} is in the {other}, and can be in only one alliance")
            }
            Self::AllianceOfOne(alliance) => {
                format!("The {} needs at least two members", alliance.name())
            }
            Self::AlreadyMembers(alliance) => {
                format!("Every power named is already in the {}", alliance.name())
            }
            Self::InNoAlliance => "You are in no alliance".into(),
            Self::SeveralAllied(_) => "Several of your powers are in an alliance".into(),
            Self::CannotCall(Motion::Election) => {
                "Only a power that holds an elector can call an election".into()
            }
            Self::CannotCall(Motion::Diet(_)) => "Only the emperor can call a diet".into(),
            Self::AlreadyCalled(Motion::Election) => {
                "An election has already been called this turn".into()
            }
            Self::AlreadyCalled(Motion::Diet(_)) => {
                "A diet has already been called this turn".into()
            }
            Self::VoteInTalks => "The electors vote only after the talks".into(),
            Self::VoteIsOnDecree => "This vote is on a decree: vote yes or no".into(),
            Self::VoteIsElection => "This vote is an election: vote for a power".into(),
            Self::NotOfTheTalks => "That is not an order of the talks".into(),
        };
        Refusal {
            hint: self.hint(),
            ..Refusal::new(reason).rule(self.rule())
        }
    }

    fn rule(&self) -> Rule {
        match self {
            Self::CardAmongFellows | Self::CrownsFromLesserFellow => Rule("1.10"),
            Self::ReserveCard(_) => Rule("1.3"),
            Self::CannotCall(_)
            | Self::AlreadyCalled(_)
            | Self::VoteInTalks
            | Self::VoteIsOnDecree
            | Self::VoteIsElection => VOTING,
            _ => RULE,
        }
    }

    fn hint(&self) -> Option<String> {
        Some(match self {
            Self::NotTheTalks => {
                "It follows each turn's bidding. Letters are open all game.".into()
            }
            Self::NotAllied { .. } => "Put an alliance earlier in the same offer.".into(),
            Self::InAnother(..) => "It must leave first.".into(),
            Self::SeveralAllied(first) => format!("Name one, as in “{}: leave”.", first.id()),
            _ => return None,
        })
    }
}
