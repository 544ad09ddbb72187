//! Adding lines to a sealed order, each only if the rules would take it. The bot does it this way too.

use crate::games::hre::bidding::{self, Bid, Bids, Lot};
use crate::games::hre::finances::{self, Account, Line};
use crate::games::hre::{Power, Secrets, Situation, Status, View};

/// So that three powers' lines fit in one order.
const MAX_LINES: usize = 30;

/// One power's finances.
pub struct Ledger<'a> {
    view: &'a View,
    account: Account,
    added: Vec<Line>,
}

impl<'a> Ledger<'a> {
    pub fn new(view: &'a View, power: Power, secrets: &Secrets) -> Self {
        let lines = finances::own_account(view, power, &secrets.budget.lines).sound_lines();
        Self {
            view,
            account: finances::own_account(view, power, &lines),
            added: Vec::new(),
        }
    }

    /// The position once the order is carried out.
    pub fn after(&self) -> Situation<'_> {
        Situation::new(&self.view.scenario, &self.account.after)
    }

    pub fn balance(&self) -> u32 {
        self.account.balance()
    }

    /// Event 12: whether any loss to the Huguenots is still to be chosen.
    pub fn yields_unchosen(&self) -> bool {
        !self.account.yielded.is_empty()
    }

    /// Whether the treasury leaves any unit unpaid.
    pub fn is_short(&self) -> bool {
        !self.account.short.is_empty()
    }

    /// Says whether the line was legal, and cost nothing or left `keep` crowns.
    pub fn add(&mut self, line: Line, keep: u32) -> bool {
        let lines = [self.account.sound_lines(), vec![line]].concat();
        let account = finances::own_account(self.view, self.account.power, &lines);
        let fits = lines.len() <= MAX_LINES
            && account.is_sound()
            && account.balance() >= keep.min(self.balance());
        if fits {
            self.account = account;
            self.added.push(line);
        }
        fits
    }

    /// Conquests first, since they pay nothing, and then the richest cards.
    pub fn upgrade_all(&mut self, keep: u32) {
        let (now, power) = (self.view.situation(), self.account.power);
        let mut cards: Vec<_> = now
            .realm
            .cards
            .keys()
            .iter()
            .filter(|&card| finances::upgrade(now, power, card).is_some())
            .collect();
        cards.sort_by_key(|&card| {
            std::cmp::Reverse((
                now.realm.cards[card] == Status::Conquered(power),
                now.scenario[card].value,
            ))
        });
        for card in cards {
            self.add(Line::Upgrade(card), keep);
        }
    }

    pub fn orders(&self) -> Vec<String> {
        let scenario = &self.view.scenario;
        let prefix = scenario.seating.prefix(self.account.power);
        self.added
            .iter()
            .map(|line| format!("{prefix}{}", line.text(scenario)))
            .collect()
    }
}

/// One power's bids in this round.
pub struct BidSheet<'a> {
    now: Situation<'a>,
    power: Power,
    sealed: Bids,
    pub orders: Vec<String>,
}

impl<'a> BidSheet<'a> {
    pub fn new(now: Situation<'a>, power: Power, secrets: &Secrets) -> Self {
        Self {
            now,
            power,
            sealed: secrets.bids.clone(),
            orders: Vec::new(),
        }
    }

    /// The crowns that are in no bid.
    pub fn free(&self) -> u32 {
        self.now.realm.crowns[self.power].saturating_sub(bidding::crowns_committed(
            self.now,
            self.power,
            &self.sealed,
            None,
        ))
    }

    /// The least bid that would lead, unless the power or another of its player's leads already.
    pub fn raise(&self, lot: Lot) -> Option<u32> {
        let fellows = self.now.scenario.seating.fellows(self.power);
        let leads = self
            .now
            .realm
            .auction
            .lead(lot)
            .is_some_and(|lead| fellows.contains(lead.power));
        (!leads).then(|| bidding::crowns_to_lead(self.now, self.power, lot))
    }

    /// A bid that is written already stays as it is.
    pub fn add(&mut self, bid: Bid) -> bool {
        let (now, scenario) = (self.now, self.now.scenario);
        let fits = self.orders.len() < MAX_LINES
            && self.sealed.on(bid.lot).is_none()
            && bidding::check_bid(now, self.power, &self.sealed, bid).is_ok();
        if fits {
            let at = bid
                .at
                .map_or(String::new(), |place| format!(" at {}", scenario[place].id));
            let with = bid
                .with
                .map_or(String::new(), |card| format!(" with {}", scenario[card].id));
            let prefix = scenario.seating.prefix(self.power);
            self.orders.push(format!(
                "{prefix}bid {} {}{at}{with}",
                bid.lot.id(scenario),
                bid.crowns
            ));
            self.sealed.bids.push(bid);
        }
        fits
    }
}

/// The lines of each of the seat's awaited powers, and one `done`.
pub fn sealed_order(view: &View, mut lines: impl FnMut(Power, &Secrets) -> Vec<String>) -> String {
    let awaited = view
        .own()
        .filter(|(power, _)| view.realm.awaiting().contains(*power));
    let lines: Vec<_> = awaited
        .flat_map(|(power, secrets)| lines(power, secrets))
        .chain(["done".to_owned()])
        .collect();
    lines.join("\n")
}
