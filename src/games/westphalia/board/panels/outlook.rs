//! Section 6 as if the game ended now, and as it fell once it has.

use super::labels::label;
use crate::engine::{Column, Panel, Prose, Rule, Span, list};
use crate::games::westphalia::{
    Ceiling, Measure, Power, Powers, Qualification, Verdict, View, ending,
};
use crate::prose;

pub fn panel(view: &View) -> Panel {
    let now = view.situation();
    let row = |power| {
        let standing = ending::qualification(now, power, view.goal());
        vec![
            label(power),
            standing.account.after().into(),
            condition(view, power, &standing).into(),
            distance(view, power, &standing),
        ]
    };
    let columns = vec![
        Column::text("Power"),
        Column::number("Final debt"),
        Column::text("Needs"),
        Column::text("Standing"),
    ];
    let rows = now.europe.turn_order.map(row).into();
    let mut panel = Panel::new("outlook", "If the game ended now", columns, rows).reported();
    panel.rule = Some(Rule("6"));
    match &now.europe.verdict {
        Some(verdict) => reckon(&mut panel, now.europe.turn_order, verdict),
        None => panel.notes = notes(view),
    }
    panel
}

fn condition(view: &View, power: Power, standing: &Qualification) -> String {
    let below = standing.ceilings.first().map_or(0, |debt| debt.most + 1);
    let own = match (power, view.goal()) {
        (Power::Austria, Some(goal)) => format!("Its goal, {}", view.scenario[goal].name),
        (Power::Austria, None) => "Its secret goal".to_owned(),
        (Power::Dutch, _) => format!("Below {below} (its trade agreements)"),
        (Power::Sweden, _) => format!("Below {below} (claims + Tolerance)"),
        (Power::Bavaria, _) => format!("Below {below} (claims + Liberties)"),
        (Power::Spain | Power::France, _) => format!("Below {below}"),
    };
    match power.dependants() {
        Powers::NONE => own,
        allies => format!("{own}, with {}", names(allies)),
    }
}

fn distance(view: &View, power: Power, standing: &Qualification) -> Prose {
    let mut lacks = excesses(&standing.ceilings);
    if power == Power::Dutch && ending::agreements(&view.europe) == 0 {
        lacks = vec!["no trade agreement".to_owned()];
    }
    if standing.ceilings.is_empty() && goals_met(view).is_empty() {
        lacks.push("no goal met".to_owned());
    }
    if !standing.failing.is_empty() {
        lacks.push(format!("held back by {}", names(standing.failing)));
    }
    match standing.margin() {
        _ if !lacks.is_empty() => Span::Bad(format!("Short: {}", lacks.join("; "))).into(),
        Some(0) => Span::Good("Met, nothing to spare".to_owned()).into(),
        Some(margin) => Span::Good(format!("Met, {margin} to spare")).into(),
        None => "Depends on its goal".into(),
    }
}

/// "debt 3 too high", for each ceiling that is broken.
pub fn excesses(ceilings: &[Ceiling]) -> Vec<String> {
    let broken = ceilings.iter().filter(|ceiling| !ceiling.holds());
    let excess = |ceiling: &Ceiling| match (ceiling.measure, -ceiling.margin()) {
        (Measure::Ceded, by) => format!("{by} too many ceded"),
        (measure, by) => format!("{} {by} too high", measure.name()),
    };
    broken.map(excess).collect()
}

/// The goal cards whose four ceilings hold, which anyone can work out.
fn goals_met(view: &View) -> Vec<&str> {
    let now = view.situation();
    let holds =
        |&goal: &_| ending::qualification(now, Power::Austria, Some(goal)).margin() >= Some(0);
    let met = now.scenario.all_goals().filter(holds);
    met.map(|goal| now.scenario[goal].name.as_str()).collect()
}

fn notes(view: &View) -> Vec<Prose> {
    let met = goals_met(view);
    let goals = match met.len() {
        0 => "none of the goal cards".to_owned(),
        count if count == view.scenario.goals.len() => "every goal card".to_owned(),
        _ => list(met, "and"),
    };
    vec![
        prose!["Austria's own figures would meet ", goals, "."],
        "Final debt is what would be left after each power pays off what it can. It leaves out the \
         growth of debts in rounds to come, and the last roll, which adds 0 to 5. All who meet their condition win; if all six do, the highest score wins alone."
            .into(),
    ]
}

fn reckon(panel: &mut Panel, turn_order: [Power; 6], verdict: &Verdict) {
    panel.title = "The final reckoning".to_owned();
    if let Some(scores) = verdict.scores {
        panel.table.columns.push(Column::number("Score"));
        for (row, power) in panel.table.rows.iter_mut().zip(turn_order) {
            row.push(scores[power].into());
        }
        let note = "All six met their conditions, so the highest score wins alone.";
        panel.notes.push(note.into());
    }
    let outcome = match verdict.winners {
        Powers::NONE => "Nobody wins.".to_owned(),
        winners => format!("Victory goes to {}.", names(winners)),
    };
    panel.notes.push(Span::Strong(outcome).into());
}

fn names(powers: Powers) -> String {
    list(powers.iter().map(Power::in_sentence), "and")
}
