//! The referee's part in sections 5 and 6.

use super::News;
use crate::games::westphalia::military::TwoDice;
use crate::games::westphalia::news::common::Common;
use crate::games::westphalia::referee::Referee;
use crate::games::westphalia::{Goal, Power, Step, Verdict};

impl Referee<'_, '_> {
    pub fn resolve_debts(&mut self) {
        self.ask(Step::Over);
        self.announce(Common::Heading("Debt resolution"));
        self.fluctuation();
        let goal = self
            .secrets
            .goals
            .kept
            .expect("the first pause ends only once a goal is kept");
        let verdict = self.now().judge(goal);
        self.europe.verdict = Some(verdict.clone());
        for power in Power::ALL {
            let account = self.now().account(power);
            self.europe.debt[power] = account.after();
            self.announce(News::Resolved(power, account));
        }
        self.proclaim(&verdict, goal);
    }

    /// 5.1
    fn fluctuation(&mut self) {
        let roll = TwoDice::roll(&mut self.cx.dice("resolution/fluctuation"));
        if !roll.is_doubles() {
            for power in Power::ALL {
                self.borrow(power, roll.lower());
            }
        }
        self.announce(News::Fluctuation(roll));
    }

    fn proclaim(&mut self, verdict: &Verdict, goal: Goal) {
        self.announce(Common::Heading("The verdict"));
        self.announce(News::GoalShown(self.secrets.goals.clone()));
        for power in Power::ALL {
            self.announce(News::Judged(power, self.now().standing(power, Some(goal))));
        }
        let mut on_tie = false;
        if let Some(scores) = verdict.scores {
            self.announce(News::AllQualified);
            for power in self.europe.turn_order {
                self.announce(News::Scored(power, self.now().score(power, goal)));
            }
            let best = scores.values().max();
            on_tie = scores.values().filter(|&score| Some(score) == best).count() > 1;
        }
        self.announce(News::Won {
            winners: verdict.winners,
            on_tie,
        });
    }
}
