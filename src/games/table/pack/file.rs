//! A pack as it is written. Whatever can be wrong keeps its place in the file.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::{Calendar, Limit, Scope};
use crate::engine::board::file::{At, BoardFile, picture};
use crate::engine::{Digest, FileError, FileText};

pub type Text = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    pub game: Option<Text>,
    #[serde(rename = "format")]
    _format: toml::Value,
    pub id: Text,
    pub title: Option<Text>,
    pub summary: Option<Text>,
    pub credit: Option<Text>,
    pub aim: Option<Text>,
    pub calendar: Option<Spanned<Calendar>>,
    pub turns: Option<Spanned<u32>>,
    #[serde(default)]
    pub host_names_seats: bool,
    pub seats: Spanned<Vec<Spanned<Seat>>>,
    #[serde(default)]
    phases: Vec<Spanned<Phase>>,
    /// Another spelling of `phases`.
    #[serde(default)]
    phase: Vec<Spanned<Phase>>,
    #[serde(default)]
    pub rule: Vec<Rule>,
    #[serde(default)]
    pub tracker: Vec<Tracker>,
    #[serde(default)]
    pub deck: Vec<Deck>,
    #[serde(default)]
    pub action: Vec<Action>,
    pub board: Option<BoardFile>,
    #[serde(default)]
    pub place: BTreeMap<String, Spanned<Place>>,
    #[serde(default)]
    pub counter: Vec<Counter>,
}

impl Pack {
    pub fn read(text: &FileText) -> Result<Self, FileError> {
        let mut file: Self = text.parse()?;
        if let (Some(one), Some(other)) = (file.phase.first(), file.phases.first()) {
            let later = one.span().start.max(other.span().start);
            let cause =
                "the phases are headed both [[phase]] and [[phases]]: use one spelling for all";
            return Err(text.error_at(later..later, cause));
        }
        file.phases.append(&mut file.phase);
        Ok(file)
    }

    pub fn phases(&self) -> impl Iterator<Item = &Phase> {
        self.phases.iter().map(Spanned::get_ref)
    }
}

/// This is read first, since a later format may have keys that this one lacks.
#[derive(Deserialize)]
pub struct Header {
    pub format: Spanned<toml::Value>,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "a seat is an id in quotes, or a table of id, name, called and colour")]
pub enum Seat {
    Id(String),
    Described {
        id: String,
        name: Option<String>,
        called: Option<String>,
        colour: Option<String>,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    pub id: Text,
    pub title: Option<Text>,
    pub gather: Option<Text>,
    pub seats: Option<Vec<Text>>,
    pub when: Option<Spanned<Formula>>,
    #[serde(default)]
    pub start: Vec<Text>,
    #[serde(default)]
    pub remind: Vec<Reminder>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reminder {
    pub when: Option<Spanned<Formula>>,
    pub text: Text,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub id: Text,
    pub kind: RuleKind,
    pub title: Option<Text>,
    pub text: Text,
    #[serde(rename = "ref")]
    pub reference: Option<Text>,
    pub when: Option<Spanned<Formula>>,
    pub requires: Option<Spanned<Ids>>,
    pub excludes: Option<Spanned<Ids>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RuleKind {
    Erratum,
    Qa,
    Note,
    Option,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected an id in quotes, or a list of them")]
pub enum Ids {
    One(String),
    Many(Vec<String>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tracker {
    pub id: Text,
    pub title: Option<Text>,
    #[serde(default)]
    pub scope: Scope,
    pub start: Option<Spanned<Formula>>,
    pub min: Option<Spanned<i64>>,
    pub max: Option<Spanned<i64>>,
    #[serde(default)]
    pub secret: bool,
    pub keyed: Option<Spanned<Keyed>>,
    pub when: Option<Spanned<Formula>>,
    #[serde(default)]
    pub hidden: bool,
    pub seats: Option<Vec<Text>>,
    #[serde(default)]
    pub names: Vec<Text>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected true, false or a heading in quotes")]
pub enum Keyed {
    Flag(bool),
    Heading(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deck {
    pub id: Text,
    pub title: Option<Text>,
    pub cards: BTreeMap<String, Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub name: Option<Text>,
    pub at: At,
    #[serde(default)]
    pub adjacent: Vec<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counter {
    pub label: Text,
    pub side: Option<Text>,
    pub figures: Option<Text>,
    pub back: Option<Text>,
    #[serde(default, deserialize_with = "picture")]
    pub picture: Option<Digest>,
    #[serde(default, deserialize_with = "picture")]
    pub back_picture: Option<Digest>,
    pub copies: Option<Spanned<u32>>,
    pub at: Option<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub id: Text,
    pub title: Option<Text>,
    pub help: Option<Text>,
    pub group: Option<Text>,
    #[serde(rename = "ref")]
    pub reference: Option<Text>,
    pub when: Option<Spanned<Formula>>,
    pub seats: Option<Vec<Text>>,
    pub phases: Option<Vec<Text>>,
    pub limit: Option<Limit>,
    #[serde(default)]
    pub shared: bool,
    #[serde(default)]
    pub secret: bool,
    /// The inputs that all the shots of a volley share.
    pub volley: Option<Spanned<Vec<Text>>>,
    #[serde(default)]
    pub inputs: BTreeMap<String, Spanned<Input>>,
    #[serde(default)]
    pub labels: BTreeMap<String, Text>,
    #[serde(default)]
    pub require: Vec<Spanned<Requirement>>,
    #[serde(default)]
    pub steps: Vec<Text>,
    pub key: Option<Spanned<Formula>>,
    #[serde(default)]
    pub rows: Vec<Spanned<Row>>,
    pub says: Option<Text>,
}

#[derive(Deserialize)]
#[serde(untagged)]
#[serde(expecting = "an input is a range such as [0, 9], \"flag\", \"label\" or a list of words")]
pub enum Input {
    Range([i64; 2]),
    Kind(String),
    Words(Vec<String>),
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "a requirement is a formula in quotes, or a table of that and else")]
pub enum Requirement {
    Bare(String),
    Explained {
        that: String,
        #[serde(rename = "else")]
        otherwise: Option<String>,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub at: Option<i64>,
    pub from: Option<i64>,
    pub to: Option<i64>,
    pub text: Option<Text>,
    pub once: Option<Spanned<Formula>>,
    pub reroll: Option<Spanned<Formula>>,
    #[serde(default, rename = "do")]
    pub steps: Vec<Text>,
}

#[derive(Deserialize)]
#[serde(untagged)]
#[serde(expecting = "expected a whole number, true, false or a formula in quotes")]
pub enum Formula {
    Number(i64),
    Flag(bool),
    Text(String),
}

impl Formula {
    pub fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Flag(flag) => u8::from(*flag).to_string(),
            Self::Text(text) => text.clone(),
        }
    }
}

impl Ids {
    pub fn as_slice(&self) -> &[String] {
        match self {
            Self::One(id) => std::slice::from_ref(id),
            Self::Many(ids) => ids,
        }
    }
}

/// A table's entries in the order that they were written, which a map forgets.
pub fn as_written<T>(table: &BTreeMap<String, Spanned<T>>) -> Vec<(&String, &Spanned<T>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(_, value)| value.span().start);
    entries
}
