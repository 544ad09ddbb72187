//! The referee's part in sections 5 and 6.

use super::{News, judge, resolution, victory};
use crate::games::westphalia::military::TwoDice;
use crate::games::westphalia::news::common::Common;
use crate::games::westphalia::referee::Referee;
use crate::games::westphalia::{Goal, Power, Step, Verdict};

pub fn resolve_debts(referee: &mut Referee) {
    referee.ask(Step::Over);
    referee.announce(Common::Heading("Debt resolution"));
    fluctuation(referee);
    let goal = referee
        .secrets
        .goals
        .kept
        .expect("the first talks end only once a goal is kept");
    let verdict = judge(referee.now(), goal);
    referee.europe.verdict = Some(verdict.clone());
    for power in Power::ALL {
        let account = resolution::account(referee.now(), power);
        referee.europe.debt[power] = account.after();
        referee.announce(News::Resolved(power, account));
    }
    proclaim(referee, &verdict, goal);
}

/// 5.1
fn fluctuation(referee: &mut Referee) {
    let roll = TwoDice::roll(&mut referee.cx.dice("resolution/fluctuation"));
    if !roll.is_doubles() {
        for power in Power::ALL {
            referee.borrow(power, roll.lower());
        }
    }
    referee.announce(News::Fluctuation(roll));
}

fn proclaim(referee: &mut Referee, verdict: &Verdict, goal: Goal) {
    referee.announce(Common::Heading("The verdict"));
    referee.announce(News::GoalShown(referee.secrets.goals.clone()));
    for power in Power::ALL {
        referee.announce(News::Judged(
            power,
            victory::qualification(referee.now(), power, Some(goal)),
        ));
    }
    let mut on_tie = false;
    if let Some(scores) = verdict.scores {
        referee.announce(News::AllQualified);
        for power in referee.europe.turn_order {
            referee.announce(News::Scored(
                power,
                victory::score(referee.now(), power, goal),
            ));
        }
        let best = scores.values().max();
        on_tie = scores.values().filter(|&score| Some(score) == best).count() > 1;
    }
    referee.announce(News::Won {
        winners: verdict.winners,
        on_tie,
    });
}
