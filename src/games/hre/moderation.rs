//! The referee's part in a moderator's acts (section 12).

use super::alliances::Ballot;
use super::referee::Referee;
use super::{Powers, Secrets, Step, check, stage};
use crate::engine::offers::Negotiation;
use crate::engine::{Refusal, Rule, Seat, Value};

const RULE: Rule = Rule("12.1");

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

/// 12.5: finances and bids keep their lines. Votes are cast afresh.
pub fn reopen(referee: &mut Referee) {
    if referee.realm.step != Step::Movement && !referee.realm.is_pause() {
        referee.realm.answered = Powers::NONE;
    }
    for secrets in referee.secrets.values_mut() {
        secrets.ballot = Ballot::default();
    }
}

/// Sealed orders and battles hang on the figures, so they are corrected only between them.
pub fn correct(referee: &mut Referee, key: &str, value: &Value) -> Result<(), Refusal> {
    if !is_figure(key) {
        return Err(Refusal::new("That is not a figure that can be corrected").rule(RULE));
    }
    if !referee.realm.is_pause() {
        let refusal = Refusal::new("Figures can be corrected only in the pause for alliances");
        return Err(refusal
            .rule(RULE)
            .hint("Wait for the next, or take the game back."));
    }
    stage::set(referee.scenario, referee.realm, key, value)?;
    check::all(referee.now())
        .map_err(|cause| Refusal::new(format!("That cannot be: {cause}")).rule(RULE))?;
    referee.lapse_impossible_offers();
    Ok(())
}

/// 12.4
pub fn abandon(referee: &mut Referee) {
    referee.expire_offers();
    referee.realm.annals.winners = Some(Powers::NONE);
    referee.ask(Step::Over, Powers::NONE);
}
