//! Giving the answers that seats have left. The service and `simulate` both do it here.

use super::{Book, DueOrder, IfRefused};
use crate::engine::{Progress, Refusal, Seat, View, in_words};

/// Every answer uses up a step of a plan or settles a question, so no game comes near this.
const MAX_ANSWERS: usize = 10_000;

/// A game and its seats' books, wherever they are kept.
pub trait GameInPlay {
    /// `None` while the game takes no orders.
    fn progress(&self) -> Option<Progress>;

    fn view(&self, seat: Seat) -> Option<Box<dyn View>>;

    /// `None` if the seat's standing orders are not in force.
    fn book(&mut self, seat: Seat) -> Option<&mut Book>;

    fn give(&mut self, seat: Seat, order: &str) -> Result<(), Refusal>;

    /// Tells a seat, and nobody else, what its standing orders have not done, and why.
    fn tell(&mut self, seat: Seat, fate: IfRefused, news: &str);
}

/// Answers for the awaited seats until no standing order has anything more to say.
pub fn answer_all(game: &mut impl GameInPlay) {
    for _ in 0..MAX_ANSWERS {
        let Some(progress) = game.progress() else {
            return;
        };
        let mut awaited = progress.awaiting.iter();
        if !awaited.any(|seat| answer(game, seat, progress.question).is_some()) {
            return;
        }
    }
}

/// Drops what has lapsed from a seat's book, and tells the seat of any step that goes with it.
pub fn tidy(game: &mut impl GameInPlay, seat: Seat, view: &dyn View) {
    let undone = game.book(seat).map(|book| book.tidy(view));
    for news in undone.unwrap_or_default() {
        game.tell(seat, IfRefused::Skip, &news);
    }
}

/// `None` unless an order was given, or a step used up.
fn answer(game: &mut impl GameInPlay, seat: Seat, question: u32) -> Option<()> {
    if game.book(seat)?.is_empty() {
        return None;
    }
    let view = game.view(seat)?;
    tidy(game, seat, &*view);
    let book = game.book(seat)?;
    let DueOrder {
        key,
        noun,
        order,
        refusal,
        if_refused,
    } = view.standing()?.consult(book)?;
    // An owner who has begun to answer by hand is left to finish.
    if if_refused == IfRefused::Ask && book.stopped_at(question).is_some() {
        return None;
    }
    let Err(refusal) = refusal.map_or_else(|| game.give(seat, &order), Err) else {
        return Some(());
    };
    let order = in_words(&*view, &order).unwrap_or(order);
    let news = match if_refused {
        IfRefused::Stop => format!("Your {noun} stopped at “{order}”, and is cleared. {refusal}"),
        IfRefused::Skip => format!("Your {noun} left out “{order}”, and went on. {refusal}"),
        IfRefused::Ask => format!("Your {noun} leaves this question to you. {refusal}"),
    };
    game.tell(seat, if_refused, &news);
    let book = game.book(seat)?;
    match if_refused {
        IfRefused::Skip => return Some(()),
        IfRefused::Stop => book.clear(key),
        IfRefused::Ask => {}
    }
    book.stop = Some((question, news));
    None
}
