//! The pause: being ready, leaving an alliance and calling a vote.

use super::{AllianceError, Motion, News, Order};
use crate::engine::offers::Negotiation;
use crate::games::hre::error::OrderError;
use crate::games::hre::news::common::Common;
use crate::games::hre::order::Sender;
use crate::games::hre::referee::Referee;
use crate::games::hre::{Owner, Place, Power, Powers, Situation, Step};

impl Referee<'_, '_> {
    pub fn begin_alliances(&mut self) {
        self.announce(Common::Heading("Alliances"));
        self.announce(News::Opened);
        self.ask(Step::Alliances, Power::EVERY);
    }

    pub fn alliance_order(
        &mut self,
        Sender { power, all }: Sender,
        order: Order,
    ) -> Result<(), OrderError> {
        match order {
            Order::Vote(vote) => self.vote(power, all, vote)?,
            _ if !self.now().is_pause() => return Err(AllianceError::PauseOver.into()),
            Order::Ready { firm } => ready(self, all, firm),
            Order::Unready => self.realm.readiness().withdraw(all),
            Order::Offer { public, terms } => self.offer(power, public, terms)?,
            Order::Reply(reply, handle) => {
                self.reply(self.scenario.seating.seat(power), reply, &handle)?
            }
            Order::Leave => leave(self, all)?,
            Order::Call(motion) => call(self, all, motion)?,
        }
        Ok(())
    }
}

fn ready(referee: &mut Referee, powers: Powers, firm: bool) {
    referee.realm.readiness().declare(powers, firm);
    if referee.realm.awaiting().is_empty() {
        referee.cx.bind();
        referee.realm.congress.firm = Powers::NONE;
        referee.expire_offers();
        referee.next_motion();
    }
}

/// 5.2
fn call(referee: &mut Referee, powers: Powers, motion: Motion) -> Result<(), OrderError> {
    let caller = referee.now().caller(powers, motion)?;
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
            referee.displace(owner, place);
        }
    }
    referee.lapse_impossible_offers();
    Ok(())
}

/// Where land units or leaders on the side of `movers` stand among units of `stayers`.
fn mingled(now: Situation, movers: Powers, stayers: Powers) -> Vec<(Owner, Place)> {
    let of = |side: Powers, owner| now.patron(owner).is_some_and(|it| side.contains(it));
    let land = now.units.iter().filter(|unit| unit.arm.is_land());
    let leaders = (now.leaders.values()).filter_map(|at| at.owner().zip(at.place()));
    let mut found: Vec<_> = (land.map(|unit| (unit.owner, unit.place)).chain(leaders))
        .filter(|&(owner, _)| of(movers, owner))
        .filter(|&(_, place)| now.land_units_in(place).any(|it| of(stayers, it.owner)))
        .collect();
    found.sort();
    found.dedup();
    found
}
