//! The table of powers.

use crate::engine::{Column, Panel, Prose, sentences};
use crate::games::hre::board::table::label;
use crate::games::hre::{Alliance, Power, Situation, Step, scoring};
use crate::prose;

pub fn panel(now: Situation) -> Panel {
    let mut columns = vec![Column::text("Power")];
    columns.extend(["Score", "Crowns", "Cards", "Land", "Sea"].map(Column::number));
    let row = |&power: &Power| {
        vec![
            label(now, power),
            scoring::score(now, power).into(),
            now.realm.crowns[power].into(),
            now.realm.held_by(power).len().into(),
            strength(now, power, true).into(),
            strength(now, power, false).into(),
        ]
    };
    let (order, note) = match now.realm.step {
        Step::Movement => (
            &now.realm.move_order[..],
            "In this turn's order of moving. ",
        ),
        _ => (&Power::ALL[..], ""),
    };
    let strengths =
        "Land and sea are strength points, with those of the minor states that a power controls.";
    Panel {
        notes: vec![sentences(politics(now)), prose![note, strengths]],
        in_reports: true,
        ..Panel::new(
            "powers",
            "The powers",
            columns,
            order.iter().map(row).collect(),
        )
    }
}

fn strength(now: Situation, power: Power, on_land: bool) -> u32 {
    let units = now
        .realm
        .units
        .iter()
        .filter(|unit| unit.arm.is_land() == on_land);
    let commanded = units.filter(|unit| now.commander(unit.owner) == Some(power));
    commanded.map(|unit| unit.strength).sum()
}

/// The emperor, and each alliance.
fn politics(now: Situation) -> Vec<Prose> {
    let mut all = vec![match now.emperor() {
        Some(power) => prose![now.scenario.subject(power), " is emperor"],
        None => prose!["There is no emperor"],
    }];
    for alliance in Alliance::ALL {
        let members = now.realm.members(alliance);
        if !members.is_empty() {
            all.push(prose![
                alliance.name(),
                ": ",
                now.scenario.mention_all(members)
            ]);
        }
    }
    if now.realm.alliance.values().all(Option::is_none) {
        all.push(prose!["There are no alliances"]);
    }
    all
}
