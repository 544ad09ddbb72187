//! A pack's seats, or those that a host names: their ids, names and arms.

use super::{file, same_id, titled};
use crate::engine::drawing::Device;
use crate::engine::{Lexicon, Seat, SeatInfo, fold, list};
use crate::games::table::text::{self, NAME_CHARS};

pub const MAX_SEATS: usize = COLOURS.len();

const COLOURS: [(&str, &str); 12] = [
    ("blue", "#2b4f9e"),
    ("red", "#b3262c"),
    ("green", "#2e6b3a"),
    ("gold", "#8f6a00"),
    ("purple", "#6a3d8f"),
    ("teal", "#0f6e78"),
    ("brown", "#6f4423"),
    ("black", "#26262b"),
    ("orange", "#b54e0e"),
    ("grey", "#5d6570"),
    ("pink", "#ad3577"),
    ("olive", "#62661a"),
];

const DEVICES: [Device; MAX_SEATS] = [
    Device::Lily,
    Device::Ship,
    Device::Eagle,
    Device::Crown,
    Device::Orb,
    Device::Tower,
    Device::Lozenges,
    Device::Cross,
    Device::Star,
    Device::Chevron,
    Device::Ring,
    Device::Bars,
];

/// Orders use these words where a seat could stand.
const RESERVED: [&str; 6] = ["all", "yes", "no", "the", "deck", "result"];

/// The seat that follows `earlier`, or why it cannot be one.
pub fn next(earlier: &[SeatInfo], written: &file::Seat, aim: &str) -> Result<SeatInfo, String> {
    let (id, name, called, colour) = match written {
        file::Seat::Id(id) => (id, &None, &None, &None),
        file::Seat::Described {
            id,
            name,
            called,
            colour,
        } => (id, name, called, colour),
    };
    let place = earlier.len();
    if place == MAX_SEATS {
        return Err(format!("a table can have at most {MAX_SEATS} seats"));
    }
    let line = |typed: &String| text::line(typed, "a seat's name", NAME_CHARS);
    let typed = line(id)?;
    let id = id_of(&typed);
    let name = match name {
        Some(name) => line(name)?,
        None => titled(&typed),
    };
    if id.is_empty() || RESERVED.contains(&id.as_str()) {
        return Err(format!("a seat cannot be called “{typed}”"));
    }
    let info = SeatInfo {
        seat: Seat(place as u8),
        in_sentence: called.as_ref().map_or(Ok(name.clone()), line)?,
        colour: colour
            .as_deref()
            .map_or(Ok(free_colour(earlier, &id)), colour_named)?,
        device: DEVICES[place],
        aim: aim.to_owned(),
        powers: Vec::new(),
        id,
        name,
    };
    let all = [earlier, std::slice::from_ref(&info)].concat();
    let lexicon = Lexicon::of_seats(&all);
    match all.iter().find(|it| lexicon.read(&it.id) != Ok(it.seat)) {
        Some(_) => Err(format!("orders could not tell “{typed}” from another seat")),
        None => Ok(info),
    }
}

/// The id of a seat that is written so.
pub fn id_of(typed: &str) -> String {
    let (id, folded) = (text::words(typed).join("-"), fold(typed.trim()));
    if same_id(&id, &folded) { folded } else { id }
}

/// A seat called Red is red, and no seat is given the colour of an earlier one.
fn free_colour(earlier: &[SeatInfo], id: &str) -> &'static str {
    let in_turn = COLOURS.iter().cycle().skip(earlier.len()).map(|it| it.1);
    let mut colours = colour_named(id).into_iter().chain(in_turn);
    colours
        .find(|colour| earlier.iter().all(|it| it.colour != *colour))
        .expect("there is a colour for each seat")
}

fn colour_named(typed: &str) -> Result<&'static str, String> {
    let typed = fold(typed.trim()).replace("gray", "grey");
    let found = COLOURS.iter().find(|(name, _)| *name == typed);
    found.map(|(_, colour)| *colour).ok_or_else(|| {
        let known = list(COLOURS.iter().map(|(name, _)| name), "or");
        format!("a seat's colour must be {known}")
    })
}
