//! The forecast in words, and what a deal or a claim would do to it.

use super::chances::Chances;
use super::heading::Heading;
use crate::engine::{Forecast, Prose, Prospect, chance_shift, list};
use crate::games::westphalia::ending::{self, Measure, Qualification};
use crate::games::westphalia::{Power, Situation, View};
use crate::prose;

/// One position's heading and, if the viewer is shown them, its chances.
pub struct Estimate<'a> {
    heading: Heading<'a>,
    chances: Option<Chances<'a>>,
}

impl<'a> Estimate<'a> {
    pub fn of(view: &View, now: Situation<'a>) -> Self {
        Self {
            heading: Heading::of(now),
            chances: view.shows_chances.then(|| Chances::new(now, view.goal())),
        }
    }
}

pub fn forecast(view: &View, heading: &Heading) -> Forecast {
    let goal = view.goal();
    let chances = Chances::new(view.situation(), goal);
    let prospect = |power: Power| {
        let basis = chances.basis(power);
        Prospect {
            seat: power.seat(),
            heading: destination(&heading.qualification(power, goal)),
            chance: view
                .shows_chances
                .then(|| chances.given(power, basis.as_ref())),
            bases: Vec::from_iter(basis),
        }
    };
    Forecast {
        prospects: Power::ALL.map(prospect).into(),
    }
}

fn destination(end: &Qualification) -> Prose {
    let limit = match limit(end) {
        None => ", against a secret limit".to_owned(),
        Some(..0) => ", with nothing to set against it".to_owned(),
        Some(most) => format!(", against a limit of {most}"),
    };
    prose!["a final debt of ", end.account.after(), limit]
}

/// The most debt that will do, if that is known.
fn limit(end: &Qualification) -> Option<i32> {
    end.ceilings.first().map(|debt| debt.most)
}

/// A debt that is paid off with room to spare counts that room too, as a cushion against bad luck.
fn margin(end: &Qualification) -> i32 {
    limit(end).unwrap_or(0) + end.account.relief() as i32 - end.account.before as i32
}

/// What would become of a power's heading and chance, in sentences for the viewer.
pub fn outlook_after(view: &View, power: Power, estimates: [&Estimate; 2]) -> String {
    let goal = view.goal();
    let (who, whose) = match view.me == Some(power) {
        true => ("you", "Your"),
        false => (power.agree("it", "them"), power.agree("Its", "Their")),
    };
    let headings = estimates.map(|it| &it.heading);
    let [old, new] = headings.map(|it| it.qualification(power, goal));
    let mut text = match margin(&new) - margin(&old) {
        0 => format!("By the end this leaves {who} no nearer the debt limit, and no further"),
        gain @ 1.. => format!("By the end this leaves {who} {gain} better off"),
        loss => format!("By the end this leaves {who} {} worse off", -loss),
    };
    let changes = changes(&old, &new);
    if !changes.is_empty() {
        text += &format!(": {}", list(changes, "and"));
    }
    text.push('.');
    for ally in power.dependants().iter() {
        let [was, is] = headings.map(|it| margin(&it.qualification(ally, goal)));
        if was != is {
            let way = if is > was { "better" } else { "worse" };
            text += &format!(
                " It leaves {}, a needed ally, {} {way} off.",
                ally.in_sentence(),
                was.abs_diff(is)
            );
        }
    }
    let agreements = headings.map(|it| ending::agreements(it.end().europe));
    if power == Power::Dutch && agreements[0] == 0 && agreements[1] > 0 {
        text += " It is the first trade agreement, without which the Dutch cannot win.";
    }
    for (allies, course) in [
        (new.failing - old.failing, "off"),
        (old.failing - new.failing, "on"),
    ] {
        if !allies.is_empty() {
            text += &format!(
                " It puts {} {course} course.",
                list(allies.iter().map(Power::in_sentence), "and")
            );
        }
    }
    if let [Some(old), Some(new)] = estimates.map(|it| Some(it.chances.as_ref()?.of(power))) {
        text += &format!(" {}", chance_shift(whose, old, new));
    }
    text
}

fn changes(old: &Qualification, new: &Qualification) -> Vec<String> {
    let mut changes = Vec::new();
    let (owed, owes) = (old.account.after(), new.account.after());
    if owed != owes {
        changes.push(format!(
            "a final debt, with its arrears, of {owes} instead of {owed}"
        ));
    }
    if let (Some(was @ 0..), Some(is @ 0..)) = (limit(old), limit(new))
        && was != is
    {
        changes.push(format!("a limit of {is} instead of {was}"));
    }
    for (was, is) in old.ceilings.iter().zip(&new.ceilings) {
        if is.measure != Measure::Debt && was.holds() != is.holds() {
            let side = if is.holds() { "within" } else { "beyond" };
            changes.push(format!("{} {side} the goal's limit", is.measure.name()));
        }
    }
    changes
}
