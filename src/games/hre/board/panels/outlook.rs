//! The score that each player is heading for, and the working.

use crate::engine::{Column, Forecast, Panel, Prose, Seat, Span};
use crate::games::hre::forecast::{self, Cause, Estimate};
use crate::games::hre::{Step, View};

const CAUSES: [(Cause, &str); 4] = [
    (Cause::Course, "Usual course"),
    (Cause::Holdings, "Holdings"),
    (Cause::Money, "Money"),
    (Cause::Forces, "Forces"),
];

/// `None` once the game is over.
pub fn panel(view: &View) -> Option<Panel> {
    let estimate = estimate(view)?;
    let mut panel = table(
        view,
        &estimate,
        (Forecast::PANEL, "Where each player is heading"),
        &[],
    );
    forecast::forecast(view, &estimate).add_chances(&mut panel, ranked(&estimate));
    Some(panel)
}

pub fn working(view: &View) -> Option<Panel> {
    let note = "The last four columns make up the difference. Each is what bots' games have made of it, on average, in the turns that are left. The usual course is \
                that of the power itself. Holdings are its cards, less what rivals take from whoever leads. Money is its \
                treasury and its income, and forces its land units.";
    let mut panel = table(
        view,
        &estimate(view)?,
        ("sums", "How the final score is reckoned"),
        &CAUSES,
    );
    panel.notes.push(note.into());
    Some(panel)
}

fn estimate(view: &View) -> Option<Estimate<'_>> {
    (view.realm.step != Step::Over).then(|| Estimate::of(view.situation()))
}

fn table(
    view: &View,
    estimate: &Estimate,
    (id, title): (&'static str, &str),
    causes: &[(Cause, &str)],
) -> Panel {
    let row = |seat| {
        let player = view.scenario.player(view.scenario.seating.powers(seat));
        let shares = causes
            .iter()
            .map(|&(cause, _)| Prose::from(signed(estimate.share(seat, cause).round() as i32)));
        let heading = Span::Strong((estimate.heading(seat).round() as i32).to_string());
        let now = (estimate.score(seat).round() as i32).into();
        [player, now, heading.into()]
            .into_iter()
            .chain(shares)
            .collect()
    };
    let titles = causes.iter().map(|(_, title)| *title);
    let figures = ["Score now", "Heading for"].into_iter().chain(titles);
    let columns = [Column::text("Player")]
        .into_iter()
        .chain(figures.map(Column::number));
    Panel::new(
        id,
        title,
        columns.collect(),
        ranked(estimate).into_iter().map(row).collect(),
    )
}

fn signed(points: i32) -> String {
    match points {
        ..0 => format!("−{}", -points),
        0 => "0".to_owned(),
        1.. => format!("+{points}"),
    }
}

fn ranked(estimate: &Estimate) -> Vec<Seat> {
    let mut seats = Vec::from_iter(estimate.seats().map(|seat| (seat, estimate.heading(seat))));
    seats.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    seats.into_iter().map(|(seat, _)| seat).collect()
}
