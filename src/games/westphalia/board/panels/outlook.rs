//! Section 6 as each power is heading for it, and as it fell once the game is over.

use super::labels::label;
use crate::engine::{Column, Forecast, Panel, Prose, Rule, Span, list};
use crate::games::westphalia::forecast::{self, Heading};
use crate::games::westphalia::{
    Ceiling, Measure, Power, Powers, Qualification, Situation, Step, Verdict, View, ending,
};

pub fn panel(view: &View, heading: &Heading) -> Panel {
    let order = view.europe.turn_order;
    let row = |power| {
        let end = heading.qualification(power, view.goal());
        let limit = match end.ceilings.first().map(|debt| debt.most) {
            None => "secret".into(),
            Some(..0) => "–".into(),
            Some(most) => most.into(),
        };
        vec![
            label(power),
            end.account.after().into(),
            limit,
            outlook(view, heading.end(), power, &end),
        ]
    };
    let columns = vec![
        Column::text("Power"),
        Column::number("Final debt"),
        Column::number("Limit"),
        Column::text("Outlook"),
    ];
    let title = "Where each power is heading";
    let mut panel = Panel::new(Forecast::PANEL, title, columns, order.map(row).into()).reported();
    panel.rule = Some(Rule("6"));
    match &view.europe.verdict {
        Some(verdict) => reckon(&mut panel, order, verdict),
        None => {
            panel.notes.push("This is how the game would end if nobody dealt or fought again, with the growth of debts in all the rounds to come.".into());
            if view.shows_chances && view.europe.step != Step::Over {
                forecast::forecast(view, heading).add_chances(&mut panel, order.map(Power::seat));
            }
        }
    }
    panel
}

fn outlook(view: &View, end: Situation, power: Power, standing: &Qualification) -> Prose {
    let mut needs = needs(&standing.ceilings);
    if power == Power::Dutch && ending::agreements(end.europe) == 0 {
        needs = vec!["a trade agreement".to_owned()];
    } else if standing.ceilings.first().is_some_and(|debt| debt.most < 0) {
        needs = vec!["a territory".to_owned()];
    }
    let goals = standing.ceilings.is_empty().then(|| goals_met(end));
    if goals == Some(0) {
        needs.push("to get within its goal".to_owned());
    }
    if !standing.failing.is_empty() {
        needs.push(format!("{} to win", names(standing.failing)));
    }
    let (verb, met) = match view.europe.verdict {
        Some(_) => ("Needed", "Condition met"),
        None => ("Needs", "On course"),
    };
    match goals {
        _ if !needs.is_empty() => Span::Bad(format!("{verb} {}", all_of(&needs))).into(),
        Some(goals) if goals < end.scenario.goals.len() => format!(
            "On course for {goals} of the {} goals",
            end.scenario.goals.len()
        )
        .into(),
        _ => Span::Good(met.to_owned()).into(),
    }
}

/// With a comma before the last, which may have an "and" of its own.
pub fn all_of(needs: &[String]) -> String {
    match needs {
        [others @ .., last] if !others.is_empty() => format!("{}, and {last}", others.join(", ")),
        one => one.concat(),
    }
}

/// "3 less debt", for each ceiling that is broken.
pub fn needs(ceilings: &[Ceiling]) -> Vec<String> {
    let broken = ceilings.iter().filter(|ceiling| !ceiling.holds());
    let need = |ceiling: &Ceiling| match (ceiling.measure, -ceiling.margin()) {
        (Measure::Ceded, 1) => "1 territory back".to_owned(),
        (Measure::Ceded, by) => format!("{by} territories back"),
        (Measure::Track(track), by) => format!("{} lowered by {by}", track.name()),
        (Measure::Debt, by) => format!("{by} less debt"),
    };
    broken.map(need).collect()
}

/// How many goal cards' four ceilings hold, which anyone can work out.
fn goals_met(end: Situation) -> usize {
    let debt = ending::account(end, Power::Austria).after();
    let holds = |&goal: &_| {
        ending::ceilings(end, Power::Austria, debt, Some(goal))
            .iter()
            .all(|it| it.holds())
    };
    end.scenario.all_goals().filter(holds).count()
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
