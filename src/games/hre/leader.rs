//! Leaders (rule 1.9).

use serde::{Deserialize, Serialize};

use super::{Leader, Leaders, Owner, Party, Place, Power};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeaderInfo {
    pub id: String,
    pub name: String,
    pub rating: u32,
    /// `None` for a mercenary.
    pub nation: Option<Owner>,
    /// 4.4: whom a mercenary favours.
    pub pro: Vec<Party>,
    /// All who share his counter. The last is unrated, and can be bought again and again.
    pub counter: Leaders,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Whereabouts {
    /// Not yet bought, or a mercenary with no employer.
    #[default]
    Waiting,
    Serving(Owner, Place),
    Captive(Power),
    Dead,
}

impl Whereabouts {
    pub fn place(self) -> Option<Place> {
        match self {
            Self::Serving(_, place) => Some(place),
            _ => None,
        }
    }

    pub fn owner(self) -> Option<Owner> {
        match self {
            Self::Serving(owner, _) => Some(owner),
            _ => None,
        }
    }
}

/// The leaders that a rule names. Every scenario must have them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notables {
    pub gustavus: Leader,
    pub mansfeld: Leader,
    pub saxe_weimar: Leader,
    pub wallenstein: Leader,
}
