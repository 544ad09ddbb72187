//! Which player has which powers (rule 1.10).

use super::{PerPower, Power, Powers};
use crate::engine::{FileError, Seat, Seats};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seating {
    /// Each seat's powers, the dominant one first.
    seats: Vec<Vec<Power>>,
    seat_of: PerPower<Seat>,
}

impl Seating {
    /// With three or four players, `partner` shares the Palatine's seat.
    pub fn new(players: u32, partner: Power) -> Result<Self, FileError> {
        use Power::{Austria, Bavaria, France, Palatine, Spain, Sweden};
        let alone = if partner == France { Sweden } else { France };
        let seats: &[&[Power]] = match players {
            6 => &[
                &[Austria],
                &[Spain],
                &[Bavaria],
                &[France],
                &[Sweden],
                &[Palatine],
            ],
            5 => &[
                &[Austria],
                &[Spain, Bavaria],
                &[France],
                &[Sweden],
                &[Palatine],
            ],
            4 => &[
                &[Austria],
                &[Spain, Bavaria],
                &[alone],
                &[Palatine, partner],
            ],
            3 => &[&[Austria, Spain, Bavaria], &[alone], &[Palatine, partner]],
            2 => &[&[Austria, Spain, Bavaria], &[Palatine, France, Sweden]],
            _ => return Err(FileError::new("the option “players” must be from 2 to 6")),
        };
        let place = |power| {
            seats
                .iter()
                .take_while(|powers| !powers.contains(&power))
                .count()
        };
        Ok(Self {
            seat_of: Power::each(|power| Seat(place(power) as u8)),
            seats: seats.iter().map(|powers| powers.to_vec()).collect(),
        })
    }

    pub fn players(&self) -> usize {
        self.seats.len()
    }

    pub fn seat(&self, power: Power) -> Seat {
        self.seat_of[power]
    }

    pub fn seats(&self, powers: Powers) -> Seats {
        powers.iter().map(|power| self.seat(power)).collect()
    }

    /// The dominant one first.
    pub fn powers(&self, seat: Seat) -> &[Power] {
        self.seats.get(seat.index()).map_or(&[], Vec::as_slice)
    }

    /// A power, and the others of its player.
    pub fn fellows(&self, power: Power) -> Powers {
        self.powers(self.seat(power)).iter().copied().collect()
    }

    pub fn is_dominant(&self, power: Power) -> bool {
        self.powers(self.seat(power)).first() == Some(&power)
    }

    /// Says whose something is, if its player has other powers: "Bid for Savoy (Spain)".
    pub fn label(&self, power: Power, words: impl Into<String>) -> String {
        match self.fellows(power).len() {
            1 => words.into(),
            _ => format!("{} ({})", words.into(), power.name()),
        }
    }

    /// Each player's powers, the dominant one first.
    pub fn each(&self) -> impl Iterator<Item = &[Power]> {
        self.seats.iter().map(Vec::as_slice)
    }

    /// Whether any player has several powers.
    pub fn has_means(&self) -> bool {
        self.players() < Power::ALL.len()
    }

    /// What goes before an order to say whose it is: nothing, if its player has no other power.
    pub fn prefix(&self, power: Power) -> String {
        if self.fellows(power).len() == 1 {
            String::new()
        } else {
            format!("{}: ", power.id())
        }
    }
}
