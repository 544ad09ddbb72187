//! The questions of a diplomacy phase (section 2).

use super::judgement::{Bot, best};
use crate::games::westphalia::forecast::{Horizon, Outlook, without_cards};
use crate::games::westphalia::{Europe, Goal, Power, Situation, Step, Theatre, UnrestCard};

/// The units that the Dutch keep ashore while there is still fighting to come.
const GARRISON: u32 = 4;
/// The loss that Sweden or France will bear to go along with the other.
const GOODWILL: f64 = 0.5;

/// 1.7: the card that it is likelier to meet.
pub(super) fn goal(bot: &Bot) -> Option<Goal> {
    let chance_with = |&goal: &Goal| {
        let mut knowledge = bot.knowledge;
        knowledge.goal = Some(goal);
        let outlook = Outlook::new(bot.now.scenario, bot.now.europe, knowledge);
        (goal, outlook.chance_to_win(bot.me))
    };
    let drawn = bot.view.goals.as_ref()?.drawn.iter();
    Some(best(drawn.map(chance_with))?.0)
}

/// 2.4: a great fleet while more cards can be placed; otherwise only units it could not keep.
pub(super) fn ships(bot: &Bot) -> u32 {
    let (now, sizes) = (bot.now, bot.now.fleet_sizes());
    let spare = now.europe.units[bot.me].saturating_sub(ashore(bot));
    (now.europe.ships + spare).clamp(*sizes.start(), *sizes.end())
}

/// The units that do not become ships.
pub(super) fn ashore(bot: &Bot) -> u32 {
    let now = bot.now;
    let wanted =
        now.europe.commerce_left > 0 && without_cards(now).len() > now.europe.hand_size as usize;
    match (wanted, Horizon::of(now.europe).at_war) {
        (true, true) => GARRISON,
        (true, false) => 0,
        (false, _) => now.muster_limit(bot.me),
    }
}

/// 2.5
pub(super) fn sends_units(bot: &Bot, amount: u32) -> bool {
    let units = |europe: &mut Europe| {
        europe.units[bot.me] = europe.units[bot.me].saturating_sub(amount);
        europe.french_armies = None;
    };
    bot.gain(units) > bot.gain(|europe| europe.debt[bot.me] += amount)
}

/// 2.8: one card if a card is worth its units, or what the other has `named` if that is cheap.
pub(super) fn unrest(bot: &Bot, named: Option<u32>) -> u32 {
    let cards = bot.now.scenario.unrest.iter();
    let paying: f64 = cards.map(|&card| agitation(bot, card).max(0.0)).sum();
    let units = bot.gain(|europe| {
        for power in [Power::Sweden, Power::France] {
            let cost = bot.now.scenario.figures.diplomacy.unrest_units;
            europe.units[power] = europe.units[power].saturating_sub(cost);
        }
    });
    let each = units + paying / bot.now.scenario.unrest.len().max(1) as f64;
    let cards = match named {
        Some(named) if each * f64::from(named) > -GOODWILL => named,
        Some(_) => 0,
        None => u32::from(each > 0.0),
    };
    cards.min(bot.now.most_unrest())
}

/// 2.8: whether to pay for raising the track.
pub(super) fn agitates(bot: &Bot, card: UnrestCard) -> bool {
    agitation(bot, card) > 0.0
}

fn agitation(bot: &Bot, card: UnrestCard) -> f64 {
    let figures = bot.now.scenario.figures;
    let raised = bot.now.europe.track(card.track) + figures.diplomacy.unrest_step;
    paying(bot, card, raised.min(figures.tracks.top))
}

/// 2.8: whether Austria pays for lowering it.
pub(super) fn suppresses(bot: &Bot, card: UnrestCard) -> bool {
    let step = bot.now.scenario.figures.diplomacy.unrest_step;
    paying(
        bot,
        card,
        bot.now.europe.track(card.track).saturating_sub(step),
    ) > 0.0
}

fn paying(bot: &Bot, card: UnrestCard, track: u32) -> f64 {
    bot.gain(|europe| {
        europe.debt[bot.me] += card.debt;
        *europe.track_mut(card.track) = track;
    })
}

/// 2.9: France names its armies unasked, and again whenever a deal has changed its units.
pub(super) fn name_armies(bot: &Bot) -> Option<String> {
    let now = bot.now;
    let due = bot.me == Power::France && now.europe.step == Step::Closing;
    let empire = (due && Horizon::of(now.europe).at_war).then(|| army_of_the_empire(bot.now))?;
    (empire != now.french_split()[Theatre::Empire as usize])
        .then(|| format!("armies {empire} {}", now.french_total() - empire))
}

/// The stronger army goes to the Netherlands until Spain has lost its majority there.
fn army_of_the_empire(now: Situation) -> u32 {
    let netherlands = now.scenario.theatre(Theatre::Netherlands);
    let held = |power| now.territories_in(power, netherlands);
    let sizes = now.french_empire_sizes();
    if held(Power::Spain) > held(Power::France) + held(Power::Dutch) {
        *sizes.start()
    } else {
        *sizes.end()
    }
}
