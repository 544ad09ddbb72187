//! Rule 1.7: the goal cards, which are public, and which of them Austria holds, which is not.

use super::outlook::excesses;
use crate::engine::{Column, Panel, Prose, Rule, Span};
use crate::games::westphalia::{Goal, Power, View, ending};
use crate::prose;

pub fn panel(view: &View) -> Panel {
    let now = view.situation();
    let mut columns = vec![Column::text("Goal")];
    columns.extend(["Debt", "Ceded", "Liberties", "Tolerance", "VP"].map(Column::number));
    columns.push(Column::text("Standing"));
    let rows = now.scenario.all_goals().map(|goal| row(view, goal));
    let note = format!(
        "Each figure but VP is a ceiling. Austria's final debt would be {}; the territories of the \
         Empire that it does not hold (ceded) are {}; Liberties is {} and Tolerance {}.",
        ending::account(now, Power::Austria).after(),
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

fn row(view: &View, goal: Goal) -> Vec<Prose> {
    let card = &view.scenario[goal];
    let figures = [
        card.debt,
        card.ceded,
        card.liberties,
        card.tolerance,
        card.vp,
    ];
    let standing = ending::qualification(view.situation(), Power::Austria, Some(goal));
    let stands = match &excesses(&standing.ceilings)[..] {
        [] => Span::Good("Met".to_owned()),
        lacks => Span::Bad(format!("Short: {}", lacks.join("; "))),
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
