//! The electors, and who may call them to vote (rules 1.4 and 5.2).

use super::{AllianceError, Motion};
use crate::games::hre::{Card, PerPower, Power, Powers, Situation};

/// 1.4 and 5.2: each elector, and who casts its vote. The votes come before the turn's exchanges.
pub fn each_elector<'a>(
    now: Situation<'a>,
) -> impl Iterator<Item = (Card, Option<Power>)> + Clone + use<'a> {
    let cards = now.scenario.cards.iter().filter(|(_, info)| info.elector);
    cards.map(move |(card, _)| {
        let giver = now.realm.congress.giver_of(card);
        (card, giver.or(now.realm.cards[card].holder()))
    })
}

pub fn votes(now: Situation, power: Power) -> u32 {
    let held = each_elector(now).filter(|(_, holder)| *holder == Some(power));
    held.count() as u32
}

pub fn voters(now: Situation) -> Powers {
    each_elector(now).filter_map(|(_, holder)| holder).collect()
}

/// Each candidate's votes, if every side stood behind the emperor where he is one of them, and
/// otherwise behind its member with most electors.
pub fn likely_vote(now: Situation) -> PerPower<u32> {
    let standing = |&power: &Power| {
        let (reigns, votes) = (now.emperor() == Some(power), votes(now, power));
        std::cmp::Reverse((reigns, votes))
    };
    let mut tally = Power::each(|_| 0);
    for voter in voters(now).iter() {
        let candidate = now.realm.side(voter).iter().min_by_key(standing);
        tally[candidate.unwrap_or(voter)] += votes(now, voter);
    }
    tally
}

/// 5.2: which of `powers` would call it.
pub fn caller(now: Situation, powers: Powers, motion: Motion) -> Result<Power, AllianceError> {
    let entitled = match motion {
        Motion::Election => voters(now),
        Motion::Diet(_) => now.emperor().into_iter().collect(),
    };
    let caller = (powers & entitled).iter().next();
    let caller = caller.ok_or(AllianceError::CannotCall(motion))?;
    let kind = std::mem::discriminant;
    if (now.realm.congress.motions.iter()).any(|called| kind(called) == kind(&motion)) {
        return Err(AllianceError::AlreadyCalled(motion));
    }
    Ok(caller)
}
