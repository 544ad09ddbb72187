//! How it fights a tactical battle.

use crate::engine::Chance;
use crate::games::hre::war::{self, BattlePlan, Engagement, Formation, Side};
use crate::games::hre::{Power, View};

/// It fights in the field with this percentage of the attacker's strength.
pub const STANDS_WITH: u32 = 80;
/// For each formation. So few leave close choices to chance, and a player cannot count on one.
const TRIALS: u32 = 24;

/// It withdraws as from any battle, and otherwise takes the formation that wins most trial battles.
pub fn plan(view: &View, engagement: Engagement, me: Power, chance: &mut Chance) -> String {
    let now = view.situation();
    let (side, prefix) = (engagement.side_of(now, me), now.scenario.seating.prefix(me));
    let [theirs, ours] = Side::BOTH.map(|side| war::engaged_strength(now.realm, side));
    if engagement.may_withdraw(now, side) && ours * 100 < STANDS_WITH * theirs {
        return format!("{prefix}withdraw");
    }
    let own = |power| Some(&view.own().find(|it| it.0 == power)?.1.preferences);
    let prospect = engagement.prospect(now, own);
    let best = Formation::ALL.into_iter().max_by_key(|&formation| {
        let odds = prospect.odds_with(side, formation, TRIALS, chance);
        (odds, chance.below(u32::MAX))
    });
    prefix + &best.map(BattlePlan::from).unwrap_or_default().text()
}

/// The standing order that spares the table a wait, with a new formation every turn.
pub fn standing_formation(view: &View, chance: &mut Chance) -> Option<String> {
    let formations = view
        .scenario
        .options
        .tactical_battles
        .then_some(Formation::ALL)?;
    Some(format!(
        "standing formation {}",
        chance.pick(&formations)?.id()
    ))
}
