//! What can happen in the war, as facts.

use super::battle::Volley;
use super::{Clash, Field, Fort, Outcome, Side, SiegeRoll};
use crate::games::hre::gazette::Troops;
use crate::games::hre::referee::Referee;
use crate::games::hre::{Card, Leader, Leaders, Owner, Place, Power, Status};

#[derive(Clone, Debug)]
pub enum News {
    MoveOrder(Vec<Power>),
    Moves {
        power: Power,
        poles: bool,
    },
    Halted(Power),
    Marched {
        power: Power,
        leaders: Leaders,
        troops: Troops,
        path: Vec<Place>,
    },
    Reluctant {
        card: Card,
        die: u32,
        marches: bool,
    },
    Forced {
        leader: Leader,
        die: u32,
        modifier: i32,
        succeeds: bool,
    },
    Stragglers(Troops),
    Sailed {
        power: Power,
        fleets: u32,
        leaders: Leaders,
        troops: Troops,
        path: Vec<Place>,
    },
    Drowned {
        power: Power,
        troops: Troops,
        leaders: Leaders,
    },
    PutToSea {
        from: Place,
        to: Place,
    },
    Roamed {
        from: Place,
        to: Place,
        strength: u32,
    },
    Dispersed(Place),

    Met {
        clash: Clash,
        attackers: u32,
        defenders: u32,
    },
    Withdrew {
        owner: Owner,
        place: Place,
    },
    Saxons {
        die: u32,
        idle: bool,
    },
    Battle {
        clash: Clash,
        fort: Fort,
        field: Field,
        strengths: [u32; 2],
    },
    Volley(Owner, Volley),
    Decided {
        winner: Owner,
        loser: Owner,
        broke: bool,
        lost: [u32; 2],
    },
    FellBack {
        owner: Owner,
        to: Place,
    },
    Trapped {
        owner: Owner,
        troops: Troops,
    },
    Captured {
        leader: Leader,
        captor: Option<Power>,
    },

    Besieged {
        power: Power,
        leaders: Leaders,
        fort: Fort,
        die: u32,
        roll: SiegeRoll,
        falls: bool,
        lost: Troops,
    },
    Masked {
        power: Power,
        place: Place,
        troops: Troops,
    },
    Taken {
        power: Power,
        fort: Fort,
        regained: bool,
    },
    Conquered {
        power: Power,
        card: Card,
        status: Status,
    },
    Looted {
        owner: Owner,
        place: Place,
        crowns: u32,
    },
    Left {
        power: Power,
        place: Place,
    },
    Freed {
        power: Power,
        card: Card,
    },
    SanctuaryBroken(Power),
    SwedenFreed,
}

impl Referee<'_, '_> {
    pub(super) fn tell_battle(
        &mut self,
        clash: &Clash,
        fort: Fort,
        field: Field,
        outcome: &Outcome,
    ) {
        let owner = |side| {
            if side == Side::Attacker {
                clash.attacker
            } else {
                clash.defender
            }
        };
        let lost =
            |side: Side| outcome.before[side as usize] - outcome.after[side as usize].strength();
        self.announce(News::Battle {
            clash: *clash,
            fort,
            field,
            strengths: outcome.before,
        });
        for volley in &outcome.volleys {
            self.announce(News::Volley(owner(volley.side), volley.clone()));
        }
        let (winner, loser) = (outcome.winner, outcome.winner.other());
        self.announce(News::Decided {
            winner: owner(winner),
            loser: owner(loser),
            broke: outcome.loser_broke,
            lost: [lost(winner), lost(loser)],
        });
    }
}
