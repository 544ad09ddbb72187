//! The table of powers, in turn order.

use super::labels::label;
use crate::engine::{Column, Panel, Prose, count, or_dash};
use crate::games::westphalia::{Power, Situation, Step, View};

pub fn panel(view: &View) -> Panel {
    let now = view.situation();
    let mut columns = vec![Column::text("Power")];
    columns.extend(["Debt", "Units", "Prestige", "Claims", "Cards"].map(Column::number));
    let row = |power| {
        vec![
            label(power),
            now.europe.debt[power].into(),
            forces(now, power).into(),
            now.europe.prestige[power].into(),
            now.territories(power).into(),
            cards(view, power),
        ]
    };
    let order = match now.europe.step {
        Step::Opening => "The turn order is drawn when these talks end.",
        _ => "In turn order.",
    };
    let [empire, netherlands] = now.french_split();
    let french = format!("France has {empire} in the Empire and {netherlands} in the Netherlands.");
    let mut notes = vec![
        format!("{order} {french}").into(),
        "Claims are the territories held. Commerce cards are listed by their worth.".into(),
    ];
    if let Some(hand) = view.hand.as_ref().filter(|hand| !hand.is_empty()) {
        let values = Prose::list(hand.iter().copied(), "and");
        notes.push(crate::prose!["Seen by the Dutch alone: ", values, "."]);
    }
    Panel {
        notes,
        ..Panel::new(
            "powers",
            "The powers",
            columns,
            now.europe.turn_order.map(row).into(),
        )
        .reported()
    }
}

fn forces(now: Situation, power: Power) -> String {
    match now.europe.units[power] {
        units if power == Power::Dutch && now.europe.ships > 0 => {
            format!("{units} + {}", count(now.europe.ships, "ship"))
        }
        units => units.to_string(),
    }
}

/// 2.7: traded cards lie face up, and others know only the size of the Dutch hand.
fn cards(view: &View, power: Power) -> Prose {
    let now = view.situation();
    let mut cards = Vec::from_iter(now.europe.cards(power).map(|value| value.to_string()));
    if power == Power::Dutch && now.europe.hand_size > 0 {
        match &view.hand {
            Some(hand) => cards.extend(hand.iter().map(u32::to_string)),
            None => cards.push(format!("{} unseen", now.europe.hand_size)),
        }
    }
    or_dash(cards.join(", "))
}
