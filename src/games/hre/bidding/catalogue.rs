//! What the auction's table says of each lot.

use super::bidder::{Bidder, OutlookIfWon};
use super::{Lot, lot, worth};
use crate::engine::{Answer, list};
use crate::games::hre::{Income, Leader, Power, Status};

impl Bidder<'_> {
    pub fn describe(&self, answer: Answer, lot: Lot, outlook: &OutlookIfWon) -> Answer {
        let (now, scenario, power) = (self.now, self.now.scenario, self.power);
        let (value, faith, place) = match lot {
            Lot::Card(card) => {
                let faith = list(now.faiths(card).iter().map(|faith| faith.name()), "or");
                (
                    lot::value_of(now, lot).to_string(),
                    faith,
                    scenario[card].provinces.iter().next(),
                )
            }
            Lot::Leader(leader) => (
                format!("rating {}", scenario[leader].rating),
                "Any".into(),
                None,
            ),
            Lot::Marauders(place) => (
                format!("strength {}", lot::value_of(now, lot)),
                "Any".into(),
                Some(place),
            ),
        };
        let holder = match (lot::holder_of(now.realm, lot), lot) {
            (None, _) => "Nobody".into(),
            (Some(holder), Lot::Card(card))
                if now.realm.cards[card] == Status::Influenced(holder) =>
            {
                format!("{} (influenced)", holder.name())
            }
            (Some(holder), _) => holder.name().to_owned(),
        };
        let lead = now
            .realm
            .auction
            .lead(lot)
            .map(|lead| format!("{} ({})", lead.effective, lead.power.name()));
        let mut answer = answer
            .fact("Lot", lot.title(scenario))
            .fact("Value", value)
            .fact("Holder", holder)
            .fact("Faith", faith)
            .fact("Price", lot::price(now, lot))
            .fact("Your multiplier", worth::multiplier(now, power, lot))
            .fact("Leading bid", lead.unwrap_or_else(|| "None".into()))
            .fact("Crowns to lead", worth::crowns_to_lead(now, power, lot));
        answer.place = place.map(|place| scenario[place].id.clone());
        let mut remarks = self.remarks(lot);
        match lot {
            Lot::Card(card) if !self.holds(lot) => {
                let own = self.sealed.on(lot).map(|bid| bid.crowns);
                let crowns = own.unwrap_or_else(|| worth::crowns_to_lead(now, power, lot));
                let price = crowns * worth::surcharge(now, power, lot);
                remarks.push(outlook(power, lot::sold_with(now, card), price));
            }
            Lot::Card(_) => {}
            Lot::Leader(_) | Lot::Marauders(_) => {
                remarks.push("Troops score only by what they take.".to_owned())
            }
        }
        answer.note = Some(remarks.join(" ")).filter(|note| !note.is_empty());
        answer
    }

    /// What the columns do not say.
    fn remarks(&self, lot: Lot) -> Vec<String> {
        let (now, scenario) = (self.now, self.now.scenario);
        let mut remarks = Vec::new();
        let mut remark =
            |applies: bool, text: &str| remarks.extend(applies.then(|| text.to_owned()));
        match lot {
            Lot::Card(card) => {
                let (info, others) = (&scenario[card], lot::sold_with(now, card).without(card));
                let names = list(others.iter().map(|card| &scenario[card].name), "and");
                remark(!others.is_empty(), &format!("With {names}."));
                remark(info.elector, "An elector.");
                remark(info.army.is_some(), "Has forces of its own.");
                remark(info.income == Income::None, "Its value gives no income.");
                remark(
                    info.income == Income::Quoted,
                    "Pays half to all but its original owner.",
                );
            }
            Lot::Leader(leader) => remark(true, self.terms_of(leader)),
            Lot::Marauders(_) => remark(true, "They become your mercenaries."),
        }
        remark(
            self.holds(lot) && now.realm.auction.lead(lot).is_none(),
            "You pay only if you beat a challenger.",
        );
        let fellows = scenario.seating.fellows(self.power).without(self.power);
        let lead = now.realm.auction.lead(lot).map(|lead| lead.power);
        let is_fellow = |power: Option<Power>| power.is_some_and(|it| fellows.contains(it));
        remark(
            is_fellow(lot::holder_of(now.realm, lot)),
            "Another of your own powers holds it.",
        );
        remark(is_fellow(lead), "Another of your own powers leads.");
        let surcharge = worth::surcharge(now, self.power, lot);
        remark(
            surcharge > 1,
            &format!("Each crown costs you {surcharge}, for attacking Nürnberg."),
        );
        let own = self
            .sealed
            .on(lot)
            .map(|bid| format!("Replaces your bid of {}.", bid.offer(scenario)));
        remarks.extend(own);
        remarks
    }

    /// 3.3 and 3.4
    fn terms_of(&self, leader: Leader) -> &'static str {
        let named = self.now.scenario.notables;
        if leader == named.wallenstein {
            "His army costs nothing to keep, but he demands a card every turn."
        } else if [named.mansfeld, named.saxe_weimar].contains(&leader) {
            "His army costs half to keep, and he demands a card from each new employer."
        } else {
            "His army costs half to keep."
        }
    }
}
