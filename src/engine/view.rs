//! What one viewer may know of a game. Pages, JSON, maps and bots are built from this alone.

use std::fmt;

use super::board::Pictures;
use super::drawing::Map;
use super::standing::Standing;
use super::{
    Article, Chance, Deals, Forecast, Holdings, Panel, Position, Prompt, Prose, Refusal, Seat,
    Words,
};

/// A position with other people's secrets taken out.
///
/// An implementation holds no secret of anyone but its viewer, so no method can give one away.
pub trait View: Send + Sync + 'static {
    fn phase(&self) -> Phase;

    /// Who owes an answer, and to what.
    fn awaited(&self) -> Vec<Awaited>;

    /// The keys of the position that this viewer may see.
    fn position(&self) -> Position;

    /// The public keys of the position that a moderator may correct.
    fn figures(&self) -> Position {
        Position::new()
    }

    /// What a moderator would call one of the [`figures`](View::figures).
    fn figure_label(&self, key: &str) -> String {
        key.to_owned()
    }

    /// Everything that the viewer may answer now, what it owes first. Deals are apart.
    fn prompts(&self) -> Vec<Prompt>;

    /// The same, perhaps without notes that are slow to work out. It is for bots.
    fn bare_prompts(&self) -> Vec<Prompt> {
        self.prompts()
    }

    /// Whether a filled-in answer of a prompt meets conditions that its fields cannot express.
    fn allows(&self, _order: &str) -> bool {
        true
    }

    /// One line of order text as a button would say it, such as "Retreat to Bohemia".
    fn describe(&self, _line: Words) -> Option<String> {
        None
    }

    /// What the rules let a moderator do now, by [`Entry::Host`](super::Entry::Host).
    fn host_prompts(&self) -> Vec<Prompt> {
        Vec::new()
    }

    /// The game's own rulebook as it stands, if it has one: what applies, and the rulings since.
    fn articles(&self) -> Vec<Article> {
        Vec::new()
    }

    /// The map, if the game has one. It has no picture of the host's, so it can go anywhere.
    fn map(&self) -> Option<Map> {
        self.map_with(&Pictures::default())
    }

    /// The same for a reader who may see these pictures.
    fn map_with(&self, _pictures: &Pictures) -> Option<Map> {
        None
    }

    /// Other colourings of the map, each by its id and its title. The first is that of [`View::map`].
    fn layers(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    fn map_layer(&self, _layer: &str) -> Option<Map> {
        self.map()
    }

    /// What the viewer must have in mind to answer, such as its treasury, a line for each thing.
    fn briefing(&self) -> Vec<Prose> {
        Vec::new()
    }

    /// The viewer's own working for the open question, such as a ledger. It is shown with the prompt.
    fn worksheets(&self) -> Vec<Panel> {
        Vec::new()
    }

    /// Pages of tables that would crowd the game's own, each by its id and its title.
    fn table_pages(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    fn table_page(&self, _id: &str) -> Option<TablePage> {
        None
    }

    /// The table of powers, then any other tables. Those marked for it go into reports.
    fn panels(&self) -> Vec<Panel> {
        Vec::new()
    }

    /// What a seat has, so that its player can be told of gains and losses.
    fn holdings(&self, _seat: Seat) -> Option<Holdings> {
        None
    }

    /// Where each seat is heading, in a game that can tell.
    fn forecast(&self) -> Option<Forecast> {
        None
    }

    /// How the forecast comes about.
    fn forecast_working(&self) -> Vec<Panel> {
        Vec::new()
    }

    /// From now on, nothing that the view gives names a chance of winning.
    fn hide_chances(&mut self) {}

    /// Whether the rules allow private letters now.
    fn letters(&self) -> Result<(), Refusal> {
        Ok(())
    }

    /// The bargaining table, in a game that has one.
    fn deals(&self) -> Option<&dyn Deals> {
        None
    }

    /// The viewer's standing orders, if it has a seat in a game that has them.
    fn standing(&self) -> Option<&dyn Standing> {
        None
    }

    /// The orders that a sensible player would give now, if any.
    ///
    /// It is asked again after every order in the game, so it must come to `None` by itself.
    fn advice(&self, chance: &mut Chance) -> Option<String>;
}

/// Where a game stands in its sequence of play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phase {
    /// Such as "Diplomacy 2". It also titles the phase's report.
    pub title: String,
    /// The step within the phase, such as "Closing talks". It may be empty.
    pub step: String,
    /// The titles of the phases to show as a track, in order.
    pub track: Vec<String>,
    /// This phase's place on the track; past its end once the game is over.
    pub index: usize,
    /// Whether the step is one quick question, and not a turn or a time for talk.
    pub single_question: bool,
}

/// Its title, and then its step if it has one.
impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.step.as_str() {
            "" => f.write_str(&self.title),
            step => write!(f, "{}: {step}", self.title),
        }
    }
}

/// A page of tables.
#[derive(Clone, Debug, PartialEq)]
pub struct TablePage {
    /// A chart above them, drawn as a map is.
    pub chart: Option<String>,
    pub panels: Vec<Panel>,
}

/// A seat that owes an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Awaited {
    pub seat: Seat,
    /// Completes "Waiting for Sweden …", such as "to move its army".
    pub what: String,
}
