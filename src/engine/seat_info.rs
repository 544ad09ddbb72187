//! How a seat is named and drawn.

use super::{Seat, Span};

/// How a seat is named and drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatInfo {
    pub seat: Seat,
    /// The name in orders and in the API, such as `dutch`.
    pub id: String,
    /// The name in lists and labels, such as `Dutch Republic`.
    pub name: String,
    /// The name within a sentence, such as `the Dutch Republic`. It takes a verb in the singular.
    pub in_sentence: String,
    /// `#rrggbb`, dark enough to carry a white device.
    pub colour: &'static str,
    /// The second mark, for readers who cannot tell colours apart: SVG path data in a 24 by 24 box.
    pub device: &'static str,
    /// What the seat plays for, in one sentence.
    pub aim: String,
    /// The powers that it plays, if it plays several.
    pub powers: Vec<Arms>,
}

/// A power's name, and the [colour](SeatInfo::colour) and [device](SeatInfo::device) of its shield.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arms {
    pub name: &'static str,
    pub colour: &'static str,
    pub device: &'static str,
}

impl SeatInfo {
    /// The outline that carries a device, in the same 24 by 24 box.
    pub const SHIELD: &str = "M2.5 1.5h19v11c0 5.5-4.5 8.8-9.5 10.5C7 21.3 2.5 18 2.5 12.5z";

    /// The shields for a mention of the seat: those of its powers that `words` name, or else its own.
    pub fn arms(&self, words: &str) -> impl Iterator<Item = Arms> {
        let named = self.powers.iter().filter(|arms| words.contains(arms.name));
        let own = named.clone().next().is_none().then_some(Arms {
            name: "",
            colour: self.colour,
            device: self.device,
        });
        named.copied().chain(own)
    }

    /// The seat, named within a sentence.
    pub fn mention(&self) -> Span {
        Span::Seat(self.seat, self.in_sentence.clone())
    }
}
