//! Who has answered for each seat of a game. It decides whose result a seat's is.

use serde::{Deserialize, Serialize};

use super::ids::PlayerId;
use crate::engine::Seat;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Attendance {
    seats: Vec<SeatAttendance>,
    /// Those who have left a seat in play, each with how often they had answered for it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub former: Vec<(Seat, PlayerId, u32)>,
}

/// Stored as a list, to keep the game's row short.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(from = "[u32; 5]", into = "[u32; 5]")]
pub struct SeatAttendance {
    /// By its present player, or their standing orders.
    pub answers: u32,
    /// Those of them that met a deadline.
    pub kept: u32,
    pub by_bots: u32,
    /// The report and the step of the last that was counted.
    pub last: (u32, u32),
}

impl Attendance {
    pub fn of(&mut self, seat: Seat) -> &mut SeatAttendance {
        if self.seats.len() <= seat.index() {
            self.seats
                .resize_with(seat.index() + 1, SeatAttendance::default);
        }
        &mut self.seats[seat.index()]
    }

    pub fn has_left(&self, player: PlayerId) -> bool {
        self.former.iter().any(|(_, former, _)| *former == player)
    }
}

impl From<[u32; 5]> for SeatAttendance {
    fn from([answers, kept, by_bots, report, step]: [u32; 5]) -> Self {
        Self {
            answers,
            kept,
            by_bots,
            last: (report, step),
        }
    }
}

impl From<SeatAttendance> for [u32; 5] {
    fn from(it: SeatAttendance) -> Self {
        [it.answers, it.kept, it.by_bots, it.last.0, it.last.1]
    }
}
