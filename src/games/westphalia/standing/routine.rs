//! The usual answers, which `standing routine` leaves (rule 7.6).

use super::power_view::PowerView;
use super::{Policy, Scope, Subject};
use crate::engine::standing::Book;
use crate::games::westphalia::{Power, Theatre, Track};

/// The units that stay with an army, when the rest could be ships or go to Italy. Debt is dearer than the rest.
const GARRISON: u32 = 4;
/// An interception stops the claim even if its battle is lost, so it is worth poor odds.
const INTERCEPT_WITH: u32 = 20;
const FIGHT_WITH: u32 = 50;
/// What a step of Tolerance is usually worth to Sweden, in debt.
const TOLERANCE_WORTH: u32 = 3;

pub(super) fn policy(view: PowerView, subject: Subject) -> Option<Policy> {
    let pieces = view.now.scenario.figures.pieces;
    Some(match subject {
        Subject::Ready => Policy::Ready,
        Subject::First => Policy::First(Theatre::Empire),
        Subject::Ships => Policy::Ships {
            fleet: pieces.fleet,
            keep: GARRISON,
        },
        Subject::Italy => Policy::Italy {
            keep: Some(GARRISON),
        },
        Subject::Unrest => Policy::Unrest(0),
        Subject::Pay(track) => {
            let gains = (view.me, track) == (Power::Sweden, Track::Tolerance);
            let most = if gains { TOLERANCE_WORTH } else { 0 };
            Policy::Pay { track, most }
        }
        Subject::Intercept => Policy::Intercept(Some((INTERCEPT_WITH, Scope::Own))),
        Subject::Fight => Policy::Fight(Some(FIGHT_WITH)),
        Subject::Retreat => Policy::Retreat(Vec::new()),
        Subject::Spoils => Policy::Spoils { keep: Some(1) },
        // With no ranking, an army steps aside toward home.
        Subject::Avoid => return None,
    })
}

pub(super) fn sentences(view: PowerView, book: &Book) -> Vec<String> {
    let left = Subject::ALL
        .into_iter()
        .filter(|&it| view.concerns(it) && book.get(it.key()).is_none());
    let words = left
        .filter_map(|subject| policy(view, subject))
        .map(|policy| match policy {
            Policy::Ready => "Be ready at all opening talks but the first.".to_owned(),
            Policy::Italy { .. } => format!(
                "For Italy, {}.",
                policy.words(view.now.scenario).to_lowercase()
            ),
            _ => policy.words(view.now.scenario) + ".",
        });
    words.collect()
}
