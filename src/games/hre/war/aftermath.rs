//! What follows from a march or an attack, besides its battle.

use super::{ConquestNews, conquest, forts, hostilities, invasions};
use crate::games::hre::referee::Referee;
use crate::games::hre::{Owner, Place};

/// Tidies up after whatever `actor` has done in `place`.
pub(super) fn conclude(referee: &mut Referee, actor: Owner, place: Place) {
    if actor == Owner::Marauders {
        conquest::pillage(referee, place);
    }
    referee
        .realm
        .units
        .iter_mut()
        .for_each(|unit| unit.effort.engaged = None);
    hostilities::open_gates(referee);
    conquest::overrun(referee, actor, place);
    if let Some(power) = referee.now().commander(actor) {
        conquest::take_if_clear(referee, power, place);
    }
    invasions::note_position(referee);
}

/// Section 8: what an attack sets off, besides the battle.
pub(super) fn note_attack(referee: &mut Referee, attacker: Owner, victim: Owner, place: Place) {
    let now = referee.now();
    let on_nurnberg = now.scenario[place].card == Some(now.scenario.landmarks.nurnberg)
        && !forts::is_held_against(now, place.into(), victim);
    if let Some(power) = now
        .commander(attacker)
        .filter(|&power| on_nurnberg && !now.realm.campaign.attacked_nurnberg.contains(power))
    {
        referee.realm.campaign.attacked_nurnberg.insert(power);
        referee.announce(ConquestNews::SanctuaryBroken(power));
    }
    invasions::note_attack(referee, victim, place);
}
