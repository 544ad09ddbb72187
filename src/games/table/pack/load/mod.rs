//! Reads a pack, and refuses one that could go wrong in play.
//!
//! Each file adds its part to a `Loader`, and calls `formula` to parse what is written as one.

mod actions;
mod heading;
mod loader;
mod names;
mod parts;
mod pieces;
mod steps;

use super::{CounterSet, Pack, file};
use crate::engine::{Edition, FileText};
use loader::{Loaded, Loader};

/// The one format there is.
const FORMAT: i64 = 1;

impl Pack {
    /// `seats` are a host's names for the seats, in a pack that allows them.
    pub fn load(text: &FileText, seats: Option<&[String]>) -> Loaded<Self> {
        let file::Header { format } = text.parse()?;
        if format.get_ref().as_integer() != Some(FORMAT) {
            let cause = format!("this program reads only packs with format = {FORMAT}, unquoted");
            return Err(text.error_at(format.span(), cause));
        }
        let file = file::Pack::read(text)?;
        let mut loader = Loader {
            text,
            file: &file,
            pack: Self::blank(),
            summaries: vec![None; file.action.len()],
        };
        heading::read(&mut loader)?;
        heading::seats(&mut loader, seats)?;
        parts::options(&mut loader)?;
        parts::trackers(&mut loader)?;
        parts::conditions(&mut loader)?;
        parts::decks(&mut loader)?;
        pieces::board(&mut loader)?;
        pieces::counters(&mut loader)?;
        parts::name_phases(&mut loader)?;
        actions::read(&mut loader)?;
        steps::read_phases(&mut loader)?;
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
            board: None,
            counters: CounterSet::default(),
        }
    }
}
