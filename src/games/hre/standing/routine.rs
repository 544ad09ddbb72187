//! The usual answers, which `standing routine` leaves (rule 10.8). They are those of another
//! power's move, when the whole table would wait for one player.

use super::{Policy, Subject};
use crate::engine::standing::Book;
use crate::games::hre::{View, war};
use crate::prose;

/// In percent of the enemy's strength.
const FIGHT_WITH: u32 = 80;

fn usual(view: &View, subject: Subject) -> Option<Policy> {
    match subject {
        Subject::Fight => Some(Policy::Fight(FIGHT_WITH)),
        Subject::Retreat => Some(Policy::Retreat(Vec::new())),
        Subject::Formation if view.scenario.options.tactical_battles => {
            Some(Policy::Formation(war::Formation::DEFAULT))
        }
        _ => None,
    }
}

/// The seat's own policy on a subject, or else the routine's.
pub fn policy_in_force(view: &View, book: &Book, subject: Subject) -> Option<Policy> {
    Policy::of(view, book, subject).or_else(|| usual(view, subject).filter(|_| book.has_routine()))
}

pub fn sentences(view: &View, book: &Book) -> Vec<String> {
    let left = Subject::ALL
        .into_iter()
        .filter(|it| book.get(it.key()).is_none());
    let words = |policy: Policy| {
        prose![policy.words(&view.scenario), "."]
            .capitalised()
            .to_string()
    };
    left.filter_map(|subject| usual(view, subject))
        .map(words)
        .collect()
}
