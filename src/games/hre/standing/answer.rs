//! What a seat's book says to the open question.

use super::error::StandingError;
use super::routine::policy_in_force;
use super::{BidSheet, Ledger, Plan, Policy, Subject, sealed};
use crate::engine::standing::{Book, DueOrder, IfRefused};
use crate::games::hre::alliances::Motion;
use crate::games::hre::bidding::{self, Bid, Lot};
use crate::games::hre::finances::{self, Line};
use crate::games::hre::war::{self, BattlePlan, Engagement, Order, Question, Refuge, Side};
use crate::games::hre::{Power, Secrets, Step, View};

pub fn consult(view: &View, book: &mut Book) -> Option<DueOrder> {
    let now = view.situation();
    let power = (now.realm.awaiting() & view.mine).iter().next()?;
    let subjects: &[Subject] = match (
        now.realm.step,
        now.realm.motion(),
        now.realm.campaign.question,
    ) {
        (Step::Finances, ..) => &[Subject::Finances],
        (Step::Bidding, ..) if !now.realm.auction.is_opening() => {
            &[Subject::Raise, Subject::Defend]
        }
        (Step::Alliances, None, _) => &[Subject::Ready],
        (Step::Alliances, Some(Motion::Election), _) => &[Subject::Vote],
        (Step::Alliances, Some(Motion::Diet(_)), _) => &[Subject::Diet],
        (Step::Movement, _, Question::Move) => return Plan::consult(book, now, power),
        (Step::Movement, _, Question::Meet(_)) => &[Subject::Fight],
        (Step::Movement, _, Question::Retreat(_)) => &[Subject::Retreat],
        (Step::Movement, _, Question::Plan(engagement)) => {
            return battle_plan(view, book, engagement, power);
        }
        (Step::Bidding | Step::Over, ..) => &[],
    };
    let policies: Vec<_> = subjects
        .iter()
        .filter_map(|&it| policy_in_force(view, book, it))
        .collect();
    let policy = policies.first()?;
    let order = match (policy, now.realm.campaign.question) {
        (&Policy::Finances { keep, cedes }, _) => return Some(finances(view, keep, cedes)),
        (Policy::Raise(_) | Policy::Defend(_), _) => {
            sealed::sealed_order(view, |power, secrets| bids(view, power, secrets, &policies))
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
        (&Policy::Fight(percent), _) if stands(view, percent) => "fight".to_owned(),
        (Policy::Fight(_), _) => "withdraw".to_owned(),
        (Policy::Retreat(ranked), Question::Retreat(clash)) => {
            let open = war::refuges(now, &clash);
            let chosen = ranked
                .iter()
                .map(|&place| Refuge::Province(place))
                .find(|it| open.contains(it));
            Order::Retreat(chosen.or(open.first().copied())?).text(now.scenario)
        }
        (Policy::Retreat(_) | Policy::Formation(_), _) => return None,
    };
    Some(due(policy.subject(), order))
}

fn due(subject: Subject, order: String) -> DueOrder {
    DueOrder {
        key: subject.key(),
        noun: "standing order",
        order,
        refusal: None,
        if_refused: IfRefused::Stop,
    }
}

fn stands(view: &View, percent: u32) -> bool {
    let [theirs, ours] = Side::BOTH.map(|side| war::engaged_strength(&view.realm, side));
    ours * 100 >= percent * theirs
}

/// 13.3: a formation does not say whether to fight, so where there is that choice it takes both.
fn battle_plan(view: &View, book: &Book, engagement: Engagement, power: Power) -> Option<DueOrder> {
    let now = view.situation();
    let prefix = now.scenario.seating.prefix(power);
    if engagement.may_withdraw(now, engagement.side_of(now, power))
        && let Policy::Fight(percent) = policy_in_force(view, book, Subject::Fight)?
        && !stands(view, percent)
    {
        return Some(due(Subject::Fight, prefix + "withdraw"));
    }
    let Policy::Formation(formation) = policy_in_force(view, book, Subject::Formation)? else {
        return None;
    };
    Some(due(
        Subject::Formation,
        prefix + &BattlePlan::from(formation).text(),
    ))
}

/// It never lets a card, a leader or a unit go unless it was told to.
fn finances(view: &View, keep: u32, cedes: bool) -> DueOrder {
    let mut error = None;
    let order = sealed::sealed_order(view, |power, secrets| {
        let ledger = budget(view, power, secrets, keep, cedes);
        let landless = finances::owed_land(ledger.after(), power).iter().next();
        error = error
            .or(landless.map(|leader| StandingError::DemandsLand(leader, power)))
            .or(ledger.yields_unchosen().then_some(StandingError::Huguenots))
            .or(ledger.is_short().then_some(StandingError::CannotPay(power)));
        ledger.orders()
    });
    DueOrder {
        key: Subject::Finances.key(),
        noun: "standing order for the finances",
        order,
        refusal: error.map(|error| error.refusal(&view.scenario)),
        if_refused: IfRefused::Ask,
    }
}

fn budget<'a>(
    view: &'a View,
    power: Power,
    secrets: &Secrets,
    keep: u32,
    cedes: bool,
) -> Ledger<'a> {
    let mut ledger = Ledger::new(view, power, secrets);
    for leader in finances::owed_land(ledger.after(), power)
        .iter()
        .filter(|_| cedes)
    {
        let cards = finances::cedable(ledger.after(), power);
        if let Some(card) = view.scenario.cheapest(cards) {
            ledger.add(Line::Cede(card, leader), 0);
        }
    }
    ledger.upgrade_all(keep);
    ledger
}

/// Limits are met in the order written, and then the power's cards are defended, the richest first.
fn bids(view: &View, power: Power, secrets: &Secrets, policies: &[Policy]) -> Vec<String> {
    let now = view.situation();
    let mut ours = bidding::lots_on_sale(now);
    ours.retain(|&lot| {
        matches!(lot, Lot::Card(_)) && bidding::holder_of(now.realm, lot) == Some(power)
    });
    ours.sort_by_key(|&lot| std::cmp::Reverse(bidding::value_of(now, lot)));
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
        // A limit is on what would be paid, which is more after an attack on Nürnberg.
        let most = most / bidding::surcharge(now, power, lot).max(1);
        if let Some(crowns) = sheet.raise(lot).filter(|&crowns| crowns <= most) {
            sheet.add(Bid::new(lot, crowns));
        }
    }
    sheet.orders
}
