//! Reads a pack, and refuses one that could go wrong in play.

mod actions;
mod names;
mod parts;
mod steps;

use std::collections::BTreeSet;
use std::ops::Range;

use super::file::{self, Text};
use super::{Pack, seats, titled};
use crate::engine::{Edition, FileError, FileText, SeatInfo, Seats, fold, is_blank};
use crate::games::table::settings::MAX_TURN;
use crate::games::table::text::{self, NAME_CHARS};

/// The one format there is.
const FORMAT: i64 = 1;
const TITLE_CHARS: usize = 200;
const TEXT_CHARS: usize = 4000;

const AIM: &str =
    "Play your game on your own board. This table keeps the turn, the dice and the secrets.";

type Loaded<T> = Result<T, FileError>;
type Span = Range<usize>;

/// The pack so far. Each part may name only those that are loaded before it.
struct Loader<'a> {
    text: &'a FileText,
    file: &'a file::Pack,
    pack: Pack,
    /// What each action does, once that has been worked out.
    summaries: Vec<Option<names::Effects>>,
}

impl Pack {
    /// `seats` are a host's names for the seats, in a pack that allows them.
    pub fn load(text: &FileText, seats: Option<&[String]>) -> Loaded<Self> {
        let file::Header { format } = text.parse()?;
        if format.get_ref().as_integer() != Some(FORMAT) {
            let cause = format!("this program reads only packs with format = {FORMAT}, unquoted");
            return Err(text.fault(format.span(), cause));
        }
        let file = file::Pack::read(text)?;
        let mut loader = Loader {
            text,
            file: &file,
            pack: Self::blank(),
            summaries: vec![None; file.action.len()],
        };
        loader.heading()?;
        loader.seats(seats)?;
        loader.options()?;
        loader.trackers()?;
        loader.conditions()?;
        loader.decks()?;
        loader.name_phases()?;
        loader.actions()?;
        loader.furnish_phases()?;
        Ok(loader.pack)
    }

    fn blank() -> Self {
        Self {
            id: String::new(),
            edition: Edition::default(),
            seats: Vec::new(),
            host_names_seats: false,
            calendar: None,
            last_turn: None,
            phases: Vec::new(),
            rules: Vec::new(),
            trackers: Vec::new(),
            decks: Vec::new(),
            actions: Vec::new(),
        }
    }
}

