//! What the pause has brought about, and the electors (rule 5.2).

use serde::{Deserialize, Serialize};

use super::AllianceError;
use crate::engine::{Rule, within};
use crate::games::hre::{Card, PerPower, Power, Powers, Realm, Situation, Step};

pub const VOTING: Rule = Rule("5.2");

crate::figures! {
    Figures {
        /// 5.2: the votes that make an emperor or pass a decree.
        majority: "within::<1, 99, _>",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Congress {
    /// 5.1: all six have agreed to end the game after this turn.
    pub peace: bool,
    /// Whose `ready` outlasts a deal.
    pub firm: Powers,
    /// Called, and not yet decided. An election comes first.
    pub motions: Vec<Motion>,
    /// Whether the pause is over, and the electors are voting.
    pub voting: bool,
    /// The last decree passed, and the turn for which it holds.
    pub decree: Option<(Decree, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Motion {
    Election,
    Diet(Decree),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decree {
    Truce,
    Ban,
}

/// One power's sealed votes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ballot {
    pub candidate: Option<Power>,
    pub assent: Option<bool>,
}

impl Ballot {
    pub fn answers(&self, motion: Motion) -> bool {
        match motion {
            Motion::Election => self.candidate.is_some(),
            Motion::Diet(_) => self.assent.is_some(),
        }
    }
}

impl Decree {
    pub const ALL: [Self; 2] = [Self::Truce, Self::Ban];

    pub fn id(self) -> &'static str {
        ["truce", "ban"][self as usize]
    }

    /// Completes "For this turn, …".
    pub fn effect(self) -> &'static str {
        match self {
            Self::Truce => "no power may attack in the Empire",
            Self::Ban => {
                "French, Spanish and Swedish national units may enter no province of the Empire but their own"
            }
        }
    }
}

impl<'a> Situation<'a> {
    /// 1.4: each elector, and who casts its vote.
    pub fn electors(self) -> impl Iterator<Item = (Card, Option<Power>)> + Clone + use<'a> {
        let cards = self.scenario.cards.iter().filter(|(_, info)| info.elector);
        cards.map(move |(card, _)| (card, self.cards[card].holder()))
    }

    pub fn votes(self, power: Power) -> u32 {
        let held = self.electors().filter(|(_, holder)| *holder == Some(power));
        held.count() as u32
    }

    pub fn voters(self) -> Powers {
        self.electors().filter_map(|(_, holder)| holder).collect()
    }

    /// Each candidate's votes, if every side stood behind the emperor where he is one of them, and
    /// otherwise behind its member with most electors.
    pub fn likely_vote(self) -> PerPower<u32> {
        let standing = |&power: &Power| {
            let (reigns, votes) = (self.emperor() == Some(power), self.votes(power));
            std::cmp::Reverse((reigns, votes))
        };
        let mut tally = Power::each(|_| 0);
        for voter in self.voters().iter() {
            let candidate = self.side(voter).iter().min_by_key(standing);
            tally[candidate.unwrap_or(voter)] += self.votes(voter);
        }
        tally
    }

    /// 5.2: which of `powers` would call it.
    pub fn caller(self, powers: Powers, motion: Motion) -> Result<Power, AllianceError> {
        let entitled = match motion {
            Motion::Election => self.voters(),
            Motion::Diet(_) => self.emperor().into_iter().collect(),
        };
        let caller = (powers & entitled).iter().next();
        let caller = caller.ok_or(AllianceError::CannotCall(motion))?;
        let kind = std::mem::discriminant;
        if (self.congress.motions.iter()).any(|called| kind(called) == kind(&motion)) {
            return Err(AllianceError::AlreadyCalled(motion));
        }
        Ok(caller)
    }
}

impl Realm {
    pub fn is_pause(&self) -> bool {
        self.step == Step::Alliances && !self.congress.voting
    }

    /// What the electors are voting on.
    pub fn motion(&self) -> Option<Motion> {
        let first = self.congress.motions.first().copied();
        first.filter(|_| self.step == Step::Alliances && self.congress.voting)
    }

    /// The decree that holds in this turn.
    pub fn decree(&self) -> Option<Decree> {
        let (decree, turn) = self.congress.decree?;
        (turn == self.turn).then_some(decree)
    }

    pub fn has_truce(&self) -> bool {
        self.decree() == Some(Decree::Truce)
    }

    pub fn has_ban(&self) -> bool {
        self.decree() == Some(Decree::Ban)
    }
}
