//! The dice of section 6.

use crate::engine::Dice;
use crate::games::hre::referee::Referee;

/// The dice for something that may happen more than once in a turn.
pub(super) fn named<'a>(referee: &'a mut Referee, name: String) -> Dice<'a> {
    let rolled = &mut referee.realm.campaign.rolled;
    let earlier = rolled.iter().filter(|other| **other == name).count();
    rolled.push(name.clone());
    referee.dice(if earlier == 0 {
        name
    } else {
        format!("{name} ({})", earlier + 1)
    })
}
