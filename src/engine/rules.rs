//! The contract between the server and a game.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::drawing::BaseMap;
use super::editor::Editor;
use super::{
    About, Context, Field, FileError, FileText, Guide, InForce, OfferRecord, Options, Position,
    Prose, Refusal, Seat, SeatInfo, Seats, TableRules, Tone, Value, View, Viewer, Words,
};

/// A game's rules, holding the figures of one scenario.
///
/// Every method is a pure function of its arguments. Chance and news go through the [`Context`].
pub trait Rules: Sized + Send + Sync + 'static {
    const ABOUT: &'static About;

    /// The whole position, secrets included. It is stored as the snapshot.
    type State: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync;
    /// Something that happened, as facts. [`Rules::narrate`] puts it into words.
    type Event;
    /// What one viewer may know. Two views are equal unless that viewer could tell them apart.
    type View: View + PartialEq;

    /// The scenario that a game with these options has, unless its host brings one.
    fn shipped(_options: &Options) -> Result<&'static str, FileError> {
        Ok(Self::ABOUT.scenario)
    }

    /// What its views' maps are drawn over.
    fn base_map() -> Option<&'static BaseMap> {
        None
    }

    /// Its primers, lessons and glossary.
    fn guide() -> &'static Guide {
        Guide::NONE
    }

    /// The forms with which a host changes a scenario.
    fn editor() -> Option<&'static Editor> {
        None
    }

    /// Reads and validates a scenario, and the options that a host chose.
    fn load(scenario: &FileText, options: &Options) -> Result<Self, FileError>;

    /// The options that a host can choose, given those that [`Rules::load`] was passed.
    fn options(&self) -> Vec<HostOption> {
        Vec::new()
    }

    /// The Markdown for a part of the rules page that depends on the scenario, and is no plain figure.
    fn passage(&self, _name: &str) -> Option<String> {
        None
    }

    /// What only a refereed table has, where each scenario is a game of its own.
    fn table(&self) -> Option<&dyn TableRules<Self::State, Self::Event>> {
        None
    }

    fn seats(&self) -> &[SeatInfo];

    /// Sets up a new game and plays it as far as its first question.
    fn start(&self, cx: &mut Context<Self::State, Self::Event>) -> Self::State;

    /// Sets up the position of a case file and plays it as far as its first question.
    ///
    /// Unless a game says how, a case begins where the game does.
    fn stage(
        &self,
        setup: &Setup,
        cx: &mut Context<Self::State, Self::Event>,
    ) -> Result<Self::State, BadSetting> {
        let later = (setup.round != 1).then(|| "round".to_owned());
        match later.or_else(|| setup.set.keys().next().cloned()) {
            Some(key) => Err(BadSetting {
                key,
                cause: "cannot be set in this game".into(),
            }),
            None => Ok(self.start(cx)),
        }
    }

    /// Carries out one line of orders, and plays on to the next question.
    ///
    /// After a refusal the engine throws `state` away. A refusal must not depend on a die or on
    /// another seat's secret.
    fn apply(
        &self,
        state: &mut Self::State,
        seat: Seat,
        line: Words,
        cx: &mut Context<Self::State, Self::Event>,
    ) -> Result<(), Refusal>;

    /// The words that open an order, in full.
    fn verbs(&self) -> Vec<&'static str>;

    /// Whether `line` is well formed as an order, whatever the position. It tells orders from prose.
    fn proofread(&self, line: Words) -> Result<(), Refusal>;

    /// Clears what a seat has sealed or offered, for its next player to answer afresh.
    fn vacate(
        &self,
        _state: &mut Self::State,
        _seat: Seat,
        _cx: &mut Context<Self::State, Self::Event>,
    ) {
    }

    /// Sets one of [`View::figures`], unless the game could not go on from there.
    fn correct(
        &self,
        _state: &mut Self::State,
        _key: &str,
        _value: &Value,
        _cx: &mut Context<Self::State, Self::Event>,
    ) -> Result<(), Refusal> {
        Err(Refusal::new("This game has no figure to correct"))
    }

    /// Goes on from a backup, after which more may have been seen: awaits each sealed answer
    /// again, and shuffles what lies face down. It is the game's `number`th restore.
    fn reopen(
        &self,
        _state: &mut Self::State,
        _number: usize,
        _cx: &mut Context<Self::State, Self::Event>,
    ) {
    }

    /// The position for a sandbox: `state`, with all that `reader` cannot see dealt afresh. Two states
    /// that look alike to `reader` must give the same.
    fn redeal(
        &self,
        _state: &Self::State,
        _reader: Option<Seat>,
        _cx: &mut Context<Self::State, Self::Event>,
    ) -> Result<Self::State, Refusal> {
        Err(Refusal::new("This game has no sandbox"))
    }

    /// Puts right a position that was reached with only the corrections of `before`.
    fn mend(
        &self,
        _state: &mut Self::State,
        _before: InForce,
        _cx: &mut Context<Self::State, Self::Event>,
    ) {
    }

    /// Ends the game where it stands, with no winner.
    fn abandon(&self, state: &mut Self::State, cx: &mut Context<Self::State, Self::Event>);

    fn progress(&self, state: &Self::State) -> Progress;

    /// Names the first invariant that `state` breaks.
    fn check(&self, _state: &Self::State) -> Result<(), String> {
        Ok(())
    }

    /// The only way in which anything about a position leaves the rules.
    fn view(&self, state: &Self::State, viewer: Viewer) -> Self::View;

    fn narrate(&self, event: &Self::Event) -> (Tone, Prose);

    /// The offer that an event tells of, with what has just become of it.
    fn offer_in(&self, _event: &Self::Event) -> Option<OfferRecord> {
        None
    }

    /// What `simulate` counts an event among, such as "battles".
    fn counted_as(_event: &Self::Event) -> Option<&'static str> {
        None
    }
}

/// One of a game's [`Options`], as a form would offer it.
#[derive(Clone, Debug, PartialEq)]
pub struct HostOption {
    /// Its name is the option's. A value is JSON, or else stands for a string.
    pub field: Field,
    pub help: &'static str,
    /// The value in force.
    pub value: String,
    /// Whether the seats depend on it, so that it is chosen before them.
    pub shapes_seats: bool,
}

/// How far a game has come. Nothing here is secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Changes whenever the game moves on to a new question, and at no other time.
    pub question: u32,
    /// Numbers, within one report, what one deadline covers. It goes back when an order is taken
    /// back. Questions that a player can put at will share a step, so that they buy no time.
    pub step: u32,
    /// The seats that owe an answer.
    pub awaiting: Seats,
    /// The seats that will owe one within this step, once the open question is answered.
    pub deferred: Seats,
    /// In a game whose bots only pass, and could do so to its end: the turn, and the phase's place in it.
    pub turn: Option<(u32, usize)>,
    /// Known once the game is over, and possibly empty.
    pub winners: Option<Seats>,
}

impl Progress {
    /// For a game in which each question has a deadline of its own.
    pub fn new(question: u32, awaiting: Seats, winners: Option<Seats>) -> Self {
        Self {
            question,
            step: question,
            awaiting,
            deferred: Seats::NONE,
            turn: None,
            winners,
        }
    }
}

/// Where a case file begins.
#[derive(Clone, Debug)]
pub struct Setup {
    pub start: String,
    pub round: u32,
    /// Changes to the scenario's opening position.
    pub set: Position,
}

/// A key of a [`Setup`] that cannot be used: `start`, `round`, or one in `set`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadSetting {
    pub key: String,
    pub cause: String,
}
