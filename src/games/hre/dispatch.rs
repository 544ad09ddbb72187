//! Hands an order to the chapter that is being played.

use super::error::{OrderError, ensure};
use super::news::holdings::Holdings;
use super::order::{open, sender};
use super::referee::Referee;
use super::verb::Verb;
use super::{Preferences, Step, alliances, bidding, finances, sequence, war};
use crate::engine::{Seat, Words};

pub fn carry_out(referee: &mut Referee, seat: Seat, mut words: Words) -> Result<(), OrderError> {
    let (scenario, words) = (referee.scenario, &mut words);
    let (named, verb) = open(scenario, words)?;
    let sender = sender(referee.now(), seat, named)?;
    if Preferences::VERBS.contains(&verb) {
        for power in sender.all.iter() {
            let preferences = &mut referee.secrets[power].preferences;
            preferences.read(verb, &mut words.clone(), scenario)?;
        }
        return Ok(());
    }
    let step = referee.realm.step;
    let check = |open: &'static [Verb], rule| {
        ensure(
            open.contains(&verb),
            OrderError::OutOfPlace {
                verb,
                step,
                open,
                rule,
            },
        )
    };
    let holdings = Holdings::of(referee.now());
    match step {
        Step::Finances => {
            check(finances::VERBS, finances::RULE)?;
            finances::carry_out(referee, sender, finances::parse(verb, words, scenario)?)?;
        }
        Step::Bidding => {
            check(bidding::VERBS, bidding::RULE)?;
            bidding::carry_out(referee, sender, bidding::parse(verb, words, scenario)?)?;
        }
        Step::Alliances => {
            check(alliances::VERBS, alliances::RULE)?;
            alliances::carry_out(referee, sender, alliances::parse(verb, words, scenario)?)?;
        }
        Step::Movement => {
            check(war::VERBS, war::RULE)?;
            war::carry_out(referee, sender, war::parse(verb, words, scenario)?)?;
        }
        Step::Over => return Err(OrderError::Over),
    }
    sequence::play_on(referee);
    holdings.tell_changes(referee);
    Ok(())
}
