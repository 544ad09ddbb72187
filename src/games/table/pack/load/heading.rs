//! A pack's name, calendar and seats.

use super::loader::{Loaded, Loader};
use super::names;
use crate::engine::{Edition, FileError, SeatInfo, Seats, fold};
use crate::games::table::pack::file::{self, Text};
use crate::games::table::pack::seats;
use crate::games::table::settings::MAX_TURN;

const AIM: &str =
    "Play by the rules in your box. This table keeps the turn, the dice and the secrets.";

pub fn read(loader: &mut Loader) -> Loaded<()> {
    let file = loader.file;
    if let Some(game) = &file.game {
        let ours = fold(game.get_ref().trim()) == crate::games::table::ID;
        loader.ensure(
            ours,
            game.span(),
            "this is not a pack, but another game's scenario",
        )?;
    }
    loader.pack.id = loader.id(&file.id)?;
    loader.pack.edition = Edition {
        title: loader.title(&file.title, &loader.pack.id)?,
        summary: loader.prose(&file.summary)?,
        credit: loader.prose(&file.credit)?,
    };
    loader.pack.host_names_seats = file.host_names_seats;
    if let Some(calendar) = &file.calendar {
        loader.at(calendar.span(), calendar.get_ref().check())?;
        loader.pack.calendar = Some(calendar.get_ref().clone());
    }
    if let Some(turns) = &file.turns {
        let cause = format!("turns must be from 1 to {MAX_TURN}");
        loader.ensure(
            (1..=MAX_TURN).contains(turns.get_ref()),
            turns.span(),
            cause,
        )?;
        loader.pack.last_turn = Some(*turns.get_ref());
    }
    Ok(())
}

pub fn seats(loader: &mut Loader, named: Option<&[String]>) -> Loaded<()> {
    let aim = loader.prose(&loader.file.aim)?;
    let aim = if aim.is_empty() { AIM } else { &aim };
    let written = &loader.file.seats;
    loader.ensure(
        !written.get_ref().is_empty(),
        written.span(),
        "a table needs a seat",
    )?;
    let Some(names) = named else {
        for seat in written.get_ref() {
            let info = next_seat(loader, seat.get_ref(), aim);
            loader.pack.seats.push(loader.at(seat.span(), info)?);
        }
        return Ok(());
    };
    if !loader.pack.host_names_seats {
        return Err(FileError::new("this pack names its own seats"));
    }
    for name in names {
        let seat = file::Seat::Described {
            id: name.clone(),
            name: Some(name.clone()),
            called: None,
            colour: None,
        };
        let info = next_seat(loader, &seat, aim).map_err(FileError::new)?;
        loader.pack.seats.push(info);
    }
    Ok(())
}

/// The seats of a list, or all if there is no list.
pub fn seats_listed(loader: &Loader, ids: &Option<Vec<Text>>) -> Loaded<Seats> {
    let seat = |id: &Text| {
        loader.at(
            id.span(),
            names::seat_named(loader, &fold(id.get_ref().trim())),
        )
    };
    match ids {
        Some(ids) => ids.iter().map(seat).collect(),
        None => Ok(loader.pack.everyone()),
    }
}

fn next_seat(loader: &Loader, written: &file::Seat, aim: &str) -> Result<SeatInfo, String> {
    let info = seats::next(&loader.pack.seats, written, aim)?;
    for name in [&info.id, &info.name, &info.in_sentence] {
        loader.visible_line(name, "a seat's name", usize::MAX)?;
    }
    Ok(info)
}
