//! The referee's part in a moderator's acts (section 12).
//!
//! A correction sets one key through `stage`, and stands only if `check` passes.

mod error;

use super::alliances::Ballot;
use super::referee::Referee;
use super::{Powers, Secrets, Step, check, stage, war};
use crate::engine::offers::Negotiation;
use crate::engine::{Seat, Value};
use error::CorrectionError;

/// Whether a moderator may correct this key of section 11.
pub fn is_figure(key: &str) -> bool {
    key.ends_with(".crowns")
        || ["card.", "units.", "leader.", "taken."]
            .iter()
            .any(|head| key.starts_with(head))
}

/// 12.2: a new player is bound by nothing that the last one had only said.
pub fn vacate(referee: &mut Referee, seat: Seat) {
    for &power in referee.scenario.seating.powers(seat) {
        referee.secrets[power] = Secrets::default();
        referee.realm.readiness().withdraw(Powers::one(power));
    }
    referee.lapse_offers_of(seat);
}

/// 12.5: finances and bids keep their lines. Votes and battle plans are given afresh.
pub fn reopen(referee: &mut Referee) {
    if !referee.realm.is_talks() {
        referee.realm.answered = Powers::NONE;
    }
    for secrets in referee.secrets.values_mut() {
        secrets.ballot = Ballot::default();
        secrets.battle_plan = None;
    }
}

/// Sealed orders and battles hang on the figures, so they are corrected only between them.
pub fn correct(referee: &mut Referee, key: &str, value: &Value) -> Result<(), CorrectionError> {
    if !is_figure(key) {
        return Err(CorrectionError::NotAFigure);
    }
    if !referee.realm.is_talks() {
        return Err(CorrectionError::OutsideTalks);
    }
    stage::set(referee.scenario, referee.realm, key, value)?;
    check::all(referee.now()).map_err(CorrectionError::Impossible)?;
    war::end_lapsed_hostilities(referee);
    referee.lapse_impossible_offers();
    Ok(())
}

/// 12.4
pub fn abandon(referee: &mut Referee) {
    referee.expire_offers();
    referee.realm.results.winners = Some(Powers::NONE);
    referee.ask(Step::Over, Powers::NONE);
}
