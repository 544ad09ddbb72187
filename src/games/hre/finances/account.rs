//! The running cost of a sealed order (rule 3.2), from what its own power knows.

use super::executor::Executor;
use super::line::Stage;
use super::{FinanceError, Line};
use crate::games::hre::{Arm, Power, Realm, Situation, Unit, View};

/// What an order comes to if no other power's gets in its way.
#[derive(Clone, Debug)]
pub struct Account {
    pub power: Power,
    /// Its standing order of that name.
    pub losses: Vec<Arm>,
    /// Event 12: the units that lose a strength point because it has named no others.
    pub yielded: Vec<Unit>,
    pub upkeep: u32,
    /// 3.3: the units that go unpaid because the treasury is short.
    pub short: Vec<Unit>,
    /// In the order in which they were written.
    pub entries: Vec<Entry>,
    /// The position afterwards. A leader who is still owed land has not yet quit.
    pub after: Realm,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub line: Line,
    /// Or why the line cannot be carried out.
    pub cost: Result<u32, FinanceError>,
}

impl Account {
    /// The crowns left for bidding.
    pub fn balance(&self) -> u32 {
        self.after.crowns[self.power]
    }

    pub fn is_sound(&self) -> bool {
        self.entries.iter().all(|entry| entry.cost.is_ok())
    }

    /// The lines that can be carried out.
    pub fn sound_lines(&self) -> Vec<Line> {
        let sound = self.entries.iter().filter(|entry| entry.cost.is_ok());
        sound.map(|entry| entry.line).collect()
    }
}

/// Prices and checks `lines`. `losses` is the power's standing order of that name.
pub fn draw_up(now: Situation, power: Power, lines: &[Line], losses: &[Arm]) -> Account {
    let mut after = now.realm.clone();
    let mut executor = Executor::new(now.corrections(), now.scenario, &mut after, power);
    let mut entries: Vec<_> = lines
        .iter()
        .map(|&line| Entry { line, cost: Ok(0) })
        .collect();
    let mut in_turn: Vec<_> = entries.iter_mut().collect();
    in_turn.sort_by_key(|entry| entry.line.stage());
    let unpaid = in_turn.partition_point(|entry| entry.line.stage() == Stage::Maintenance);
    for entry in &mut in_turn[..unpaid] {
        entry.cost = executor.enact(entry.line);
    }
    let yielded = executor.yield_the_rest(losses);
    let (upkeep, short) = executor.maintain(losses);
    for entry in &mut in_turn[unpaid..] {
        entry.cost = executor.enact(entry.line);
    }
    Account {
        power,
        losses: losses.to_vec(),
        yielded,
        upkeep,
        short,
        entries,
        after,
    }
}

/// What `lines` would come to as the whole order of one of the viewer's powers.
pub fn own_account(view: &View, power: Power, lines: &[Line]) -> Account {
    let own = view.own().find(|(other, _)| *other == power);
    let losses = own.map_or(&[][..], |(_, secrets)| &secrets.preferences.losses);
    draw_up(view.situation(), power, lines, losses)
}

/// The orders that the viewer's powers have written so far.
pub fn own_accounts(view: &View) -> impl Iterator<Item = Account> {
    view.own()
        .map(|(power, secrets)| own_account(view, power, &secrets.budget.lines))
}
