//! Why an order is against the rules. `orders` and `terms` say so in words.

mod orders;
mod terms;

use std::ops::RangeInclusive;

use super::deals::Flaw;
use super::military::{Barrier, NoClaim};
use super::{Area, Areas, Army, Goal, Power, Powers, Step};
use crate::engine::offers::Hitch;
use crate::engine::{Refusal, Rule, list};

/// Where a variant has `open`, that is what would have been legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Objection {
    NotAsked {
        step: Step,
        awaiting: Powers,
    },
    WrongAnswer(Step),
    NoGoalNow,
    GoalNotDrawn {
        goal: Goal,
        drawn: Vec<Goal>,
    },
    Ships {
        total: u32,
        sizes: RangeInclusive<u32>,
    },
    Unrest {
        count: u32,
        most: u32,
    },
    NoArmiesNow,
    ArmySizes {
        total: u32,
    },

    NoNegotiation,
    Offer(Hitch),
    Term(Flaw),

    /// With no barrier, the two areas are not adjacent.
    Step {
        army: Army,
        from: Area,
        to: Area,
        barrier: Option<Barrier>,
        open: Areas,
    },
    PastAnArmy {
        area: Area,
        defender: Army,
    },
    Claim {
        army: Army,
        area: Area,
        victim: Power,
        why: NoClaim,
        open: Powers,
    },
    Avoid {
        to: Area,
        open: Areas,
    },
    Retreat {
        to: Area,
        open: Areas,
    },
}

impl From<Hitch> for Objection {
    fn from(hitch: Hitch) -> Self {
        Self::Offer(hitch)
    }
}

impl From<Flaw> for Objection {
    fn from(flaw: Flaw) -> Self {
        Self::Term(flaw)
    }
}

fn refuse(rule: &'static str, reason: impl Into<String>) -> Refusal {
    Refusal::new(reason).rule(Rule(rule))
}

fn powers(powers: impl IntoIterator<Item = Power>, last: &str) -> String {
    list(powers.into_iter().map(Power::in_sentence), last)
}
