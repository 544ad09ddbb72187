//! What a seat's book says to the open question.

use super::{BidSheet, Ledger, Plan, Policy, Subject};
use crate::engine::standing::{Book, Reply};
use crate::games::hre::alliances::Motion;
use crate::games::hre::bidding::{Bid, Lot};
use crate::games::hre::finances::Line;
use crate::games::hre::war::{Order, Question, Refuge, Side};
use crate::games::hre::{Power, Secrets, Step, View};

pub fn consult(view: &View, book: &mut Book) -> Option<Reply> {
    let now = view.situation();
    let power = (now.awaiting() & view.mine).iter().next()?;
    let subjects: &[Subject] = match (now.step, now.motion(), now.campaign.question) {
        (Step::Finances, ..) => &[Subject::Finances],
        (Step::Bidding, ..) if !now.auction.is_opening() => &[Subject::Raise, Subject::Defend],
        (Step::Alliances, None, _) => &[Subject::Ready],
        (Step::Alliances, Some(Motion::Election), _) => &[Subject::Vote],
        (Step::Alliances, Some(Motion::Diet(_)), _) => &[Subject::Diet],
        (Step::Movement, _, Question::Move) => return Plan::consult(book, now, power),
        (Step::Movement, _, Question::Meet(_)) => &[Subject::Fight],
        (Step::Movement, _, Question::Retreat(_)) => &[Subject::Retreat],
        (Step::Bidding | Step::Over, ..) => &[],
    };
    let policies: Vec<_> = subjects
        .iter()
        .filter_map(|&it| Policy::of(view, book, it))
        .collect();
    let policy = policies.first()?;
    let order = match (policy, now.campaign.question) {
        (&Policy::Finances(keep), _) => {
            view.sealed_order(|power, secrets| finances(view, power, secrets, keep))
        }
        (Policy::Raise(_) | Policy::Defend(_), _) => {
            view.sealed_order(|power, secrets| bids(view, power, secrets, &policies))
        }
        (Policy::Ready, _)
            if view
                .offers
                .open()
                .any(|offer| view.seat.is_some_and(|seat| offer.parties.contains(seat))) =>
        {
            return None;
        }
        (Policy::Ready, _) => "ready".to_owned(),
        (Policy::Vote(candidate), _) => format!("vote {}", candidate.id()),
        (Policy::Diet(yes), _) => if *yes { "vote yes" } else { "vote no" }.to_owned(),
        (Policy::Fight(percent), _) => {
            let [theirs, ours] = Side::BOTH.map(|side| now.engaged_strength(side));
            if ours * 100 >= percent * theirs {
                "fight"
            } else {
                "withdraw"
            }
            .to_owned()
        }
        (Policy::Retreat(ranked), Question::Retreat(clash)) => {
            let open = now.refuges(&clash);
            let chosen = ranked
                .iter()
                .map(|&place| Refuge::Province(place))
                .find(|it| open.contains(it));
            Order::Retreat(chosen.or(open.first().copied())?).text(now.scenario)
        }
        (Policy::Retreat(_), _) => return None,
    };
    Some(Reply {
        key: policy.subject().key(),
        noun: "standing order",
        order,
        objection: None,
    })
}

impl View {
    /// The lines of each of the seat's awaited powers, and one `done`.
    pub fn sealed_order(&self, mut lines: impl FnMut(Power, &Secrets) -> Vec<String>) -> String {
        let awaited = self
            .own()
            .filter(|(power, _)| self.realm.awaiting().contains(*power));
        let lines: Vec<_> = awaited
            .flat_map(|(power, secrets)| lines(power, secrets))
            .chain(["done".to_owned()])
            .collect();
        lines.join("\n")
    }
}

fn finances(view: &View, power: Power, secrets: &Secrets, keep: u32) -> Vec<String> {
    let mut ledger = Ledger::new(view, power, secrets);
    for leader in ledger.after().owed_land(power).iter() {
        if let Some(card) = ledger
            .after()
            .scenario
            .cheapest(ledger.after().cedable(power))
        {
            ledger.add(Line::Cede(card, leader), 0);
        }
    }
    ledger.upgrade_all(keep);
    ledger.orders()
}

/// Limits are met in the order written, and then the power's cards are defended, the richest first.
fn bids(view: &View, power: Power, secrets: &Secrets, policies: &[Policy]) -> Vec<String> {
    let now = view.situation();
    let mut ours = now.lots();
    ours.retain(|&lot| matches!(lot, Lot::Card(_)) && now.lot_holder(lot) == Some(power));
    ours.sort_by_key(|&lot| std::cmp::Reverse(now.lot_value(lot)));
    let limits = policies.iter().flat_map(|policy| match policy {
        Policy::Raise(limits) => limits
            .iter()
            .filter(|it| it.power == power)
            .map(|it| (it.lot, it.crowns))
            .collect(),
        &Policy::Defend(crowns) => ours.iter().map(|&lot| (lot, crowns)).collect(),
        _ => Vec::new(),
    });
    let mut sheet = BidSheet::new(now, power, secrets);
    for (lot, most) in limits {
        if let Some(crowns) = sheet.raise(lot).filter(|&crowns| crowns <= most) {
            sheet.add(Bid::new(lot, crowns));
        }
    }
    sheet.orders
}
