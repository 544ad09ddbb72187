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

impl Referee<'_, '_> {
    /// 12.2: a new player is bound by nothing that the last one had only said.
    pub fn vacate(&mut self, seat: Seat) {
        for &power in self.scenario.seating.powers(seat) {
            self.secrets[power] = Secrets::default();
            self.realm.readiness().withdraw(Powers::one(power));
        }
        self.lapse_offers_of(seat);
    }

    /// 12.5: finances and bids keep their lines. Votes are cast afresh.
    pub fn reopen(&mut self) {
        if self.realm.step != Step::Movement && !self.now().is_pause() {
            self.realm.answered = Powers::NONE;
        }
        for secrets in self.secrets.values_mut() {
            secrets.ballot = Ballot::default();
        }
    }

    /// Sealed orders and battles hang on the figures, so they are corrected only between them.
    pub fn correct(&mut self, key: &str, value: &Value) -> Result<(), Refusal> {
        if !is_figure(key) {
            return Err(Refusal::new("That is not a figure that can be corrected").rule(RULE));
        }
        if !self.now().is_pause() {
            let refusal = Refusal::new("Figures can be corrected only in the pause for alliances");
            return Err(refusal
                .rule(RULE)
                .hint("Wait for the next, or take the game back."));
        }
        stage::set(self.scenario, self.realm, key, value)?;
        check::all(self.now())
            .map_err(|cause| Refusal::new(format!("That cannot be: {cause}")).rule(RULE))?;
        self.lapse_impossible_offers();
        Ok(())
    }

    /// 12.4
    pub fn abandon(&mut self) {
        self.expire_offers();
        self.realm.annals.winners = Some(Powers::NONE);
        self.ask(Step::Over, Powers::NONE);
    }
}
