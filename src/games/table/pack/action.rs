//! An action: a calculator, a table to roll on, or both.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use strum::IntoStaticStr;

use crate::engine::Seats;
use crate::games::table::formula::{Address, Formula};
use crate::games::table::text;

pub struct Action {
    pub id: String,
    pub title: String,
    pub help: String,
    pub group: Option<String>,
    pub when: Option<Formula>,
    /// None, if it is only ever run by another.
    pub seats: Seats,
    /// Their places in the turn.
    pub phases: Vec<usize>,
    pub limit: Option<Limit>,
    pub shared: bool,
    pub secret: bool,
    pub inputs: Vec<Input>,
    /// If it can be fired as a volley: for each input, whether all the shots share it.
    pub volley: Option<Vec<bool>>,
    pub labels: Labels,
    pub requirements: Vec<Requirement>,
    pub steps: Vec<Step>,
    pub lookup: Option<Lookup>,
    pub says: Option<Sentence>,
    /// Whether it, or an action that it runs, can roll a die.
    pub rolls: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Limit {
    Phase,
    Turn,
    Game,
}

pub struct Input {
    pub name: String,
    pub kind: InputKind,
}

#[derive(Debug, PartialEq, Eq)]
pub enum InputKind {
    Range(RangeInclusive<i64>),
    Flag,
    /// Free words that name a value of a keyed tracker.
    Label,
    /// One of these, which a formula sees as its number from 1.
    Words(Vec<String>),
}

pub struct Requirement {
    pub that: Formula,
    pub otherwise: Sentence,
}

pub enum Step {
    /// Sets a tracker, or else a result.
    Set(Address, Formula),
    /// By the action's place in the pack.
    Run(usize),
}

pub struct Lookup {
    pub key: Formula,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub keys: RangeInclusive<i64>,
    pub text: Sentence,
    pub once: Option<Formula>,
    pub reroll: Option<Formula>,
    pub steps: Vec<Step>,
}

/// Text with values in it: "The odds are {odds}%."
pub struct Sentence(pub Vec<Piece>);

pub enum Piece {
    Text(String),
    Value(Formula),
}

impl Action {
    pub fn label(&self, name: &str) -> String {
        (self.labels.get(name).cloned()).unwrap_or_else(|| titled(name))
    }
}

impl InputKind {
    /// The numbers that a formula can see for it.
    pub fn range(&self) -> RangeInclusive<i64> {
        match self {
            Self::Range(range) => range.clone(),
            Self::Flag => 0..=1,
            Self::Label => 0..=0,
            Self::Words(words) => 1..=words.len() as i64,
        }
    }

    /// A value as players read it.
    pub fn shown(&self, value: i64) -> String {
        let word = match self {
            Self::Flag => Some(if value == 0 { "no" } else { "yes" }),
            Self::Words(words) => (usize::try_from(value - 1).ok())
                .and_then(|at| words.get(at))
                .map(String::as_str),
            Self::Range(_) | Self::Label => None,
        };
        word.map_or_else(|| value.to_string(), str::to_owned)
    }
}

impl Limit {
    pub fn noun(self) -> &'static str {
        self.into()
    }
}

/// Labels for an action's inputs and results, by their names.
pub type Labels = BTreeMap<String, String>;

/// "att_lead" as "Att lead", for whatever a pack gives no title.
pub fn titled(id: &str) -> String {
    text::capital(id.replace(['_', '-'], " ").trim())
}
