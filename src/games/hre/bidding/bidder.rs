//! Every bid or dismissal that one power could add to its sealed order.

use std::collections::BTreeSet;

use super::{Bids, Lot, legality, lot, worth};
use crate::engine::{Answer, Choice, FieldKind, count};
use crate::games::hre::{Cards, Power, Situation, finances};

pub type OutlookIfWon<'a> = dyn Fn(Power, Cards, u32) -> String + 'a;

/// One of a seat's powers, and its order so far.
pub struct Bidder<'a> {
    pub now: Situation<'a>,
    pub power: Power,
    pub sealed: &'a Bids,
    pub prefix: String,

    /// What winning some cards for a price would do to the forecast. With none, lots are not described.
    pub outlook: Option<&'a OutlookIfWon<'a>>,
}

impl Bidder<'_> {
    pub fn answers(&self, lots: &[Lot]) -> Vec<Answer> {
        let open = lots
            .iter()
            .copied()
            .filter(|&lot| !legality::bears_grudge(self.now.realm, lot, self.power));
        let (cards, hirelings): (Vec<_>, Vec<_>) =
            open.partition(|lot| matches!(lot, Lot::Card(_)));
        let (own, others): (Vec<_>, Vec<_>) = cards.into_iter().partition(|&lot| self.holds(lot));
        let mut answers = Vec::new();
        let mut add = |heading: &str, group: Vec<Answer>| {
            let heading = match self.prefix.is_empty() {
                true => heading.to_owned(),
                false => format!("{}: {}", self.power.name(), heading.to_lowercase()),
            };
            answers.extend(group.into_iter().map(|answer| answer.group(&heading)));
        };
        let in_crowns = |lots: &[Lot]| {
            let quiet = lots.iter().filter(|&&lot| self.challenger(lot).is_none());
            quiet.filter_map(|&lot| self.in_crowns(lot)).collect()
        };
        add("Take back", self.cancellations());
        add("States", in_crowns(&others));
        add("Defend your own states", in_crowns(&own));
        add("Mercenaries", in_crowns(&hirelings));
        add(
            "Offer a leader land",
            hirelings
                .iter()
                .filter_map(|&lot| self.with_land(lot))
                .collect(),
        );
        if self.now.realm.auction.is_opening() {
            add("Dismiss mercenaries", self.dismissals());
        }
        answers
    }

    /// The bids that would keep what others are taking from the power.
    pub fn defences(&self, lots: &[Lot]) -> impl Iterator<Item = Answer> {
        let attacked = lots.iter().filter(|&&lot| {
            self.challenger(lot).is_some()
                && !legality::bears_grudge(self.now.realm, lot, self.power)
        });
        attacked.filter_map(|&lot| Some(self.in_crowns(lot)?.group("Yours, and under attack")))
    }

    /// Another player's power that leads the bidding for a lot that this one holds.
    pub fn challenger(&self, lot: Lot) -> Option<Power> {
        let leader = self.now.realm.auction.lead(lot)?.power;
        let fellows = self.now.scenario.seating.fellows(self.power);
        (self.holds(lot) && !fellows.contains(leader)).then_some(leader)
    }

    /// The crowns that are in no bid.
    pub fn crowns_left(&self) -> u32 {
        let committed = legality::crowns_committed(self.now, self.power, self.sealed, None);
        self.now.realm.crowns[self.power].saturating_sub(committed)
    }

    pub fn holds(&self, lot: Lot) -> bool {
        lot::holder_of(self.now.realm, lot) == Some(self.power)
    }

    fn answer(&self, label: String, order: &str) -> Answer {
        let label = self.now.scenario.seating.label(self.power, label);
        Answer::new(label, format!("{}{order}", self.prefix))
    }

    fn in_crowns(&self, lot: Lot) -> Option<Answer> {
        let answer = self.bid(lot, worth::crowns_to_lead(self.now, self.power, lot))?;
        let answer = self.with_sealed_bid(answer, lot);
        Some(match self.outlook {
            Some(outlook) => self.describe(answer, lot, outlook),
            None => answer,
        })
    }

    /// The least number of crowns is one that will do with any of the cards listed.
    fn with_land(&self, lot: Lot) -> Option<Answer> {
        let (now, power, Lot::Leader(_)) = (self.now, self.power, lot) else {
            return None;
        };
        let least = |card| worth::crowns_to_lead_with(now, power, lot, Some(card));
        let most = legality::most_to_bid(now, power, self.sealed, lot);
        let cards: Cards = legality::cards_to_pledge(now, power, self.sealed, lot)
            .filter(|card| least(card) <= most);
        let mut answer = self.bid(lot, cards.iter().map(least).max()?)?;
        answer.label = (now.scenario.seating)
            .label(power, format!("Offer land to {}", lot.name(now.scenario)));
        answer.pattern.push_str(" with {card}");
        let choices = cards.iter().map(|card| {
            let info = &now.scenario[card];
            Choice::new(&info.id, &info.name).note(format!(
                "counts as {}",
                count(worth::land_worth(now.scenario, Some(card)), "crown")
            ))
        });
        let answer = answer.field("card", "Card", FieldKind::choices(choices));
        let answer = self.with_sealed_bid(answer, lot);
        Some(answer.note("If you win, the card is his: it gives you no income, vote or points."))
    }

    /// A new bid for a lot replaces the one before, so its form begins from that.
    fn with_sealed_bid(&self, answer: Answer, lot: Lot) -> Answer {
        let (scenario, Some(bid)) = (self.now.scenario, self.sealed.on(lot)) else {
            return answer;
        };
        let post = bid.at.map_or("", |place| &scenario[place].id);
        let card = bid.with.map_or("", |card| &scenario[card].id);
        let answer = answer.current("crowns", bid.crowns);
        answer.current("post", post).current("card", card)
    }

    fn bid(&self, lot: Lot, least: u32) -> Option<Answer> {
        let (now, scenario) = (self.now, self.now.scenario);
        let most = Some(legality::most_to_bid(now, self.power, self.sealed, lot))
            .filter(|&most| least <= most)?;
        let crowns = FieldKind::number(least, most);
        let order = format!("bid {} {{crowns}}", lot.id(scenario));
        let mut answer = self
            .answer(format!("Bid for {}", lot.name(scenario)), &order)
            .field("crowns", "Crowns", crowns);
        let mut posts: Vec<_> = match lot {
            Lot::Leader(_) if !self.holds(lot) => {
                legality::leader_posts(now, self.power).iter().collect()
            }
            _ => return Some(answer),
        };
        if !posts.is_empty() {
            posts.sort_by_key(|&place| place != scenario.powers[self.power].capital);
            let choices = posts
                .into_iter()
                .map(|place| Choice::new(&scenario[place].id, &scenario[place].name));
            answer.pattern.push_str(" at {post}");
            answer = answer.field("post", "He joins you in", FieldKind::choices(choices));
        }
        Some(answer)
    }

    fn cancellations(&self) -> Vec<Answer> {
        let scenario = self.now.scenario;
        let leaders = self
            .sealed
            .dismissals
            .iter()
            .filter_map(|line| line.leader().map(Lot::Leader));
        let lots: BTreeSet<_> = self
            .sealed
            .bids
            .iter()
            .map(|bid| bid.lot)
            .chain(leaders)
            .collect();
        let each = lots.into_iter().map(|lot| {
            self.answer(
                format!("Take back the order for {}", lot.name(scenario)),
                &format!("cancel {}", lot.id(scenario)),
            )
        });
        let all = (!self.sealed.is_empty()).then(|| self.answer("Start again".into(), "cancel"));
        each.chain(all).collect()
    }

    fn dismissals(&self) -> Vec<Answer> {
        let (now, scenario, power) = (self.now, self.now.scenario, self.power);
        let hired = now
            .realm
            .units
            .iter()
            .filter(|unit| unit.mercenary && unit.owner == power.into());
        let stacks: BTreeSet<_> = hired.map(|unit| (unit.place, unit.arm)).collect();
        let units = stacks.into_iter().filter_map(|(place, arm)| {
            let (info, left) = (
                &scenario[place],
                legality::dischargeable(now.realm, power, self.sealed, arm, place),
            );
            let order = format!("discharge {{units}} {} in {}", arm.id(), info.id);
            let answer = self.answer(
                format!("Discharge {} in {}", arm.noun(2), info.name),
                &order,
            );
            (left > 0).then(|| answer.field("units", "Units", FieldKind::number(1, left)))
        });
        let leaders = finances::mercenary_leaders(now, power).iter().flat_map(|leader| {
            let (info, odds) = (&scenario[leader], scenario.bidding.assassination_succeeds_up_to);
            [
                self.answer(format!("Discharge {}", info.name), &format!("discharge {}", info.id))
                    .note("His troops stay with you, and his lands become independent."),
                self.answer(format!("Assassinate {}", info.name), &format!("assassinate {}", info.id)).note(format!(
                    "On a die of {odds} or less he dies, and you get his lands. Otherwise he quits, and his mercenaries turn marauder."
                )),
            ]
        });
        units.chain(leaders).collect()
    }
}
