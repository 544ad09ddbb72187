//! Rule 1.7: the goal cards, which are public, and which of them Austria holds, which is not.

use super::outlook::{all_of, needs};
use crate::engine::{Column, Panel, Prose, Rule, Span};
use crate::games::westphalia::forecast::Heading;
use crate::games::westphalia::{Goal, Power, View, ending};
use crate::prose;

pub fn panel(view: &View, heading: &Heading) -> Panel {
    let now = view.situation();
    let mut columns = vec![Column::text("Goal")];
    columns.extend(["Debt", "Ceded", "Liberties", "Tolerance", "VP"].map(Column::number));
    columns.push(Column::text("Outlook"));
    let rows = now
        .scenario
        .all_goals()
        .map(|goal| row(view, heading, goal));
    let note = format!(
        "Each figure but VP is a ceiling. Austria is heading for a final debt of {}; the territories of the \
         Empire that it does not hold (ceded) are {}; Liberties is {} and Tolerance {}.",
        heading.account(Power::Austria).after(),
        now.ceded(),
        now.europe.liberties,
        now.europe.tolerance,
    );
    Panel {
        notes: vec![note.into()],
        rule: Some(Rule("1.7")),
        ..Panel::new("goals", "Austria's goal cards", columns, rows.collect()).folded()
    }
}

fn row(view: &View, heading: &Heading, goal: Goal) -> Vec<Prose> {
    let card = &view.scenario[goal];
    let figures = [
        card.debt,
        card.ceded,
        card.liberties,
        card.tolerance,
        card.vp,
    ];
    let debt = heading.account(Power::Austria).after();
    let stands = match &needs(&ending::ceilings(
        heading.end(),
        Power::Austria,
        debt,
        Some(goal),
    ))[..]
    {
        [] => Span::Good("Within it".to_owned()),
        needs => Span::Bad(format!("Needs {}", all_of(needs))),
    };
    let mut row = vec![name(view, goal)];
    row.extend(figures.map(Prose::from));
    row.push(stands.into());
    row
}

fn name(view: &View, goal: Goal) -> Prose {
    let name = view.scenario[goal].name.clone();
    match &view.goals {
        Some(goals) if goals.kept == Some(goal) => Span::Strong(format!("{name} (kept)")).into(),
        Some(goals) if goals.drawn.contains(&goal) => prose![name, " (drawn)"],
        _ => name.into(),
    }
}
