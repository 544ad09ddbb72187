//! Two sides' counters on a field of squares, as data that each channel draws in its own way.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::engine::is_printable;

/// Its rows have one digit each, and its text fits a phone.
const MOST_SQUARES_A_SIDE: u8 = 9;

/// Squares are named as in chess, from `a1` at the bottom left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Diagram {
    pub caption: String,
    pub files: u8,
    pub rows: u8,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forests: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<Obstacle>,
    pub bottom: Party,
    pub top: Party,
    /// Where a counter has just been lost.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fallen: Vec<String>,
    /// What the counters' letters and marks stand for.
    pub key: String,
}

/// A line across the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Obstacle {
    pub kind: ObstacleKind,
    pub above_row: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ObstacleKind {
    River,
    Slope,
    Wall,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Party {
    pub name: String,
    /// As `#rrggbb`, and dark enough to carry white.
    pub colour: String,
    pub counters: Vec<Counter>,
    /// Where its counters mean to go: each is the squares that an arrow starts, bends and ends in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arrows: Vec<[String; 3]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Counter {
    pub at: String,
    pub shape: Shape,
    /// A capital letter, and up to two marks.
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Foot,
    Horse,
    Gun,
}

/// What a square shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell<'a> {
    Bottom(&'a Counter),
    Top(&'a Counter),
    Fallen,
    Forest,
    Empty,
}

impl Diagram {
    /// A square's file and row, each from 1.
    pub fn locate(&self, square: &str) -> Option<(u8, u8)> {
        let &[file, row] = square.as_bytes() else {
            return None;
        };
        let (file, row) = (file.checked_sub(b'a')? + 1, row.checked_sub(b'0')?);
        (file <= self.files && (1..=self.rows).contains(&row)).then_some((file, row))
    }

    pub fn file_letters(&self) -> impl Iterator<Item = char> {
        ('a'..='z').take(self.files.into())
    }

    /// One row, from the left.
    pub fn cells(&self, row: u8) -> impl Iterator<Item = Cell<'_>> {
        self.file_letters().map(move |file| {
            let name = format!("{file}{row}");
            let bottom = self.bottom.counter_at(&name).map(Cell::Bottom);
            match bottom.or_else(|| self.top.counter_at(&name).map(Cell::Top)) {
                Some(cell) => cell,
                None if self.fallen.contains(&name) => Cell::Fallen,
                None if self.forests.contains(&name) => Cell::Forest,
                None => Cell::Empty,
            }
        })
    }

    /// Whether it is small and plain enough to draw in any markup. One from a file may not be.
    pub fn is_sound(&self) -> bool {
        let sized = [self.files, self.rows].map(|it| (1..=MOST_SQUARES_A_SIDE).contains(&it));
        let words = [&self.caption, &self.key, &self.bottom.name, &self.top.name];
        sized == [true; 2]
            && words.iter().all(|it| it.chars().all(is_printable))
            && [&self.bottom, &self.top].iter().all(|it| it.is_sound())
    }
}

impl Party {
    fn counter_at(&self, square: &str) -> Option<&Counter> {
        self.counters.iter().find(|it| it.at == square)
    }

    fn is_sound(&self) -> bool {
        let is_colour = |hex: &str| hex.len() == 6 && hex::decode(hex).is_ok();
        let is_label = |label: &str| {
            (1..=3).contains(&label.len())
                && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '+')
        };
        self.colour.strip_prefix('#').is_some_and(is_colour)
            && self.counters.iter().all(|it| is_label(&it.label))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn a_diagram_from_a_file_cannot_carry_markup_or_be_vast() {
        let counter = json!({"at": "a1", "shape": "foot", "label": "E2+"});
        let party = json!({"name": "Spain", "colour": "#5a2a58", "counters": [counter]});
        let sound =
            json!({"caption": "", "key": "", "files": 9, "rows": 7, "bottom": party, "top": party});
        let is_sound = |json: Value| Diagram::deserialize(json).unwrap().is_sound();
        assert!(is_sound(sound.clone()));
        for (pointer, value) in [
            ("/rows", json!(255)),
            ("/caption", json!("\u{1b}[2J")),
            ("/top/colour", json!("red;position:fixed")),
            ("/bottom/counters/0/label", json!("```")),
        ] {
            let mut changed = sound.clone();
            *changed.pointer_mut(pointer).unwrap() = value;
            assert!(!is_sound(changed), "{pointer}");
        }
    }
}
