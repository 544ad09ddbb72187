//! `done all` spares a player the later rounds of bidding, but not its standing orders, which
//! need those rounds to be asked.

use super::Subject;
use crate::engine::Words;
use crate::engine::standing::Book;
use crate::games::hre::verb::Verb;
use crate::games::hre::{Step, View, bidding, order};

fn bids(book: &Book) -> bool {
    Subject::ALL
        .into_iter()
        .any(|it| it.bids() && book.get(it.key()).is_some())
}

/// `done` for `done all`. The book then passes each round in which it has nothing to bid.
pub fn reword(view: &View, book: &Book, mut line: Words) -> Option<String> {
    if view.realm.step != Step::Bidding || !bids(book) {
        return None;
    }
    let (named, Verb::Done) = order::open(&view.scenario, &mut line).ok()? else {
        return None;
    };
    let order = bidding::parse(Verb::Done, &mut line, &view.scenario).ok()?;
    let whose = named
        .map(|power| format!("{}: ", power.id()))
        .unwrap_or_default();
    (order == bidding::Order::Done { all: true }).then(|| whose + "done")
}

/// `done` for each power whose sealed order ends with `done all`.
pub fn reinstate(view: &View, book: &Book) -> Vec<String> {
    let passing = view.own().filter(|(power, secrets)| {
        secrets.bids.passes && view.realm.answered.contains(*power) && bids(book)
    });
    let done = |(power, _)| view.scenario.seating.prefix(power) + "done";
    passing.map(done).collect()
}

/// Whether the seat is out of this turn's bidding for good.
pub fn has_passed(view: &View) -> bool {
    (view.mine - view.realm.auction.passed).is_empty()
}
