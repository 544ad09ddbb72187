//! Where the counters are (section 14). `moves` changes that.
//!
//! Everyone knows that a face-down counter lies somewhere, and whose it is. Only that seat's
//! `Private` says which it is.

mod moves;

use serde::{Deserialize, Serialize};

use super::pack::{CounterId, Pack};
use super::text::Label;
use crate::engine::Seat;

pub use moves::{CounterName, Made, Move, MoveError, MoveKind, Which};

/// What everyone knows of the counters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// In a stack, the last is on top.
    pub face_up: Vec<Placed>,
    /// Sorted, so that their order tells nothing.
    pub face_down: Vec<(Label, Seat)>,
    /// The moves of this report, and of the last one in which each other seat moved.
    pub routes: Vec<Route>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placed {
    pub id: CounterId,
    pub at: Label,
    /// Whether it shows its second face.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flipped: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    pub by: Seat,
    pub places: Vec<Label>,
    /// Whether it belongs to an earlier report.
    pub is_old: bool,
}

/// The map draws no more.
const MAX_ROUTES: usize = 200;

impl Layout {
    pub fn at_start(pack: &Pack) -> Self {
        let placed = |id| {
            Some(Placed {
                id,
                at: pack.counters.kind(id).start.clone()?,
                flipped: false,
            })
        };
        Self {
            face_up: pack.counters.ids().filter_map(placed).collect(),
            ..Self::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn end_report(&mut self) {
        self.routes.iter_mut().for_each(|route| route.is_old = true);
    }

    fn note_route(&mut self, by: Seat, places: Vec<Label>) {
        self.routes
            .retain(|route| route.by != by || !(route.is_old || route.places == places));
        if self.routes.len() >= MAX_ROUTES {
            self.routes.remove(0);
        }
        self.routes.push(Route {
            by,
            places,
            is_old: false,
        });
    }
}
