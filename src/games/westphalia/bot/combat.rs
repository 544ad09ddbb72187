//! Whether to attack, intercept or stand (rules 4.4 to 4.7), judged over all 36 rolls.

use super::Bot;
use crate::games::westphalia::military::{Odds, Outcome, Side, TwoDice};
use crate::games::westphalia::{Army, Clash, Europe, Faith, Power, Situation};

/// An interception ends the claimer's turn. Each further unit that it could have spent on claims
/// adds this part of the present loss.
const FURTHER_CLAIMS: f64 = 0.3;

impl Bot<'_> {
    /// 4.4: whether meeting `claimer` is better than letting it go on.
    pub(super) fn intercepts(&self, claimer: Army, victim: Power) -> bool {
        let (Some(area), Some(attacker)) =
            (self.now.at[claimer], Army::of(self.me, claimer.theatre()))
        else {
            return false;
        };
        let further = FURTHER_CLAIMS * f64::from(self.now.size(claimer).saturating_sub(2));
        let unopposed = self.gain(|europe| self.take(europe, claimer, area, victim));
        let clash = Clash {
            area,
            attacker,
            defender: claimer,
            intercepted: true,
        };
        self.attacking(clash) > unopposed.min(0.0) * (1.0 + further)
    }

    /// 4.6: whether to stand rather than step aside.
    pub(super) fn fights(&self, clash: Clash) -> bool {
        !self.can_avoid(clash) || self.battle(clash) > self.avoided(clash)
    }

    /// The gain from attacking a defender that will choose whichever is worse for the attacker.
    pub(super) fn attacking(&self, clash: Clash) -> f64 {
        let avoided = self.can_avoid(clash).then(|| self.avoided(clash));
        avoided.into_iter().fold(self.battle(clash), f64::min)
    }

    /// The gain from being attacked, and choosing the better way.
    pub(super) fn defending(&self, clash: Clash) -> f64 {
        let avoided = self.can_avoid(clash).then(|| self.avoided(clash));
        avoided.into_iter().fold(self.battle(clash), f64::max)
    }

    fn can_avoid(&self, clash: Clash) -> bool {
        !self.now.refuges(clash.defender, clash.area).is_empty()
    }

    fn avoided(&self, clash: Clash) -> f64 {
        self.gain(|europe| self.despoil(europe, clash))
    }

    /// The mean gain from fighting it out.
    fn battle(&self, clash: Clash) -> f64 {
        let (attacker, defender) = (self.now.size(clash.attacker), self.now.size(clash.defender));
        let outcome = |roll| Outcome::of(self.now.scenario, attacker, defender, roll);
        let result = |it: &Outcome| (it.attacker_loses, it.defender_loses, it.winner as u8);
        let mut outcomes: Vec<_> = TwoDice::all().map(outcome).collect();
        outcomes.sort_by_key(result);
        let alike = outcomes.chunk_by(|one, other| result(one) == result(other));
        let total = alike.map(|rolls| {
            rolls.len() as f64 * self.gain(|europe| self.settle(europe, clash, rolls[0]))
        });
        total.sum::<f64>() / f64::from(Odds::ROLLS)
    }

    /// What 4.7 and 4.9 do to the figures. The toll of a retreat is left out.
    fn settle(&self, europe: &mut Europe, clash: Clash, outcome: Outcome) {
        let figures = self.now.scenario.figures;
        europe.lose(clash.attacker, outcome.attacker_loses);
        europe.lose(clash.defender, outcome.defender_loses);
        let (winner, loser) = match outcome.winner {
            Side::Attacker => (clash.attacker.power(), clash.defender.power()),
            Side::Defender => (clash.defender.power(), clash.attacker.power()),
        };
        let stake = figures.military.battle_prestige;
        europe.prestige[loser] = europe.prestige[loser].saturating_sub(stake);
        let pool = Situation::new(self.now.scenario, europe).pool_prestige();
        europe.prestige[winner] += stake.min(pool);
        if winner.faith() == Faith::Protestant {
            let raised = europe.tolerance + figures.military.battle_tolerance;
            europe.tolerance = raised.min(figures.tracks.top);
        }
        if outcome.winner == Side::Attacker {
            self.despoil(europe, clash);
        }
    }

    /// 4.9: an active attacker that holds the field takes a territory, the bot's if it can.
    fn despoil(&self, europe: &mut Europe, clash: Clash) {
        let victims = Situation::new(self.now.scenario, europe).victims(clash.attacker, clash.area);
        let victim = victims.iter().max_by_key(|&victim| victim == self.me);
        if let Some(victim) = victim.filter(|_| !clash.intercepted) {
            self.take(europe, clash.attacker, clash.area, victim);
        }
    }
}
