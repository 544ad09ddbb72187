//! The referee's part in sections 5 and 6.

use super::event::{Ending, Event};
use super::military::TwoDice;
use super::referee::Referee;
use super::{Goal, Power, Step, Verdict};

impl Referee<'_, '_> {
    pub fn resolve_debts(&mut self) {
        self.ask(Step::Over);
        self.announce(Event::Heading("Debt resolution"));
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
            self.announce(Ending::Resolved(power, account));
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
        self.announce(Ending::Fluctuation(roll));
    }

    fn proclaim(&mut self, verdict: &Verdict, goal: Goal) {
        self.announce(Event::Heading("The verdict"));
        self.announce(Ending::GoalShown(self.secrets.goals.clone()));
        for power in Power::ALL {
            self.announce(Ending::Judged(
                power,
                self.now().standing(power, Some(goal)),
            ));
        }
        let mut on_tie = false;
        if let Some(scores) = verdict.scores {
            self.announce(Ending::AllQualified);
            for power in self.europe.turn_order {
                self.announce(Ending::Scored(power, self.now().score(power, goal)));
            }
            let best = scores.values().max();
            on_tie = scores.values().filter(|&score| Some(score) == best).count() > 1;
        }
        self.announce(Ending::Won {
            winners: verdict.winners,
            on_tie,
        });
    }
}
