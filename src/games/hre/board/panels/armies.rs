//! The viewer's own armies and fleets.

use crate::engine::{Column, Panel, Prose, Rule, list};
use crate::games::hre::board::describe;
use crate::games::hre::board::stack::{Posture, Stack, occupied, stacks};
use crate::games::hre::war::{self, Effort};
use crate::games::hre::{Owner, Place, Situation, Step, Troops, View};
use crate::prose;

pub fn panel(view: &View) -> Option<Panel> {
    let now = view.situation();
    let moving = now.realm.step == Step::Movement;
    let is_mine = |stack: &Stack| {
        now.commander(stack.owner)
            .is_some_and(|power| view.mine.contains(power))
    };
    let places = occupied(now).iter();
    let mut mine: Vec<_> = places
        .flat_map(|place| {
            stacks(now, place)
                .into_iter()
                .filter(is_mine)
                .map(move |stack| (place, stack))
        })
        .collect();
    mine.sort_by_key(|(_, stack)| {
        (
            now.commander(stack.owner),
            stack.leaders.is_empty(),
            stack.posture,
        )
    });
    let row = |(place, stack): &(Place, Stack)| {
        let mut row = vec![
            whereabouts(view, *place, stack),
            troops(now, stack).into(),
            stack.strength().into(),
        ];
        row.extend(moving.then(|| points_left(now, stack).into()));
        row
    };
    let mut columns = vec![
        Column::text("Place"),
        Column::text("Leaders and units"),
        Column::number("SP"),
    ];
    columns.extend(moving.then(|| Column::number("Moves")));
    (!mine.is_empty()).then(|| Panel {
        notes: vec![prose![
            "SP are strength points, and a number after a leader is his rating.",
            if moving {
                " Moves are the movement points left."
            } else {
                ""
            },
        ]],
        rule: Some(Rule("6.2")),
        ..Panel::new(
            "armies",
            "Your forces",
            columns,
            mine.iter().map(row).collect(),
        )
    })
}

/// With the owner, wherever it could be in doubt.
fn whereabouts(view: &View, place: Place, stack: &Stack) -> Prose {
    let name = &view.scenario[place].name;
    match stack.owner {
        Owner::Power(_) if view.mine.len() == 1 => prose![name],
        owner => prose![name, " (", view.scenario.mention(owner), ")"],
    }
}

fn troops(now: Situation, stack: &Stack) -> String {
    let leaders = list(
        stack
            .leaders
            .iter()
            .map(|&leader| describe::leader(now.scenario, leader)),
        "and",
    );
    let with = if leaders.is_empty() { "" } else { ": " };
    let walls = if stack.posture == Posture::Walled {
        ", inside the walls"
    } else {
        ""
    };
    format!("{leaders}{with}{}{walls}", Troops::from_iter(&stack.units))
}

/// Of whoever can still go furthest. Land units but the Poles go nowhere without a leader (6.2).
fn points_left(now: Situation, stack: &Stack) -> String {
    let (figures, afloat) = (&now.scenario.war, stack.posture == Posture::Afloat);
    let efforts: Vec<Effort> =
        if afloat || stack.owner == Owner::Minor(now.scenario.landmarks.poland) {
            stack.units.iter().map(|unit| unit.effort).collect()
        } else {
            stack
                .leaders
                .iter()
                .map(|&leader| now.realm.campaign.effort(leader))
                .collect()
        };
    let whole = if afloat {
        figures.fleet_points
    } else {
        figures.march_halves
    };
    let left = |effort: &Effort| {
        if effort.halted {
            0
        } else {
            whole.saturating_sub(effort.spent)
        }
    };
    match efforts.iter().map(left).max() {
        None => "–".to_owned(),
        Some(points) if afloat => points.to_string(),
        Some(halves) => war::points(halves),
    }
}
