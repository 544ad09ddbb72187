//! An order as a player who uses forms would say it.

use super::order::Order;
use super::standing::Leg;
use super::{Scenario, Sealed};
use crate::engine::count;

impl Order {
    pub fn words(self, scenario: &Scenario) -> String {
        match self {
            Self::Goal(goal) => format!("Keep the goal {}", scenario[goal].name),
            Self::Ready { firm: false } => "Ready".into(),
            Self::Ready { firm: true } => "Ready, whatever is agreed".into(),
            Self::Unready => "Not ready after all".into(),
            Self::Ships(total) => format!("Have a fleet of {}", count(total, "ship")),
            Self::Italy(Sealed::Units) => "Give units for Italy".into(),
            Self::Italy(_) => "Take debt for Italy".into(),
            Self::Unrest(0) => "No unrest".into(),
            Self::Unrest(cards) => format!("Flip {}", count(cards, "unrest card")),
            Self::Pay => "Pay".into(),
            Self::Pass => "Pass".into(),
            Self::Armies([empire, netherlands]) => {
                format!("Put {empire} in the Empire and {netherlands} in the Netherlands")
            }
            Self::Offer { .. } => "Make an offer".into(),
            Self::Reply(reply, _) => reply.words().into(),
            Self::Activate(theatre) => format!("Start with the army of the {}", theatre.name()),
            Self::Move(route) => Leg::Move(route).words(scenario),
            Self::Halt => "Halt".into(),
            Self::Claim(victim) => format!("Claim from {}", victim.in_sentence()),
            Self::Intercept => "Intercept".into(),
            Self::Avoid(area) => format!("Step aside to {}", scenario[area].name),
            Self::Fight => "Fight".into(),
            Self::Retreat(area) => format!("Retreat to {}", scenario[area].name),
        }
    }
}
