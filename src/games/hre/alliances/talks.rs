//! The talks: being ready, leaving an alliance and calling a vote.

use super::{AllianceError, Motion, News, Order, ballot, bargain, electors};
use crate::engine::offers::Negotiation;
use crate::games::hre::error::OrderError;
use crate::games::hre::news::common::Common;
use crate::games::hre::order::Sender;
use crate::games::hre::referee::Referee;
use crate::games::hre::{Owner, Place, Power, Powers, Situation, Step, forces};

pub fn begin(referee: &mut Referee) {
    referee.announce(Common::Heading("Alliances"));
    referee.announce(News::Opened);
    referee.ask(Step::Alliances, Power::EVERY);
}

pub fn carry_out(
    referee: &mut Referee,
    Sender { power, all }: Sender,
    order: Order,
) -> Result<(), OrderError> {
    match order {
        Order::Vote(vote) => ballot::vote(referee, power, all, vote)?,
        _ if !referee.realm.is_talks() => return Err(AllianceError::TalksOver.into()),
        Order::Ready { firm } => ready(referee, all, firm),
        Order::Unready => referee.realm.readiness().withdraw(all),
        Order::Offer { public, terms } => bargain::offer(referee, power, public, terms)?,
        Order::Reply(reply, handle) => {
            referee.reply(referee.scenario.seating.seat(power), reply, &handle)?
        }
        Order::Leave => leave(referee, all)?,
        Order::Call(motion) => call(referee, all, motion)?,
    }
    Ok(())
}

fn ready(referee: &mut Referee, powers: Powers, firm: bool) {
    referee.realm.readiness().declare(powers, firm);
    if referee.realm.awaiting().is_empty() {
        referee.cx.bind();
        referee.realm.congress.firm = Powers::NONE;
        referee.expire_offers();
        ballot::next_motion(referee);
    }
}

/// 5.2
fn call(referee: &mut Referee, powers: Powers, motion: Motion) -> Result<(), OrderError> {
    let caller = electors::caller(referee.now(), powers, motion)?;
    referee.realm.congress.motions.push(motion);
    referee.realm.congress.motions.sort();
    referee.cx.bind();
    referee.announce(News::Called(caller, motion));
    Ok(())
}

/// 5.1: an alliance of one is at an end.
fn leave(referee: &mut Referee, powers: Powers) -> Result<(), OrderError> {
    let mut allied = (powers.iter()).filter_map(|it| Some((it, referee.realm.alliance[it]?)));
    let (power, alliance) = match (allied.next(), allied.next()) {
        (Some(only), None) => only,
        (None, _) => return Err(AllianceError::InNoAlliance.into()),
        (Some((first, _)), Some(_)) => return Err(AllianceError::SeveralAllied(first).into()),
    };
    drop(allied);
    let rest = referee.realm.side(power).without(power);
    referee.realm.alliance[power] = None;
    let dissolved = rest.len() < 2;
    if dissolved {
        rest.iter().for_each(|it| referee.realm.alliance[it] = None);
    }
    referee.cx.bind();
    referee.announce(News::Left {
        power,
        alliance,
        dissolved,
    });
    for (movers, stayers) in [(Powers::one(power), rest), (rest, Powers::one(power))] {
        for (owner, place) in mingled(referee.now(), movers, stayers) {
            forces::displace(referee, owner, place);
        }
    }
    referee.lapse_impossible_offers();
    Ok(())
}

/// Where land units or leaders on the side of `movers` stand among units of `stayers`.
fn mingled(now: Situation, movers: Powers, stayers: Powers) -> Vec<(Owner, Place)> {
    let of = |side: Powers, owner| now.patron(owner).is_some_and(|it| side.contains(it));
    let land = now.realm.units.iter().filter(|unit| unit.arm.is_land());
    let leaders = (now.realm.leaders.values()).filter_map(|at| at.owner().zip(at.place()));
    let mut found: Vec<_> = (land.map(|unit| (unit.owner, unit.place)).chain(leaders))
        .filter(|&(owner, _)| of(movers, owner))
        .filter(|&(_, place)| {
            now.realm
                .land_units_in(place)
                .any(|it| of(stayers, it.owner))
        })
        .collect();
    found.sort();
    found.dedup();
    found
}
