//! Section 5, item by item.

use super::labels::label;
use crate::engine::{Column, Panel, Prose, Rule, Span};
use crate::games::westphalia::{Account, Situation, ending};
use crate::prose;

pub fn panel(now: Situation) -> Panel {
    let row = |power| vec![label(power), sum(ending::account(now, power))];
    let columns = vec![Column::text("Power"), Column::text("Debt, less relief")];
    let rows = now.europe.turn_order.map(row).into();
    Panel {
        rule: Some(Rule("5")),
        ..Panel::new("sums", "How final debt is reckoned", columns, rows).folded()
    }
}

fn sum(account: Account) -> Prose {
    let mut sum = prose![account.before];
    for (relief, amount) in account.reliefs {
        if amount > 0 {
            sum.push(format!(" − {amount} for {}", relief.name()));
        }
    }
    sum.push(prose![" = ", Span::Strong(account.after().to_string())]);
    if account.relief() > account.before {
        sum.push(" (never below 0)");
    }
    sum
}
