//! Whether a line may be added to a power's sealed order.

use super::{Bid, Bids, Dismissal, Lot, RULE};
use crate::engine::{Refusal, Rule, count};
use crate::games::hre::referee::Ruling;
use crate::games::hre::{Arm, Cards, Place, Places, Power, Situation};

impl Situation<'_> {
    /// 4.6: the crowns in a power's locked and new bids, those for `except` aside. Where it
    /// raises its own bid, only the dearer of the two counts.
    pub fn crowns_committed(self, power: Power, sealed: &Bids, except: Option<Lot>) -> u32 {
        let locked = self
            .auction
            .leads_of(power)
            .filter(|lead| Some(lead.bid.lot) != except);
        let new = sealed
            .bids
            .iter()
            .filter(|bid| Some(bid.lot) != except)
            .map(|bid| {
                let own = locked.clone().find(|lead| lead.bid.lot == bid.lot);
                let cost = bid.crowns * self.surcharge(power, bid.lot);
                cost.saturating_sub(own.map_or(0, |lead| lead.cost))
            });
        new.sum::<u32>() + locked.map(|lead| lead.cost).sum::<u32>()
    }

    /// The most that a power can bid for a lot, beside its other bids.
    pub fn most_to_bid(self, power: Power, sealed: &Bids, lot: Lot) -> u32 {
        let left =
            self.crowns[power].saturating_sub(self.crowns_committed(power, sealed, Some(lot)));
        left / self.surcharge(power, lot)
    }

    /// 3.4 and 4.3: the cards that a power can add to a bid for a leader.
    pub fn cards_to_pledge(self, power: Power, sealed: &Bids, lot: Lot) -> Cards {
        let bids = self
            .auction
            .leads_of(power)
            .map(|lead| &lead.bid)
            .chain(&sealed.bids);
        let pledged: Cards = bids
            .filter(|bid| bid.lot != lot)
            .filter_map(|bid| bid.with)
            .collect();
        self.cedable(power) - pledged
    }

    /// 4.3: where a power can have a new leader stand.
    pub fn leader_posts(self, power: Power) -> Places {
        self.controlled_provinces(power)
            .filter(|place| self.admits(place, power.into()))
    }

    /// 4.2
    pub fn bears_grudge(self, lot: Lot, power: Power) -> bool {
        matches!(lot, Lot::Leader(leader) if self.auction.grudges.contains(&(leader, power)))
    }

    /// Whether a power that has written nothing yet has any legal bid in this round.
    pub(super) fn could_bid(self, power: Power) -> bool {
        let blank = Bids::default();
        self.lots().into_iter().any(|lot| {
            let land =
                matches!(lot, Lot::Leader(_)).then(|| self.cards_to_pledge(power, &blank, lot));
            let best =
                land.and_then(|cards| cards.iter().max_by_key(|&card| self.scenario[card].value));
            !self.bears_grudge(lot, power)
                && self.crowns_to_lead_with(power, lot, best)
                    <= self.most_to_bid(power, &blank, lot)
        })
    }

    /// A bid takes the place of any earlier one for its lot.
    pub fn check_bid(self, power: Power, sealed: &Bids, bid: Bid) -> Ruling {
        self.check_lot(power, bid.lot)?;
        self.check_terms(power, sealed, bid)?;
        self.check_amount(power, bid)?;
        self.check_means(power, sealed, bid)
    }

    pub(super) fn check_lot(self, power: Power, lot: Lot) -> Ruling {
        let name = || lot.name(self.scenario);
        if let Some(bar) = self.lot_bar(lot) {
            Err(bar.refusal(lot, self.scenario))
        } else if self.bears_grudge(lot, power) {
            let reason = format!(
                "{} will never again serve {}, who tried to have him killed",
                name(),
                power.in_sentence()
            );
            Err(Refusal::new(reason).rule(Rule("4.2")))
        } else if !self.auction.is_opening() && self.auction.lead(lot).is_none() {
            Err(Refusal::new(format!(
                "Bidding for {} was not opened in the first round",
                name()
            ))
            .rule(RULE))
        } else {
            Ok(())
        }
    }

    fn check_terms(self, power: Power, sealed: &Bids, bid: Bid) -> Ruling {
        let (scenario, who) = (self.scenario, power.in_sentence());
        if let Some(place) = bid
            .at
            .filter(|&place| !self.leader_posts(power).contains(place))
        {
            let reason = format!("A leader cannot join {who} in {}", scenario[place].name);
            let hint = "Name a province that you control and can enter, or none for your capital.";
            return Err(Refusal::new(reason).rule(Rule("4.3")).hint(hint));
        }
        if let Some(card) = bid
            .with
            .filter(|&card| !self.cards_to_pledge(power, sealed, bid.lot).contains(card))
        {
            let reason = format!(
                "{} cannot offer {}",
                power.as_subject(),
                scenario[card].name
            );
            let hint = "Offer a card that you hold, that is in no other bid, and that is neither a reserve card nor the crown.";
            return Err(Refusal::new(reason).rule(Rule("4.3")).hint(hint));
        }
        Ok(())
    }

    pub(super) fn check_amount(self, power: Power, bid: Bid) -> Ruling {
        let least = self.crowns_to_lead_with(power, bid.lot, bid.with);
        if bid.crowns >= least {
            return Ok(());
        }
        let (short, rule) = match self.auction.lead(bid.lot) {
            Some(lead) => (
                format!("does not beat the leading bid of {}", lead.effective),
                RULE,
            ),
            None if self.lot_holder(bid.lot) == Some(power) => ("so is no bid".into(), Rule("4.5")),
            None => (format!("the price is {}", self.price(bid.lot)), Rule("4.5")),
        };
        let reason = format!(
            "At {}, that bid for {} counts as {}, and {short}",
            self.multiplier(power, bid.lot),
            bid.lot.name(self.scenario),
            self.appraise(power, bid).effective
        );
        Err(Refusal::new(reason)
            .rule(rule)
            .hint(format!("Bid at least {}.", count(least, "crown"))))
    }

    fn check_means(self, power: Power, sealed: &Bids, bid: Bid) -> Ruling {
        if bid.crowns <= self.most_to_bid(power, sealed, bid.lot) {
            return Ok(());
        }
        let cost = count(self.appraise(power, bid).cost, "crown");
        let why = if self.surcharge(power, bid.lot) > 1 {
            " after the attack on Nürnberg"
        } else {
            ""
        };
        let others = match self.crowns_committed(power, sealed, Some(bid.lot)) {
            0 => String::new(),
            crowns => format!(", with {crowns} of them in other bids"),
        };
        let reason = format!(
            "That bid would cost {cost}{why}, and {} has {}{others}",
            power.in_sentence(),
            self.crowns[power]
        );
        Err(Refusal::new(reason).rule(RULE))
    }

    /// 4.2: the mercenaries of one type in a province that a power's order has not yet discharged.
    pub fn dischargeable(self, power: Power, sealed: &Bids, of: Arm, from: Place) -> u32 {
        let hired = self
            .units_in(from)
            .filter(|unit| unit.mercenary && unit.owner == power.into() && unit.arm == of);
        let going = sealed.dismissals.iter().map(|line| match *line {
            Dismissal::Units { count, arm, place } if (arm, place) == (of, from) => count,
            _ => 0,
        });
        (hired.count() as u32).saturating_sub(going.sum())
    }

    pub(super) fn check_dismissal(self, power: Power, sealed: &Bids, line: Dismissal) -> Ruling {
        let (scenario, who) = (self.scenario, power.as_subject());
        let reason = match line {
            _ if !self.auction.is_opening() => {
                "Mercenaries can be dismissed only in the first round of bidding".into()
            }
            Dismissal::Units { count: 0, .. } => "At least one unit must be discharged".into(),
            Dismissal::Units { count, arm, place } => {
                match self.dischargeable(power, sealed, arm, place) {
                    left if count <= left => return Ok(()),
                    left => format!(
                        "{who} has {left} mercenary {} left to discharge in {}",
                        arm.noun(left),
                        scenario[place].name
                    ),
                }
            }
            Dismissal::Discharge(leader) | Dismissal::Assassinate(leader) => {
                if self.mercenary_leaders(power).contains(leader) {
                    return Ok(());
                }
                format!(
                    "{} is not a mercenary in the pay of {}",
                    scenario[leader].name,
                    power.in_sentence()
                )
            }
        };
        Err(Refusal::new(reason).rule(Rule("4.2")))
    }
}
