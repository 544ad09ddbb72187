//! A power's sealed order as a table, with its running balance (rule 3.2).

use super::news::{UNPAID, crowns, whereabouts};
use super::{Account, Line, RULE, account, land, receipts, upkeep};
use crate::engine::{Column, Panel, Prose, Span, Table};
use crate::games::hre::prompts::common::treasuries;
use crate::games::hre::{Power, Situation, View};
use crate::prose;

/// Each ledger's anchor, in the order of 1.1.
const ANCHORS: [&str; Power::ALL.len()] = [
    "ledger-austria",
    "ledger-spain",
    "ledger-bavaria",
    "ledger-france",
    "ledger-sweden",
    "ledger-palatine",
];

pub fn worksheets(view: &View) -> Vec<Panel> {
    let now = view.situation();
    let ledger = |account: Account| Panel {
        id: ANCHORS[account.power as usize],
        title: format!("The {} ledger", account.power.adjective()),
        table: Table {
            columns: vec![
                Column::text("Item"),
                Column::number("Cost"),
                Column::number("Balance"),
            ],
            rows: rows(now, &account),
        },
        notes: notes(now, account),
        rule: Some(RULE),
        folded: false,
        in_reports: false,
    };
    account::own_accounts(view).map(ledger).collect()
}

fn rows(now: Situation, account: &Account) -> Vec<Vec<Prose>> {
    let mut balance = now.realm.crowns[account.power];
    let mut rows = vec![vec![
        prose!["Treasury, after income"],
        prose![],
        prose![balance],
    ]];
    let mut spend = |item: Prose, cost: u32| {
        balance = balance.saturating_sub(cost);
        rows.push(vec![item, prose![cost], prose![balance]]);
    };
    let riot = now.realm.events.riot == Some(account.power);
    spend(
        prose![
            "Maintenance",
            if riot {
                ", with the rioters' extra pay"
            } else {
                ""
            }
        ],
        account.upkeep,
    );
    for (index, entry) in account.entries.iter().enumerate() {
        let item = prose![index + 1, ". ", entry.line.label(now.scenario)];
        match &entry.cost {
            Ok(cost) => spend(item, *cost),
            Err(why) => spend(
                prose![
                    item,
                    " ",
                    Span::Bad(format!("(void: {})", why.refusal(now.scenario).reason))
                ],
                0,
            ),
        }
    }
    let left = Span::Strong(account.balance().to_string());
    rows.push(vec![
        prose![Span::Strong("Left for bidding".into())],
        prose![],
        prose![left],
    ]);
    rows
}

/// What the seat would lose if it finished now, and the crowns that it has left.
pub fn briefing(view: &View) -> Vec<Prose> {
    let now = view.situation();
    let accounts: Vec<_> = account::own_accounts(view).collect();
    let left = accounts.iter().map(|it| (it.power, it.balance()));
    let warnings = accounts.iter().flat_map(|account| warnings(now, account));
    treasuries(now, "to spend or bid", left)
        .into_iter()
        .chain(warnings)
        .collect()
}

fn warnings(now: Situation, account: &Account) -> Vec<Prose> {
    let (scenario, power) = (now.scenario, account.power);
    let after = Situation::new(scenario, &account.after);
    let mut warnings = Vec::new();
    if !account.yielded.is_empty() {
        let units = whereabouts(scenario, &account.yielded);
        warnings.push(format!(
            "The Huguenots will take {units}, unless you choose others."
        ));
    }
    if !account.short.is_empty() {
        let units = whereabouts(scenario, &account.short);
        warnings.push(format!(
            "The treasury cannot pay {units}. {UNPAID} Withhold pay yourself to choose which."
        ));
    }
    warnings.extend(land::owed_land(after, power).iter().map(|leader| {
        format!(
            "{} will quit unless you cede him a card, and his mercenaries will become marauders. \
             If the deadline passes, he gets your cheapest.",
            scenario[leader].name
        )
    }));
    let whose = match scenario.seating.fellows(power).len() {
        1 => prose![],
        _ => prose![scenario.subject(power), ": "],
    };
    warnings
        .into_iter()
        .map(|text| prose![whose.clone(), Span::Bad(text)])
        .collect()
}

fn notes(now: Situation, mut account: Account) -> Vec<Prose> {
    let (mut notes, power) = (warnings(now, &account), account.power);
    // A riot is over by next turn.
    account.after.events.riot = None;
    let after = Situation::new(now.scenario, &account.after);
    if account
        .entries
        .iter()
        .any(|entry| matches!(entry.line, Line::Hire(_)))
    {
        notes.push(prose![
            "If mercenaries run short, you pay only for those you get."
        ]);
    }
    notes.push(prose![format!(
        "With these forces and cards, next turn's maintenance is {}, and its income {} before any dice.",
        crowns(upkeep::upkeep_due(after, power)), crowns(receipts::expected_income(after, power))
    )]);
    notes
}
