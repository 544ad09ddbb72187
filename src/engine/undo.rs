//! Undoing one's last order: possible until a die is rolled, a secret is shown or someone else has acted.

use serde::{Deserialize, Serialize};

use super::dice::Source;
use super::{Context, Refusal, Rules, Seat, Seed, orders};

/// Keeps the snapshot small when one seat gives order after order.
const MAX_ORDERS: usize = 200;

/// One seat's latest run of orders that can still be undone.
///
/// Other seats' secret orders are kept too, and given again after the undoing. If they ended the
/// run, its owner would learn that they had been given.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Undo<S> {
    pub seat: Seat,
    before: S,
    orders: Vec<(Seat, String)>,
}

impl<S: Clone> Undo<S> {
    pub fn begin(seat: Seat, before: S, text: &str) -> Self {
        Self {
            seat,
            before,
            orders: vec![(seat, text.to_owned())],
        }
    }

    pub fn then(mut self, seat: Seat, text: &str) -> Option<Self> {
        self.orders.push((seat, text.to_owned()));
        (self.orders.len() <= MAX_ORDERS).then_some(self)
    }

    /// The orders that would be taken back.
    pub fn latest(&self) -> Option<&str> {
        self.latest_index()
            .map(|index| self.orders[index].1.as_str())
    }

    /// The state without the latest orders, and what can still be undone.
    pub fn take_back<R>(
        &self,
        rules: &R,
        version: u32,
        seed: Seed,
    ) -> Result<(S, Option<Self>), Refusal>
    where
        R: Rules<State = S>,
    {
        let mut rest = self.clone();
        rest.orders
            .remove(self.latest_index().ok_or_else(too_late)?);
        let mut state = self.before.clone();
        let mut source = Source::Seeded(seed);
        for (seat, text) in &rest.orders {
            let cx = &mut Context::under(R::ABOUT.in_force(version), &mut source);
            state = orders::give(rules, &state, *seat, text, cx).map_err(|_| too_late())?;
        }
        Ok((state, rest.latest().is_some().then_some(rest)))
    }

    fn latest_index(&self) -> Option<usize> {
        self.orders.iter().rposition(|(seat, _)| *seat == self.seat)
    }
}

pub(super) fn too_late() -> Refusal {
    Refusal::new("There is nothing that you can take back")
        .hint("An order stands once a die is rolled, a secret is shown or someone else has acted.")
}
