//! Giving the answers that seats have left. The service and `simulate` both do it here.

use super::{Book, DueOrder};
use crate::engine::{Progress, Refusal, Seat, View};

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

    /// Tells a seat, and nobody else, why it is asked after all.
    fn tell(&mut self, seat: Seat, news: &str);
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

/// `None` unless an order was given.
fn answer(game: &mut impl GameInPlay, seat: Seat, question: u32) -> Option<()> {
    if game.book(seat)?.is_empty() {
        return None;
    }
    let view = game.view(seat)?;
    let book = game.book(seat)?;
    book.tidy(&*view);
    let DueOrder {
        key,
        noun,
        order,
        refusal,
    } = view.standing()?.consult(book)?;
    let Err(refusal) = refusal.map_or_else(|| game.give(seat, &order), Err) else {
        return Some(());
    };
    let news = format!("Your {noun} stopped at “{order}”, and is cleared. {refusal}");
    game.tell(seat, &news);
    let book = game.book(seat)?;
    book.clear(key);
    book.stop = Some((question, news));
    None
}
