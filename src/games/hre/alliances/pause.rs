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
            Order::Ready { firm } => self.ready(all, firm),
            Order::Unready => self.realm.readiness().withdraw(all),
            Order::Offer { public, terms } => self.offer(power, public, terms)?,
            Order::Reply(reply, handle) => {
                self.reply(self.scenario.seating.seat(power), reply, &handle)?
            }
            Order::Leave => self.leave(all)?,
            Order::Call(motion) => self.call(all, motion)?,
        }
        Ok(())
    }

    fn ready(&mut self, powers: Powers, firm: bool) {
        self.realm.readiness().declare(powers, firm);
        if self.realm.awaiting().is_empty() {
            self.cx.bind();
            self.realm.congress.firm = Powers::NONE;
            self.expire_offers();
            self.next_motion();
        }
    }

    /// 5.2
    fn call(&mut self, powers: Powers, motion: Motion) -> Result<(), OrderError> {
        let caller = self.now().caller(powers, motion)?;
        self.realm.congress.motions.push(motion);
        self.realm.congress.motions.sort();
        self.cx.bind();
        self.announce(News::Called(caller, motion));
        Ok(())
    }

    /// 5.1: an alliance of one is at an end.
    fn leave(&mut self, powers: Powers) -> Result<(), OrderError> {
        let mut allied = (powers.iter()).filter_map(|it| Some((it, self.realm.alliance[it]?)));
        let (power, alliance) = match (allied.next(), allied.next()) {
            (Some(only), None) => only,
            (None, _) => return Err(AllianceError::InNoAlliance.into()),
            (Some((first, _)), Some(_)) => return Err(AllianceError::SeveralAllied(first).into()),
        };
        drop(allied);
        let rest = self.realm.side(power).without(power);
        self.realm.alliance[power] = None;
        let dissolved = rest.len() < 2;
        if dissolved {
            rest.iter().for_each(|it| self.realm.alliance[it] = None);
        }
        self.cx.bind();
        self.announce(News::Left {
            power,
            alliance,
            dissolved,
        });
        for (movers, stayers) in [(Powers::one(power), rest), (rest, Powers::one(power))] {
            for (owner, place) in self.now().mingled(movers, stayers) {
                self.displace(owner, place);
            }
        }
        self.lapse_impossible_offers();
        Ok(())
    }
}

impl Situation<'_> {
    /// Where land units or leaders on the side of `movers` stand among units of `stayers`.
    fn mingled(self, movers: Powers, stayers: Powers) -> Vec<(Owner, Place)> {
        let of = |side: Powers, owner| self.patron(owner).is_some_and(|it| side.contains(it));
        let land = self.units.iter().filter(|unit| unit.arm.is_land());
        let leaders = (self.leaders.values()).filter_map(|at| at.owner().zip(at.place()));
        let mut found: Vec<_> = (land.map(|unit| (unit.owner, unit.place)).chain(leaders))
            .filter(|&(owner, _)| of(movers, owner))
            .filter(|&(_, place)| self.land_units_in(place).any(|it| of(stayers, it.owner)))
            .collect();
        found.sort();
        found.dedup();
        found
    }
}
