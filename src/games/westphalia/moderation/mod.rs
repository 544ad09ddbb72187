//! The referee's part in a moderator's acts (section 9).
//!
//! A correction sets one key through `stage`, and stands only if `check` passes.

mod error;

use super::referee::Referee;
use super::{Army, PerArmy, Power, Scenario, Step, check, diplomacy, stage};
use crate::engine::Value;
use crate::engine::offers::Negotiation;
use error::CorrectionError;

/// Whether a moderator may correct this key of section 8 at all. None of them is secret.
pub fn is_figure(key: &str) -> bool {
    is_sum(key) || is_piece(key)
}

/// A figure's key in a player's words.
pub fn label(scenario: &Scenario, key: &str) -> Option<String> {
    Some(match key.split_once('.') {
        None => format!("The {key} track"),
        Some(("claims", area)) => format!("Territories in {}", scenario[scenario.area(area)?].name),
        Some(("at", army)) => {
            let army = Army::ALL.into_iter().find(|it| it.id() == army)?;
            format!("Whereabouts of the {}", army.name())
        }
        Some((power, figure)) => {
            let power = Power::ALL.into_iter().find(|it| it.id() == power)?;
            format!("{} {figure}", power.adjective())
        }
    })
}

/// No question's legal answers depend on these.
fn is_sum(key: &str) -> bool {
    let of_a_power = |tail| {
        Power::ALL
            .iter()
            .any(|power| key == format!("{}.{tail}", power.id()))
    };
    matches!(key, "tolerance" | "liberties") || of_a_power("debt") || of_a_power("prestige")
}

fn is_piece(key: &str) -> bool {
    let units = Power::ALL
        .iter()
        .any(|power| key == format!("{}.units", power.id()));
    units || key == "dutch.ships" || key.starts_with("claims.") || key.starts_with("at.")
}

/// 9.2: a new player is bound by nothing that the last one had only said.
pub fn vacate(referee: &mut Referee, power: Power) {
    referee.secrets.sealed[power] = None;
    diplomacy::unready(referee.europe, power);
    if matches!(power, Power::Sweden | Power::France) {
        diplomacy::record_unrest(referee.europe, power, None);
    }
    referee.lapse_offers_of(power.seat());
}

/// 9.5: each sealed answer stands as its power's default.
pub fn reopen(referee: &mut Referee, number: usize) {
    for power in Power::ALL {
        if referee.secrets.sealed[power].is_some() {
            referee.europe.answered = referee.europe.answered.without(power);
        }
    }
    let (decks, place) = (&mut referee.secrets.decks, |deck| {
        format!("restore {number}/{deck}")
    });
    referee
        .cx
        .dice(place("commerce"))
        .shuffle(&mut decks.commerce);
    referee.cx.dice(place("unrest")).shuffle(&mut decks.unrest);
}

pub fn correct(referee: &mut Referee, key: &str, value: &Value) -> Result<(), CorrectionError> {
    if !is_figure(key) {
        return Err(CorrectionError::NotAFigure);
    }
    if is_piece(key) && !matches!(referee.europe.step, Step::Opening | Step::Closing) {
        return Err(CorrectionError::OutsideTalks);
    }
    stage::set(referee, key, value)
        .map_err(|error| CorrectionError::Setting(key.to_owned(), error))?;
    if key == "france.units" {
        referee.europe.french_armies = None;
    }
    if key.starts_with("at.") {
        referee.europe.paths = PerArmy::default();
    }
    check::all(referee.now(), referee.secrets).map_err(CorrectionError::Impossible)?;
    referee.lapse_impossible_offers();
    Ok(())
}

/// 9.4
pub fn abandon(referee: &mut Referee) {
    referee.expire_offers();
    referee.europe.goal_chosen = true;
    referee.ask(Step::Over);
}
