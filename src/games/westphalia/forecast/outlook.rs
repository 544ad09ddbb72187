//! What a position is worth to each power: its chance to win, and its debt to spare.

use super::horizon::Horizon;
use super::ledger::Ledger;
use super::threats::Threats;
use crate::games::westphalia::{Europe, Goal, PerPower, Power, Scenario, Situation, View, ending};

/// The worth of a certain win, where each point of debt to spare is worth 1. The debt counts too,
/// so that a power that is safe, or lost, still gives nothing away.
const VICTORY: f64 = 100.0;
/// How much Austria's bot goes by its own goal card. The rest is spread over all the cards, so that it
/// puts a price on every track and territory, and its answers say less about which card it holds.
const CANDOUR: f64 = 0.75;
/// The territories that Austria expects to lose in a military phase.
const CEDED_IN_A_CAMPAIGN: f64 = 1.0;

/// What an outlook takes as given.
#[derive(Clone, Copy, Debug)]
pub struct Knowledge {
    pub goal: Option<Goal>,
    /// How much it goes by that goal, from 0 to 1.
    candour: f64,
    /// Who has the best score, and so would win alone if all six qualified.
    leader: Option<Power>,
}

impl Knowledge {
    /// A bot's.
    pub fn of(view: &View) -> Self {
        Self {
            candour: CANDOUR,
            ..Self::new(view.situation(), view.goal())
        }
    }

    pub fn new(now: Situation, goal: Option<Goal>) -> Self {
        let middling = now.scenario.all_goals().nth(now.scenario.goals.len() / 2);
        let leader = goal.or(middling).and_then(|goal| {
            let score = |power| {
                ending::score(now, power, goal)
                    .into_iter()
                    .map(|(_, points)| points)
            };
            (now.europe.turn_order.into_iter()).min_by_key(|&power| -score(power).sum::<i32>())
        });
        Self {
            goal,
            candour: 1.0,
            leader,
        }
    }
}

/// How Austria stands against one goal card, debt apart.
#[derive(Clone, Copy, Debug)]
struct GoalOutlook {
    belief: f64,
    debt: f64,
    /// The chance that the other three ceilings hold.
    chance: f64,
    /// How far they are exceeded, together.
    excess: f64,
}

#[derive(Clone, Debug)]
pub struct Outlook<'a> {
    scenario: &'a Scenario,
    horizon: Horizon,
    leader: Option<Power>,
    ledgers: PerPower<Ledger>,
    margins: PerPower<f64>,
    /// Each power's chance of meeting its own figures, its allies' apart.
    own: PerPower<f64>,
    goals: Vec<GoalOutlook>,
    threats: Threats,
}

impl<'a> Outlook<'a> {
    pub fn new(scenario: &'a Scenario, europe: &Europe, knowledge: Knowledge) -> Self {
        let (now, horizon) = (Situation::new(scenario, europe), Horizon::of(europe));
        let ledgers = PerPower::from_fn(|power| Ledger::of(now, power, horizon));
        let mut outlook = Self {
            scenario,
            horizon,
            leader: knowledge.leader,
            margins: PerPower::default(),
            own: PerPower::default(),
            ledgers,
            goals: goal_outlooks(now, horizon, knowledge),
            threats: if europe.step.is_diplomacy() && horizon.at_war {
                Threats::of(now)
            } else {
                Threats::default()
            },
        };
        for power in Power::ALL {
            outlook.reckon(power);
        }
        outlook
    }

    /// Works out what follows from a power's ledger.
    fn reckon(&mut self, power: Power) {
        let margin = self.ledgers[power].margin(self.scenario, self.horizon);
        self.margins[power] = margin + self.threats.pledged[power];
        self.own[power] = self.meets_own_figures(power);
    }

    /// The outlook after `to` takes over some debt. `None` if `from` has too little.
    pub fn with_debt_moved(&self, amount: u32, from: Power, to: Power) -> Option<Self> {
        let mut next = self.clone();
        next.ledgers[from].debt = self.ledgers[from].debt.checked_sub(amount)?;
        next.ledgers[to].debt += amount;
        next.reckon(from);
        next.reckon(to);
        Some(next)
    }

    /// In points of debt. Only differences between positions mean anything.
    pub fn worth(&self, power: Power) -> f64 {
        let excess = match power {
            Power::Austria => self.goals.iter().map(|it| it.belief * it.excess).sum(),
            _ => 0.0,
        };
        let shortfall = |minor| f64::min(self.margins[minor], 0.0);
        let shortfall: f64 = power.dependants().iter().map(shortfall).sum();
        let spare = self.margins[power] - 2.0 * excess + 0.5 * shortfall;
        VICTORY * self.chance_to_win(power) + spare + self.threats.leverage[power]
    }

    /// Section 6. When all six qualify only one wins, and the leader may yet change.
    pub fn chance_to_win(&self, power: Power) -> f64 {
        let needed = power.dependants().with(power).iter();
        let qualifies: f64 = needed.map(|power| self.own[power]).product();
        let outscored = if self.leader == Some(power) { 0.3 } else { 0.9 };
        qualifies - outscored * self.own.values().product::<f64>()
    }

    /// The chance that a power meets its own figures, whatever its allies do.
    pub fn own_chance(&self, power: Power) -> f64 {
        self.own[power]
    }

    fn meets_own_figures(&self, power: Power) -> f64 {
        let holds = |ceiling: f64| self.horizon.debt_holds(self.margins[power] + ceiling);
        match power {
            Power::Austria => (self.goals.iter())
                .map(|goal| goal.belief * goal.chance * holds(goal.debt))
                .sum(),
            _ => self.ledgers[power].eligible * holds(0.0),
        }
    }
}

fn goal_outlooks(now: Situation, horizon: Horizon, knowledge: Knowledge) -> Vec<GoalOutlook> {
    let (kept, candour) = (knowledge.goal, knowledge.candour);
    let ceded = f64::from(now.ceded()) + CEDED_IN_A_CAMPAIGN * f64::from(horizon.campaigns);
    let even = 1.0 / now.scenario.goals.len() as f64;
    let prospect = |goal: Goal| {
        let card = &now.scenario[goal];
        let spare_and_pace = [
            (f64::from(card.ceded) - ceded, 0.8),
            (
                f64::from(card.liberties) - f64::from(now.europe.liberties),
                0.2,
            ),
            (
                f64::from(card.tolerance) - f64::from(now.europe.tolerance),
                0.3,
            ),
        ];
        let holds = |&(spare, pace): &(f64, f64)| horizon.count_holds(spare, pace);
        GoalOutlook {
            belief: kept.map_or(even, |kept| {
                (1.0 - candour) * even + candour * f64::from(kept == goal)
            }),
            debt: card.debt.into(),
            chance: spare_and_pace.iter().map(holds).product(),
            excess: (spare_and_pace.iter().map(|(spare, _)| (-spare).max(0.0))).sum(),
        }
    };
    now.scenario.all_goals().map(prospect).collect()
}
