//! Whether to attack, intercept or stand (rules 4.4 to 4.7), judged over all 36 rolls.

use super::judgement::Bot;
use crate::games::westphalia::military::{self, Odds, Outcome, Side, TwoDice};
use crate::games::westphalia::{Area, Army, Clash, Europe, Faith, Power, Situation};

/// An interception ends the claimer's turn. Each further unit that it could have spent on claims
/// adds this part of the present loss.
const FURTHER_CLAIMS: f64 = 0.3;

/// 4.4: whether meeting `claimer` is better than letting it go on.
pub(super) fn intercepts(bot: &Bot, claimer: Army, victim: Power) -> bool {
    let (Some(area), Some(attacker)) = (
        bot.now.europe.at[claimer],
        Army::of(bot.me, claimer.theatre()),
    ) else {
        return false;
    };
    let further = FURTHER_CLAIMS * f64::from(bot.now.size(claimer).saturating_sub(2));
    let unopposed = bot.gain(|europe| take(bot.now, europe, claimer, area, victim));
    let clash = Clash {
        area,
        attacker,
        defender: claimer,
        intercepted: true,
    };
    attacking(bot, clash) > unopposed.min(0.0) * (1.0 + further)
}

/// 4.6: whether to stand rather than step aside.
pub(super) fn fights(bot: &Bot, clash: Clash) -> bool {
    !can_avoid(bot.now, clash) || battle(bot, clash) > avoided(bot, clash)
}

/// The gain from attacking a defender that will choose whichever is worse for the attacker.
pub(super) fn attacking(bot: &Bot, clash: Clash) -> f64 {
    let avoided = can_avoid(bot.now, clash).then(|| avoided(bot, clash));
    avoided.into_iter().fold(battle(bot, clash), f64::min)
}

/// The gain from being attacked, and choosing the better way.
pub(super) fn defending(bot: &Bot, clash: Clash) -> f64 {
    let avoided = can_avoid(bot.now, clash).then(|| avoided(bot, clash));
    avoided.into_iter().fold(battle(bot, clash), f64::max)
}

fn can_avoid(now: Situation, clash: Clash) -> bool {
    !military::refuges(now, clash.defender, clash.area).is_empty()
}

fn avoided(bot: &Bot, clash: Clash) -> f64 {
    bot.gain(|europe| despoil(bot, europe, clash))
}

/// The mean gain from fighting it out.
fn battle(bot: &Bot, clash: Clash) -> f64 {
    let (attacker, defender) = (bot.now.size(clash.attacker), bot.now.size(clash.defender));
    let outcome = |roll| Outcome::of(bot.now.scenario, attacker, defender, roll);
    let result = |it: &Outcome| (it.attacker_loses, it.defender_loses, it.winner as u8);
    let mut outcomes: Vec<_> = TwoDice::all().map(outcome).collect();
    outcomes.sort_by_key(result);
    let alike = outcomes.chunk_by(|one, other| result(one) == result(other));
    let total = alike
        .map(|rolls| rolls.len() as f64 * bot.gain(|europe| settle(bot, europe, clash, rolls[0])));
    total.sum::<f64>() / f64::from(Odds::ROLLS)
}

/// What 4.7 and 4.9 do to the figures. The toll of a retreat is left out.
fn settle(bot: &Bot, europe: &mut Europe, clash: Clash, outcome: Outcome) {
    let figures = bot.now.scenario.figures;
    europe.lose(clash.attacker, outcome.attacker_loses);
    europe.lose(clash.defender, outcome.defender_loses);
    let (winner, loser) = match outcome.winner {
        Side::Attacker => (clash.attacker.power(), clash.defender.power()),
        Side::Defender => (clash.defender.power(), clash.attacker.power()),
    };
    let stake = figures.military.battle_prestige;
    europe.prestige[loser] = europe.prestige[loser].saturating_sub(stake);
    let pool = Situation::new(bot.now.scenario, europe).pool_prestige();
    europe.prestige[winner] += stake.min(pool);
    if winner.faith() == Faith::Protestant {
        let raised = europe.tolerance + figures.military.battle_tolerance;
        europe.tolerance = raised.min(figures.tracks.top);
    }
    if outcome.winner == Side::Attacker {
        despoil(bot, europe, clash);
    }
}

/// 4.9: an active attacker that holds the field takes a territory, the bot's if it can.
fn despoil(bot: &Bot, europe: &mut Europe, clash: Clash) {
    let victims = military::victims(
        Situation::new(bot.now.scenario, europe),
        clash.attacker,
        clash.area,
    );
    let victim = victims.iter().max_by_key(|&victim| victim == bot.me);
    if let Some(victim) = victim.filter(|_| !clash.intercepted) {
        take(bot.now, europe, clash.attacker, clash.area, victim);
    }
}

/// 4.3: a claim that succeeds.
pub(super) fn take(now: Situation, europe: &mut Europe, army: Army, area: Area, victim: Power) {
    europe.lose(army, now.scenario.figures.military.claim_cost);
    europe.claims[area].transfer(victim, army.power());
}
