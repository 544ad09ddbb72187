//! The public state of the war.

use serde::{Deserialize, Serialize};

use super::{Effort, Fort, Side};
use crate::games::hre::{Card, Cards, Leader, Leaders, Owner, Place, Places, Power, Powers};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Campaign {
    pub stage: Stage,
    pub question: Question,
    /// What each leader who has done anything this turn has done.
    pub efforts: Vec<(Leader, Effort)>,
    /// This turn's marches and voyages, each from where it began, for the map.
    pub paths: Vec<(Owner, Vec<Place>)>,
    /// 6.8: the fortresses that a power has stormed or besieged this turn.
    pub assailed: Vec<(Fort, Power)>,
    /// Section 8: whether Brandenburg and Saxony, once rolled for, will march this turn.
    pub willing: Vec<(Card, bool)>,
    /// What this turn's dice were rolled for, so that no name is used twice.
    pub(super) rolled: Vec<String>,

    pub sieges: Vec<Siege>,
    pub masks: Vec<(Place, Power)>,
    /// 1.8: strength that garrisons have lost.
    pub fallen: Vec<(Fort, u32)>,
    /// The Hanseatic cities that have been taken.
    pub hanse_taken: Vec<(Fort, Power)>,
    /// Section 8.
    pub sweden_is_free: bool,
    pub france_was_invaded: bool,
    pub attacked_nurnberg: Powers,
}

/// 6.1: whose turn it is to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    #[default]
    Idle,
    /// The bands that have yet to act.
    Marauders(Places),
    Minors(Cards),
    Poles,
    /// A place in the move order.
    Power(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Question {
    /// 6.2
    #[default]
    Move,
    /// 6.5: fight, or withdraw into the city.
    Meet(Clash),
    /// 6.7
    Retreat(Clash),
    /// 13.3: both commanders seal a plan.
    Plan(Engagement),
}

/// Two sides in one province. Their units are marked with [`Effort::engaged`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clash {
    pub place: Place,
    pub attacker: Owner,
    /// The attacker's.
    pub leaders: Leaders,
    /// Of the defenders, the one with most strength.
    pub defender: Owner,
    /// `None` if the attacker was there already.
    pub from: Option<Place>,
    pub by_sea: bool,
}

/// A battle or a storm that is about to be fought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Engagement {
    pub clash: Clash,
    /// `None` in the field.
    pub stormed: Option<Fort>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refuge {
    City,
    Province(Place),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Siege {
    pub fort: Fort,
    pub by: Power,
    /// The turn of its first roll, and of its latest.
    pub began: u32,
    pub latest: u32,
}

impl Clash {
    pub fn owner(&self, side: Side) -> Owner {
        [self.attacker, self.defender][side as usize]
    }
}

impl Campaign {
    pub fn effort(&self, leader: Leader) -> Effort {
        let found = self.efforts.iter().find(|(other, _)| *other == leader);
        found.map(|(_, effort)| *effort).unwrap_or_default()
    }

    pub fn exert(&mut self, leaders: Leaders, change: impl Fn(&mut Effort)) {
        for leader in leaders.iter() {
            let mut effort = self.effort(leader);
            change(&mut effort);
            self.efforts.retain(|(other, _)| *other != leader);
            self.efforts.push((leader, effort));
        }
    }
}
