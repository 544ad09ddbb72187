//! The set-up, and the talks that open and close a phase (rules 1.7, 2.1 and 2.9).

use super::{DiplomacyError, News};
use crate::engine::offers::Negotiation;
use crate::games::westphalia::news::common::Common;
use crate::games::westphalia::referee::Referee;
use crate::games::westphalia::{Army, Europe, Goal, Goals, Power, Powers, ROUNDS, Step};

/// 1.6 and 1.7
pub fn set_up(referee: &mut Referee) {
    let decks = &mut referee.secrets.decks;
    referee
        .cx
        .dice("set-up/commerce")
        .shuffle(&mut decks.commerce);
    referee.cx.dice("set-up/unrest").shuffle(&mut decks.unrest);
    let goals = Goals::draw(referee.scenario, &mut referee.cx.dice("set-up/goals"));
    referee.secrets.goals.drawn = goals.clone();
    opening_talks(referee);
    referee.tell(Power::Austria, News::GoalsDrawn(goals));
}

/// 2.1
pub fn opening_talks(referee: &mut Referee) {
    referee.europe.french_armies = None;
    referee.announce(Common::Heading("Opening talks"));
    referee.announce(News::Opened {
        round: referee.europe.round,
    });
    referee.ask(Step::Opening);
}

/// 1.7
pub fn keep_goal(referee: &mut Referee, power: Power, goal: Goal) -> Result<(), DiplomacyError> {
    let drawn = &referee.secrets.goals.drawn;
    if power != Power::Austria || !referee.europe.is_first_talks() || drawn.len() < 2 {
        return Err(DiplomacyError::NoGoalNow);
    }
    if !drawn.contains(&goal) {
        return Err(DiplomacyError::GoalNotDrawn {
            goal,
            drawn: drawn.clone(),
        });
    }
    referee.secrets.goals.kept = Some(goal);
    referee.europe.goal_chosen = true;
    referee.tell(power, News::GoalKept(goal));
    Ok(())
}

pub fn ready(europe: &mut Europe, power: Power, firm: bool) {
    let firm = firm && europe.step == Step::Closing;
    europe.readiness().declare(Powers::one(power), firm);
}

pub fn unready(europe: &mut Europe, power: Power) {
    europe.readiness().withdraw(Powers::one(power));
}

/// 2.9
pub fn closing_talks(referee: &mut Referee) {
    referee.announce(Common::Heading("Closing talks"));
    referee.announce(News::Closing);
    referee.ask(Step::Closing);
}

/// 2.9
pub fn name_armies(
    referee: &mut Referee,
    power: Power,
    sizes: [u32; 2],
) -> Result<(), DiplomacyError> {
    if power != Power::France || referee.europe.step != Step::Closing {
        return Err(DiplomacyError::NoArmiesNow);
    }
    let total = referee.now().french_total();
    if sizes[0] + sizes[1] != total || !referee.now().french_empire_sizes().contains(&sizes[0]) {
        return Err(DiplomacyError::ArmySizes { total });
    }
    referee.europe.french_armies = Some(sizes);
    referee.announce(News::ArmiesNamed(sizes));
    Ok(())
}

pub fn close_talks(referee: &mut Referee) {
    referee.expire_offers();
    muster(referee);
    // The last report closes with the game.
    if referee.europe.round < ROUNDS {
        referee.end_phase();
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
