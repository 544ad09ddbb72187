//! Names set as large as their room allows, whatever a scenario calls them.

use super::geometry::Point;

const LARGEST: f32 = 29.0;
/// A name that would be smaller than this is broken in two, if it has a space.
const COMFORTABLE: f32 = 24.0;
/// Below this a name runs over its border rather than shrink.
const SMALLEST: f32 = 14.0;
/// The mean width of a letter of EB Garamond, as a share of its size.
const LETTER_WIDTH: f32 = 0.49;

pub struct Line {
    pub at: Point,
    pub size: f32,
    pub text: String,
}

/// One or two lines, the last of which stands on `foot`.
pub fn set(name: &str, foot: Point, room: f32) -> Vec<Line> {
    let name = printable(name);
    let lines = match middle_space(&name) {
        Some(space) if size(&name, room) < COMFORTABLE => vec![&name[space + 1..], &name[..space]],
        _ => vec![&name[..]],
    };
    let sizes = lines.iter().map(|line| size(line, room));
    let size = sizes.fold(LARGEST, f32::min);
    let line = |(above, text): (usize, &str)| Line {
        at: foot.moved(0.0, above as f32 * size * -0.85),
        size,
        text: text.to_owned(),
    };
    lines.into_iter().enumerate().rev().map(line).collect()
}

/// Without the characters that XML cannot hold.
pub fn printable(text: &str) -> String {
    let forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(forbidden, " ")
}

fn size(text: &str, room: f32) -> f32 {
    let width = text.chars().count().max(1) as f32 * LETTER_WIDTH;
    (room / width).floor().clamp(SMALLEST, LARGEST)
}

fn middle_space(name: &str) -> Option<usize> {
    let spaces = name.match_indices(' ').map(|(index, _)| index);
    spaces.min_by_key(|index| index.abs_diff(name.len() / 2))
}
