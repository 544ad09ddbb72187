//! Stacks, their leaders, and this turn's marches.

use super::atlas::{self, Region};
use crate::engine::drawing::{self, Pen, Point, printable};
use crate::games::hre::board::colour;
use crate::games::hre::board::stack::{Posture, Stack};
use crate::games::hre::{Leader, Owner, Scenario, Situation};

const PITCH: [f32; 2] = [60.0, 46.0];
const PEN: Pen = Pen {
    scale: 0.6,
    margin: 0.18,
};
const INDEPENDENT: &str = "#6f6048";
const MARAUDERS: &str = "#1c1712";

pub struct Counter {
    pub at: Point,
    pub scale: f32,
    /// Its id in `symbols.svg`, after `map-`.
    pub form: &'static str,
    /// Of the side that it is on.
    pub colour: &'static str,
    pub badge: Badge,
    pub strength: u32,
    pub leaders: String,
}

pub enum Badge {
    /// Its id in `symbols.svg`, after `map-device-`.
    Device(&'static str),
    /// A minor state has letters on a pale field.
    Letters(String),
}

pub struct Arrow {
    pub outline: String,
    pub colour: &'static str,
}

pub fn counters(now: Situation, stacks: &[Stack], region: &Region) -> Vec<Counter> {
    // Stacks that share a province are drawn smaller, to stay near it.
    let scale = match stacks.len() {
        1 => 1.0,
        2 => 0.85,
        _ => 0.75,
    };
    let pitch = PITCH.map(|length| length * scale);
    // Names are wider than counters, so two that would stand side by side are cut short.
    let crowded = stacks
        .iter()
        .filter(|stack| !stack.leaders.is_empty())
        .count()
        > 1;
    let counter = |(at, stack): (Point, &Stack)| Counter {
        at,
        scale,
        form: match stack.posture {
            Posture::Field => "flag",
            Posture::Walled => "walled",
            Posture::Afloat => "fleet",
        },
        colour: side_colour(now, stack.owner),
        badge: badge(now.scenario, stack.owner),
        strength: stack.strength(),
        leaders: caption(now.scenario, &stack.leaders, crowded),
    };
    region
        .camp
        .rows(stacks.len(), 2, pitch)
        .zip(stacks)
        .map(counter)
        .collect()
}

fn side_colour(now: Situation, owner: Owner) -> &'static str {
    match owner {
        Owner::Marauders => MARAUDERS,
        _ => now.patron(owner).map_or(INDEPENDENT, colour),
    }
}

fn badge(scenario: &Scenario, owner: Owner) -> Badge {
    match owner {
        Owner::Power(power) => Badge::Device(power.id()),
        Owner::Marauders => Badge::Device("marauders"),
        Owner::Minor(_) => Badge::Letters(letters(scenario.owner_id(owner))),
    }
}

/// "Pol" for poland, and "UP" for united-provinces.
fn letters(id: &str) -> String {
    let initials = id.split('-').filter_map(|word| word.chars().next());
    let rest = id
        .chars()
        .skip(1)
        .take(if id.contains('-') { 0 } else { 2 });
    initials
        .take(3)
        .flat_map(char::to_uppercase)
        .chain(rest)
        .collect()
}

/// The best leader, and how many more: "Tilly +2". "Christian of Anhalt" is "Anhalt".
fn caption(scenario: &Scenario, leaders: &[Leader], crowded: bool) -> String {
    const SHORT: usize = 7;
    let Some((&best, others)) = leaders.split_first() else {
        return String::new();
    };
    let name = match scenario[best].name.split_once(" of ") {
        Some(("Heir", _)) => "Heir",
        Some((_, land)) => land,
        None => &scenario[best].name,
    };
    let mut caption = printable(name.to_owned());
    if crowded && caption.chars().count() > SHORT + 1 {
        caption = caption.chars().take(SHORT - 1).chain(['.']).collect();
    }
    if !others.is_empty() {
        caption += &format!(" +{}", others.len());
    }
    caption
}

/// One arrow for each step that each side has made.
pub fn arrows(now: Situation) -> Vec<Arrow> {
    let camp = |place| Some(atlas::region(now.scenario, place)?.camp);
    let mut steps = Vec::new();
    let mut arrows = Vec::new();
    for (owner, path) in &now.realm.campaign.paths {
        let colour = side_colour(now, *owner);
        for step in path.iter().zip(path.iter().skip(1)) {
            let (Some(from), Some(to)) = (camp(*step.0), camp(*step.1)) else {
                continue;
            };
            if from == to || steps.contains(&(step, colour)) {
                continue;
            }
            let lane = steps.iter().filter(|(other, _)| *other == step).count();
            steps.push((step, colour));
            arrows.push(Arrow {
                outline: drawing::arrow(from, to, lane, PEN),
                colour,
            });
        }
    }
    arrows
}
