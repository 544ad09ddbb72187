//! Standing orders and plans in plain words.

use super::{Leg, Policy, Scope};
use crate::engine::count;
use crate::games::westphalia::{Area, Scenario};

impl Policy {
    /// An instruction, without its full stop.
    pub fn words(&self, scenario: &Scenario) -> String {
        match self {
            Self::Ready => "Be ready at the next opening talks".into(),
            Self::First(theatre) => format!("Start with the army of the {}", theatre.name()),
            Self::Ships { fleet: 0, .. } => "Build no ships".into(),
            Self::Ships { fleet, keep } => format!(
                "Bring the fleet up to {}{}",
                count(*fleet, "ship"),
                keeping(*keep)
            ),
            Self::Italy { keep: None } => "Always take the debt".into(),
            Self::Italy { keep: Some(keep) } => {
                format!("Give units{}; otherwise take the debt", keeping(*keep))
            }
            Self::Unrest(0) => "Stir no unrest".into(),
            Self::Unrest(cards) => format!("Name {}", count(*cards, "card")),
            Self::Pay { track, most: 0 } => format!("Never pay for a {} card", track.name()),
            Self::Pay { track, most } => {
                format!("Pay up to {most} debt for a {} card", track.name())
            }
            Self::Intercept(None) => "Never intercept".into(),
            Self::Intercept(Some((chance, scope))) => {
                let whose = match scope {
                    Scope::Own => "my own",
                    Scope::Camp => "my camp's",
                };
                format!("Intercept for {whose} territories {}", odds(*chance))
            }
            Self::Fight(None) => "Always avoid battle".into(),
            Self::Fight(Some(0)) => "Always fight".into(),
            Self::Fight(Some(chance)) => format!("Fight {}; otherwise avoid battle", odds(*chance)),
            Self::Avoid(areas) => format!("Step aside {}", ranked(areas, scenario)),
            Self::Retreat(areas) => format!("Retreat {}", ranked(areas, scenario)),
            Self::Spoils { keep: None } => "Never take spoils".into(),
            Self::Spoils { keep: Some(keep) } => format!("Take spoils{}", keeping(*keep)),
        }
    }
}

impl Leg {
    /// An instruction, without its full stop.
    pub fn words(&self, scenario: &Scenario) -> String {
        let way = |route: &[Area]| match route {
            [via @ .., to] if !via.is_empty() => {
                format!("{} via {}", scenario[*to].name, names(via, ", ", scenario))
            }
            _ => names(route, "", scenario),
        };
        match self {
            Self::Move(route) => format!("Move to {}", way(route)),
            Self::Attack(route) => format!("Move to {}, and attack any army there", way(route)),
            Self::Claim(victim, area) => format!(
                "Claim from {} in {}",
                victim.in_sentence(),
                scenario[*area].name
            ),
            Self::Halt => "Halt".into(),
        }
    }
}

fn keeping(units: u32) -> String {
    match units {
        0 => String::new(),
        _ => format!(", keeping at least {}", count(units, "unit")),
    }
}

fn odds(chance: u32) -> String {
    match chance {
        0 => "whatever the odds".into(),
        _ => format!("with at least {chance}% to win"),
    }
}

fn ranked(areas: &[Area], scenario: &Scenario) -> String {
    match areas {
        [] => "toward home".into(),
        _ => format!(
            "to {}, or else toward home",
            names(areas, ", or else ", scenario)
        ),
    }
}

pub fn names(areas: &[Area], between: &str, scenario: &Scenario) -> String {
    let names: Vec<_> = areas.iter().map(|&it| scenario[it].name.as_str()).collect();
    names.join(between)
}
