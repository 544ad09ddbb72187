//! The working of the forecast: each debt as it will grow, and section 5 item by item.

use super::labels::label;
use crate::engine::{Column, Panel, Prose, Rule, Span};
use crate::games::westphalia::forecast::{Heading, USUAL_FLEET};
use crate::games::westphalia::{Power, Situation};
use crate::prose;

pub fn panel(now: Situation, heading: &Heading) -> Panel {
    let row = |power| {
        vec![
            label(power),
            prose![sum(heading, power), ". ", limit(now, power), "."],
        ]
    };
    let columns = ["Power", "Final debt, and its limit"]
        .map(Column::text)
        .into();
    let rows = now.europe.turn_order.map(row).into();
    let note = format!(
        "Arrears follow the table for each round to come, and recruits arrive while the pool lasts. Italy is taken \
                as 2 debt a round, and the last roll as 2. The Dutch are taken to keep up a fleet of {USUAL_FLEET}, and while they \
                are at war with Spain, half of its gold as lost."
    );
    Panel {
        rule: Some(Rule("5")),
        notes: Vec::from_iter(now.europe.verdict.is_none().then(|| note.into())),
        ..Panel::new("sums", "How final debt is reckoned", columns, rows)
    }
}

fn sum(heading: &Heading, power: Power) -> Prose {
    let (account, growth) = (heading.account(power), heading.growth[power]);
    let added = [
        (growth.arrears, "arrears"),
        (growth.italy, "Italy"),
        (growth.gold, "lost gold"),
        (growth.last_roll, "the last roll"),
    ];
    let mut sum = prose![
        account.before - added.iter().map(|(amount, _)| amount).sum::<u32>(),
        " owed"
    ];
    let reliefs = account
        .reliefs
        .map(|(relief, amount)| (amount, relief.name()));
    for (sign, items) in [('+', &added[..]), ('−', &reliefs[..])] {
        for (amount, reason) in items.iter().filter(|(amount, _)| *amount > 0) {
            sum.push(format!(" {sign} {amount} for {reason}"));
        }
    }
    sum.push(prose![" = ", Span::Strong(account.after().to_string())]);
    if account.relief() > account.before {
        sum.push(" (never below 0)");
    }
    sum
}

/// Section 6.
fn limit(now: Situation, power: Power) -> String {
    let victory = now.scenario.figures.victory;
    match power {
        Power::Austria => "Its goal card sets the limit. Bavaria and Spain must win too".to_owned(),
        Power::Bavaria => "It must be below its territories plus Liberties".to_owned(),
        Power::Spain => format!("It must be below {}", victory.spain_debt),
        Power::France => format!(
            "It must be below {}. Sweden and the Dutch must win too",
            victory.france_debt
        ),
        Power::Sweden => "It must be below its territories plus Tolerance".to_owned(),
        Power::Dutch => "It must be below their trade agreements".to_owned(),
    }
}
