//! `ready`, `ready firm` and `unready`, in talks that end when all are ready.

use super::{Id, Set};

/// The two sets that a game keeps in its position for its talks.
pub struct Readiness<'a, T> {
    pub ready: &'a mut Set<T>,
    /// Those of them whose `ready` outlasts a deal.
    pub firm: &'a mut Set<T>,
}

impl<T: Id> Readiness<'_, T> {
    /// A plain `ready` takes the place of a firm one.
    pub fn declare(self, who: Set<T>, firm: bool) {
        *self.ready = *self.ready | who;
        *self.firm = if firm {
            *self.firm | who
        } else {
            *self.firm - who
        };
    }

    pub fn withdraw(self, who: Set<T>) {
        *self.ready = *self.ready - who;
        *self.firm = *self.firm - who;
    }

    /// Clears every `ready` that is not firm, and says whose they were.
    pub fn clear_after_deal(self) -> Set<T> {
        let cleared = *self.ready - *self.firm;
        *self.ready = *self.ready - cleared;
        cleared
    }
}
