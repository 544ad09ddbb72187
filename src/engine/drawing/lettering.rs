//! Names set as large as their room allows, whatever a scenario calls them.

use super::geometry::Point;

/// The mean width of a letter of EB Garamond, as a share of its size.
const LETTER_WIDTH: f32 = 0.49;

pub struct Line {
    pub at: Point,
    pub size: u32,
    pub text: String,
}

/// The sizes at which a name may be set.
#[derive(Clone, Copy)]
pub struct Lettering {
    pub largest: f32,
    /// A name that would be smaller than this is broken in two, if it has a space or a hyphen.
    pub comfortable: f32,
    /// Below this a name runs over its border rather than shrink.
    pub smallest: f32,
}

impl Lettering {
    /// One or two lines, the last of which stands on `foot`.
    pub fn set(self, name: &str, foot: Point, room: f32) -> Vec<Line> {
        let name = printable(name.to_owned());
        let lines = match middle_break(&name) {
            Some(at) if self.size(&name, room) < self.comfortable => {
                vec![&name[at + 1..], name[..=at].trim_end()]
            }
            _ => vec![&name[..]],
        };
        let sizes = lines.iter().map(|line| self.size(line, room));
        let size = sizes.fold(self.largest, f32::min);
        let line = |(above, text): (usize, &str)| Line {
            at: foot.moved(0.0, above as f32 * size * -0.85),
            size: size as u32,
            text: text.to_owned(),
        };
        lines.into_iter().enumerate().rev().map(line).collect()
    }

    fn size(self, text: &str, room: f32) -> f32 {
        let width = text.chars().count().max(1) as f32 * LETTER_WIDTH;
        (room / width).floor().min(self.largest).max(self.smallest)
    }
}

/// Without the characters that XML cannot hold.
pub fn printable(text: String) -> String {
    let forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    match text.contains(forbidden) {
        true => text.replace(forbidden, " "),
        false => text,
    }
}

fn middle_break(name: &str) -> Option<usize> {
    let breaks = name.match_indices([' ', '-']).map(|(index, _)| index);
    breaks.min_by_key(|index| index.abs_diff(name.len() / 2))
}