impl Loader<'_> {
    fn heading(&mut self) -> Loaded<()> {
        let file = self.file;
        if let Some(game) = &file.game {
            let ours = fold(game.get_ref().trim()) == crate::games::table::ID;
            self.ensure(
                ours,
                game.span(),
                "this is not a pack, but another game's scenario",
            )?;
        }
        self.pack.id = self.id(&file.id)?;
        self.pack.edition = Edition {
            title: self.title(&file.title, &self.pack.id)?,
            summary: self.prose(&file.summary)?,
            credit: self.prose(&file.credit)?,
        };
        self.pack.host_names_seats = file.host_names_seats;
        if let Some(calendar) = &file.calendar {
            let month = (1..=12).contains(&calendar.get_ref().month);
            self.ensure(month, calendar.span(), "a month is a number from 1 to 12")?;
            self.pack.calendar = Some(*calendar.get_ref());
        }
        if let Some(turns) = &file.turns {
            let cause = format!("turns must be from 1 to {MAX_TURN}");
            self.ensure(
                (1..=MAX_TURN).contains(turns.get_ref()),
                turns.span(),
                cause,
            )?;
            self.pack.last_turn = Some(*turns.get_ref());
        }
        Ok(())
    }

    fn seats(&mut self, named: Option<&[String]>) -> Loaded<()> {
        let aim = self.prose(&self.file.aim)?;
        let aim = if aim.is_empty() { AIM } else { &aim };
        let written = &self.file.seats;
        self.ensure(
            !written.get_ref().is_empty(),
            written.span(),
            "a table needs a seat",
        )?;
        let Some(names) = named else {
            for seat in written.get_ref() {
                let info = self.next_seat(seat.get_ref(), aim);
                self.pack.seats.push(self.at(seat.span(), info)?);
            }
            return Ok(());
        };
        if !self.pack.host_names_seats {
            return Err(FileError::new("this pack names its own seats"));
        }
        for name in names {
            let seat = file::Seat::Described {
                id: name.clone(),
                name: Some(name.clone()),
                called: None,
                colour: None,
            };
            let info = self.next_seat(&seat, aim).map_err(FileError::new)?;
            self.pack.seats.push(info);
        }
        Ok(())
    }

    /// The seats of a list, or all if there is no list.
    fn seats_listed(&self, ids: &Option<Vec<Text>>) -> Loaded<Seats> {
        let seat = |id: &Text| self.at(id.span(), self.seat_named(&fold(id.get_ref().trim())));
        match ids {
            Some(ids) => ids.iter().map(seat).collect(),
            None => Ok(self.pack.everyone()),
        }
    }

    /// The ids of a list of things, which must differ and be at most `most`.
    fn ids<'t>(
        &self,
        noun: &str,
        most: usize,
        written: impl Iterator<Item = &'t Text>,
    ) -> Loaded<Vec<String>> {
        let (mut ids, mut seen) = (Vec::new(), BTreeSet::new());
        for text in written {
            let id = self.id(text)?;
            let cause = format!("a pack can have at most {most} {noun}s");
            self.ensure(ids.len() < most, text.span(), cause)?;
            let cause = format!("there is another {noun} “{id}”");
            self.ensure(seen.insert(text::words(&id)), text.span(), cause)?;
            ids.push(id);
        }
        Ok(ids)
    }

    fn id(&self, text: &Text) -> Loaded<String> {
        let id = fold(&self.line(text, "an id", NAME_CHARS)?);
        let allowed = |c: char| c.is_alphanumeric() || "_-".contains(c);
        let sound = id.chars().all(allowed) && id.contains(char::is_alphanumeric);
        let cause = format!("the id “{id}” may have only letters, digits, - and _");
        self.ensure(sound, text.span(), cause).map(|()| id)
    }

    fn title(&self, title: &Option<Text>, id: &str) -> Loaded<String> {
        let written = title
            .as_ref()
            .map(|it| self.line(it, "a title", TITLE_CHARS));
        written.unwrap_or_else(|| Ok(titled(id)))
    }

    /// A few sentences, or none.
    fn prose(&self, text: &Option<Text>) -> Loaded<String> {
        let written = text
            .as_ref()
            .filter(|text| !text.get_ref().trim().is_empty());
        written.map_or(Ok(String::new()), |it| self.line(it, "a text", TEXT_CHARS))
    }

    fn line(&self, text: &Text, noun: &str, most: usize) -> Loaded<String> {
        self.at(text.span(), self.visible_line(text.get_ref(), noun, most))
    }

    fn visible_line(&self, typed: &str, noun: &str, most: usize) -> Result<String, String> {
        let unseen = self.text.is_new() && is_blank(typed);
        text::line(if unseen { "" } else { typed }, noun, most)
    }

    fn next_seat(&self, written: &file::Seat, aim: &str) -> Result<SeatInfo, String> {
        let info = seats::next(&self.pack.seats, written, aim)?;
        for name in [&info.id, &info.name, &info.in_sentence] {
            self.visible_line(name, "a seat's name", usize::MAX)?;
        }
        Ok(info)
    }

    fn at<T>(&self, span: Span, result: Result<T, impl ToString>) -> Loaded<T> {
        result.map_err(|cause| self.text.fault(span, cause.to_string()))
    }

    fn ensure(&self, holds: bool, span: Span, cause: impl ToString) -> Loaded<()> {
        self.at(span, holds.then_some(()).ok_or(cause))
    }
}
