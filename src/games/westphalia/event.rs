//! What can happen, as facts. The gazette puts them into words.

use super::deals::{Flaw, Term};
use super::military::{Outcome, TwoDice};
use super::{
    Account, Area, Army, Clash, Goal, Goals, Power, Powers, Sealed, Standing, Track, UnrestCard,
};
use crate::engine::offers::OfferNews;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Heading(&'static str),
    /// Told to the one who sealed it.
    Sealed(Sealed),
    Diplomacy(Diplomacy),
    Bargain(Bargain),
    Military(Military),
    Ending(Ending),
}

/// A track before and after a forced step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub track: Track,
    pub from: u32,
    pub to: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Diplomacy {
    Opened {
        round: u32,
    },
    GoalsDrawn(Vec<Goal>),
    GoalKept(Goal),
    Initiative([Power; 6]),
    ArrearsDue,
    Arrears {
        power: Power,
        debt: u32,
        prestige: u32,
        added: u32,
    },
    Recruited(Vec<(Power, u32)>),
    NoRecruits {
        pool: u32,
        wanted: u32,
    },
    Fleet {
        built: u32,
        total: u32,
    },
    ItalyRolled {
        doubles: Vec<TwoDice>,
        roll: TwoDice,
    },
    ItalyUnits {
        power: Power,
        lost: u32,
        left: u32,
    },
    ItalyDebt {
        power: Power,
        added: u32,
        debt: u32,
        forced: bool,
    },
    /// There is no die at peace.
    GoldArrived {
        die: Option<u32>,
        ships: u32,
        prestige: u32,
    },
    GoldTaken {
        die: u32,
        ships: u32,
        added: u32,
        debt: u32,
    },
    GoldDelayed {
        die: u32,
    },
    Commerce {
        die: u32,
        ships: u32,
        drawn: u32,
        lost: u32,
    },
    CardsDrawn(Vec<u32>),
    NoUnrest,
    UnrestNamed {
        sweden: u32,
        france: u32,
    },
    UnrestFlipped {
        card: UnrestCard,
        units: u32,
    },
    UnrestSpent,
    UnrestPaid {
        power: Power,
        both: bool,
        added: u32,
        debt: u32,
        shift: Shift,
    },
    UnrestPassed(Powers),
    Closing,
    ArmiesNamed([u32; 2]),
    Discharged {
        power: Power,
        units: u32,
        kept: u32,
    },
    ArmyLeft(Army),
    ArmyReturned(Army, Area),
    Mustered(Vec<(Army, u32)>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bargain {
    Offer(OfferNews<Term, Flaw>),
    Struck(Powers),
    Term(Term),
    ReadyCleared(Powers),
    AskedAgain(Power),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Military {
    Opened {
        round: u32,
        order: [Power; 6],
    },
    NoArmy(Power),
    Recatholicized(Area, Shift),
    Marched {
        army: Army,
        from: Area,
        route: Vec<Area>,
    },
    Halted {
        army: Army,
        area: Area,
        units: u32,
    },
    ClaimAnnounced {
        army: Army,
        area: Area,
        victim: Power,
    },
    Claimed {
        army: Army,
        area: Area,
        victim: Power,
        cost: u32,
        left: u32,
    },
    NotIntercepted(Powers),
    Intercepted {
        army: Army,
        from: Area,
        also_willing: Powers,
    },
    Attacked {
        clash: Clash,
        attackers: u32,
        defenders: u32,
        standing_by: Option<Army>,
    },
    Avoided {
        army: Army,
        to: Area,
    },
    Battle {
        clash: Clash,
        attackers: u32,
        defenders: u32,
        roll: TwoDice,
        outcome: Outcome,
    },
    Honours {
        winner: Power,
        gained: u32,
        loser: Power,
        returned: u32,
        tolerance: Option<Shift>,
    },
    Destroyed(Army),
    Retreated {
        army: Army,
        to: Area,
        toll: u32,
    },
    Followed {
        army: Army,
        toll: u32,
    },
    Disbanded {
        army: Army,
        units: u32,
        toll: Option<u32>,
    },
    PledgesEnded,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Fluctuation(TwoDice),
    Resolved(Power, Account),
    GoalShown(Goals),
    Judged(Power, Standing),
    AllQualified,
    Scored(Power, Vec<(&'static str, i32)>),
    Won { winners: Powers, on_tie: bool },
}

macro_rules! chapters {
    ($($chapter:ident),*) => {$(
        impl From<$chapter> for Event {
            fn from(event: $chapter) -> Self {
                Self::$chapter(event)
            }
        }
    )*};
}
chapters!(Diplomacy, Bargain, Military, Ending);
