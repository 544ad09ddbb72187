//! A seat's own sealed bids, and the bids that lead.

use super::{Bid, Bids, RULE, legality, lot, worth};
use crate::engine::{Column, Panel, Prose, Span, Table, count};
use crate::games::hre::{Power, Scenario, Situation, View};
use crate::prose;

pub fn worksheets(view: &View) -> Vec<Panel> {
    let now = view.situation();
    let own = (!view.mine.is_empty()).then(|| sealed_bids(view));
    let leads = (!now.realm.auction.leads.is_empty()).then(|| leading_bids(now));
    own.into_iter().chain(leads).collect()
}

fn panel(id: &'static str, title: &str, table: Table, notes: Vec<Prose>) -> Panel {
    Panel {
        notes,
        rule: Some(RULE),
        ..Panel::new(id, title, table.columns, table.rows)
    }
}

fn sealed_bids(view: &View) -> Panel {
    let mut rows = Vec::new();
    for (power, secrets) in view.own() {
        if view.mine.len() > 1 {
            rows.push(vec![
                Span::Strong(power.name().into()).into(),
                prose![],
                prose![],
            ]);
        }
        rows.extend(account(view.situation(), power, &secrets.bids));
    }
    let columns = vec![
        Column::text("Item"),
        Column::number("Counts as"),
        Column::number("Crowns"),
    ];
    let notes = vec![prose![
        "Nobody else sees a sealed bid unless it leads. Only winning bids are paid."
    ]];
    panel("sealed-bids", "Your bids", Table { columns, rows }, notes)
}

/// From a power's treasury down to what it has left to bid.
fn account(now: Situation, power: Power, sealed: &Bids) -> Vec<Vec<Prose>> {
    let (scenario, treasury) = (now.scenario, now.realm.crowns[power]);
    let row = |state: &str, bid: Bid, cost: u32| {
        let item = prose![state, ": ", terms(scenario, bid)];
        vec![
            item,
            prose![worth::appraise(now, power, bid).effective],
            prose![-i64::from(cost)],
        ]
    };
    let locked = now.realm.auction.leads_of(power);
    let new = sealed.bids.iter().map(|&bid| {
        let cost = worth::appraise(now, power, bid).cost;
        match locked.clone().find(|lead| lead.bid.lot == bid.lot) {
            Some(lead) => row("Raised", bid, cost.saturating_sub(lead.cost)),
            None => row("Sealed", bid, cost),
        }
    });
    let left = treasury.saturating_sub(legality::crowns_committed(now, power, sealed, None));
    let mut rows = vec![vec![prose!["Treasury"], prose![], prose![treasury]]];
    rows.extend(
        sealed
            .dismissals
            .iter()
            .map(|&line| vec![line.words(scenario).into(), prose![], prose![]]),
    );
    rows.extend(
        locked
            .clone()
            .map(|lead| row("Locked", lead.bid, lead.cost))
            .chain(new),
    );
    rows.push(vec![
        prose!["Left to bid"],
        prose![],
        Span::Strong(left.to_string()).into(),
    ]);
    rows
}

fn terms(scenario: &Scenario, bid: Bid) -> String {
    let post = bid
        .at
        .map(|place| format!(", to stand in {}", scenario[place].name));
    format!(
        "{} for {}{}",
        bid.offer(scenario),
        bid.lot.name(scenario),
        post.unwrap_or_default()
    )
}

fn leading_bids(now: Situation) -> Panel {
    let scenario = now.scenario;
    let rows = now.realm.auction.leads.iter().map(|lead| {
        let holder = lot::holder_of(now.realm, lead.bid.lot);
        vec![
            prose![lead.bid.lot.title(scenario)],
            holder.map_or_else(|| prose!["Nobody"], |holder| scenario.subject(holder)),
            scenario.subject(lead.power),
            prose![lead.bid.offer(scenario)],
            prose![lead.effective],
        ]
    });
    let mut columns = Vec::from(["Lot", "Holder", "Leader", "Bid"].map(Column::text));
    columns.push(Column::number("Counts as"));
    let left = (scenario.options.bidding_rounds + 1).saturating_sub(now.realm.auction.round);
    let notes = vec![prose![
        "At most ",
        count(left, "round"),
        " left, counting this one."
    ]];
    panel(
        "leading-bids",
        "Leading bids",
        Table {
            columns,
            rows: rows.collect(),
        },
        notes,
    )
}
