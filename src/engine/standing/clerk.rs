//! Giving the answers that seats have left. The service and `simulate` both do it here.

use super::{Book, Reply};
use crate::engine::{Progress, Refusal, Seat, View};

/// Every answer uses up a step of a plan or settles a question, so no game comes near this.
const MAX_ANSWERS: usize = 10_000;

/// Whoever keeps a game, and its seats' books.
pub trait Clerk {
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
pub fn answer_all(clerk: &mut impl Clerk) {
    for _ in 0..MAX_ANSWERS {
        let Some(progress) = clerk.progress() else {
            return;
        };
        let mut awaited = progress.awaiting.iter();
        if !awaited.any(|seat| answer(clerk, seat, progress.question).is_some()) {
            return;
        }
    }
}

/// `None` unless an order was given.
fn answer(clerk: &mut impl Clerk, seat: Seat, question: u32) -> Option<()> {
    if clerk.book(seat)?.is_empty() {
        return None;
    }
    let view = clerk.view(seat)?;
    let book = clerk.book(seat)?;
    book.tidy(&*view);
    let Reply {
        key,
        noun,
        order,
        objection,
    } = view.standing()?.consult(book)?;
    let Err(refusal) = objection.map_or_else(|| clerk.give(seat, &order), Err) else {
        return Some(());
    };
    let news = format!("Your {noun} stopped at “{order}”, and is cleared. {refusal}");
    clerk.tell(seat, &news);
    let book = clerk.book(seat)?;
    book.clear(key);
    book.stop = Some((question, news));
    None
}
