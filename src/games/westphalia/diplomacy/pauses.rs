//! The set-up, and the pauses that open and close a phase (rules 1.7, 2.1 and 2.9).

use super::News;
use crate::engine::offers::Negotiation;
use crate::games::westphalia::error::OrderError;
use crate::games::westphalia::news::common::Common;
use crate::games::westphalia::referee::Referee;
use crate::games::westphalia::{Army, Goal, Power, Powers, ROUNDS, Step};

impl Referee<'_, '_> {
    /// 1.6 and 1.7
    pub fn set_up(&mut self) {
        let decks = &mut self.secrets.decks;
        self.cx.dice("set-up/commerce").shuffle(&mut decks.commerce);
        self.cx.dice("set-up/unrest").shuffle(&mut decks.unrest);
        let mut goals: Vec<Goal> = self.scenario.all_goals().collect();
        self.cx.dice("set-up/goals").shuffle(&mut goals);
        goals.truncate(self.scenario.figures.pieces.goals_drawn as usize);
        self.secrets.goals.drawn = goals.clone();
        self.begin_diplomacy();
        self.tell(Power::Austria, News::GoalsDrawn(goals));
    }

    /// 2.1
    pub fn begin_diplomacy(&mut self) {
        self.europe.french_armies = None;
        self.announce(Common::Heading("Opening pause"));
        self.announce(News::Opened {
            round: self.europe.round,
        });
        self.ask(Step::Opening);
    }

    /// 1.7
    pub fn keep_goal(&mut self, power: Power, goal: Goal) -> Result<(), OrderError> {
        let drawn = &self.secrets.goals.drawn;
        if power != Power::Austria || !self.europe.is_first_pause() || drawn.len() < 2 {
            return Err(OrderError::NoGoalNow);
        }
        if !drawn.contains(&goal) {
            return Err(OrderError::GoalNotDrawn {
                goal,
                drawn: drawn.clone(),
            });
        }
        self.secrets.goals.kept = Some(goal);
        self.europe.goal_chosen = true;
        self.tell(power, News::GoalKept(goal));
        self.settle();
        Ok(())
    }

    pub fn ready(&mut self, power: Power, firm: bool) {
        let firm = firm && self.europe.step == Step::Closing;
        self.europe.readiness().declare(Powers::one(power), firm);
        self.settle();
    }

    pub fn unready(&mut self, power: Power) {
        self.europe.readiness().withdraw(Powers::one(power));
    }

    /// 2.9
    pub fn closing_pause(&mut self) {
        self.announce(Common::Heading("Closing pause"));
        self.announce(News::Closing);
        self.ask(Step::Closing);
    }

    /// 2.9
    pub fn name_armies(&mut self, power: Power, sizes: [u32; 2]) -> Result<(), OrderError> {
        if power != Power::France || self.europe.step != Step::Closing {
            return Err(OrderError::NoArmiesNow);
        }
        let total = self.now().french_total();
        if sizes[0] + sizes[1] != total || !self.now().french_empire_sizes().contains(&sizes[0]) {
            return Err(OrderError::ArmySizes { total });
        }
        self.europe.french_armies = Some(sizes);
        self.announce(News::ArmiesNamed(sizes));
        Ok(())
    }

    pub fn end_diplomacy(&mut self) {
        self.expire_offers();
        muster(self);
        if self.europe.round == ROUNDS {
            self.resolve_debts();
        } else {
            self.end_phase();
            self.begin_military();
        }
    }
}

/// 2.9 and 1.5: units left over return to the pool, and armies leave the map or return to it.
fn muster(referee: &mut Referee) {
    referee.announce(Common::Heading("Muster"));
    referee.europe.french_armies = Some(referee.now().french_split());
    for power in Power::EVERY.iter() {
        let (held, kept) = (
            referee.europe.units[power],
            referee.now().muster_limit(power),
        );
        if held > kept {
            referee.europe.units[power] = kept;
            referee.announce(News::Discharged {
                power,
                units: held - kept,
                kept,
            });
        }
    }
    for army in Army::ALL {
        let home = referee.scenario.homes[army.power()];
        let (at, news) = match (referee.now().size(army), referee.europe.at[army]) {
            (0, Some(_)) => (None, News::ArmyLeft(army)),
            (1.., None) => (Some(home), News::ArmyReturned(army, home)),
            _ => continue,
        };
        referee.europe.at[army] = at;
        referee.europe.paths[army].clear();
        referee.announce(news);
    }
    let sizes = Army::ALL.map(|army| (army, referee.now().size(army)));
    referee.announce(News::Mustered(sizes.into()));
}
