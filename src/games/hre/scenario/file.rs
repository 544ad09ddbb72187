//! A scenario as it is written, before its parts are checked against each other.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::{Calendar, figures};
use crate::engine::{Value, within};
use crate::games::hre::{Arm, Faith, Income, Power, Tenure, scoring};

pub type Word = Spanned<String>;
pub type Table<T> = Spanned<BTreeMap<Word, T>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub game: Word,
    pub calendar: Spanned<Calendar>,
    pub events: figures::Events,
    pub finances: figures::Finances,
    pub bidding: figures::Bidding,
    pub alliances: figures::Alliances,
    pub war: figures::War,
    #[serde(default)]
    pub tactical: figures::Tactical,
    pub scoring: figures::Scoring,
    #[serde(default)]
    pub card_points: figures::CardPoints,
    #[serde(default)]
    pub handicap: Handicaps,
    pub powers: Spanned<BTreeMap<Power, PowerEntry>>,
    pub bonuses: BTreeMap<Power, Vec<BonusEntry>>,
    pub units: Spanned<BTreeMap<Arm, ArmEntry>>,
    pub mix: Table<BTreeMap<Arm, Count>>,
    pub mercenaries: Mercenaries,
    pub leaders: Table<Vec<Spanned<Vec<LeaderEntry>>>>,
    pub cards: Table<CardEntry>,
    pub position: Table<Value>,
    pub borders: Borders,
    pub seas: Table<SeaEntry>,
    pub provinces: Table<ProvinceEntry>,
}

/// For each way of seating the players, in the order of rule 1.1.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Handicaps {
    pub six: [i8; 6],
    pub five: [i8; 6],
    pub four_france: [i8; 6],
    pub four_sweden: [i8; 6],
    pub three_france: [i8; 6],
    pub three_sweden: [i8; 6],
    pub two: [i8; 6],
}

#[derive(Clone, Copy, Deserialize)]
#[serde(transparent)]
pub struct Count(#[serde(deserialize_with = "within::<0, 99, _>")] pub u32);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PowerEntry {
    pub faith: Faith,
    pub capital: Word,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BonusEntry {
    pub points: i8,
    pub feat: scoring::Feat,
    #[serde(default)]
    pub places: Vec<Word>,
    pub text: Word,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArmEntry {
    #[serde(deserialize_with = "within::<1, 99, _>")]
    pub cost: u32,
    #[serde(deserialize_with = "within::<0, 6, _>")]
    pub value: u32,
    pub march: i8,
    #[serde(default = "one", deserialize_with = "within::<1, 2, _>")]
    pub strength: u32,
    pub double_for: Option<Power>,
}

fn one() -> u32 {
    1
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mercenaries {
    pub counters: Vec<Spanned<Counters>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counters {
    pub sides: Vec<Arm>,
    pub count: Count,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LeaderEntry {
    pub name: Word,
    #[serde(default, deserialize_with = "within::<0, 3, _>")]
    pub rating: u32,
    #[serde(default)]
    pub pro: Vec<Word>,
    #[serde(default)]
    pub also: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CardEntry {
    pub name: Option<Word>,
    #[serde(default)]
    pub also: Vec<String>,
    pub faith: Vec<Faith>,
    #[serde(deserialize_with = "within::<1, 99, _>")]
    pub value: u32,
    #[serde(default)]
    pub income: Income,
    pub provinces: Option<Vec<Word>>,
    #[serde(default)]
    pub elector: bool,
    pub owner: Option<Word>,
    pub tenure: Option<Tenure>,
    #[serde(default)]
    pub pro: Vec<Word>,
    #[serde(default)]
    pub anti: Vec<Word>,
    pub group: Option<Word>,
    pub army: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Borders {
    pub river: Vec<[Word; 2]>,
    pub mountain: Vec<[Word; 2]>,
    pub pass: Vec<[Word; 2]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeaEntry {
    pub name: Word,
    pub adjacent: Vec<Word>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProvinceEntry {
    pub name: Word,
    #[serde(default)]
    pub also: Vec<String>,
    pub adjacent: Vec<Word>,
    #[serde(default)]
    pub seas: Vec<Word>,
    #[serde(default)]
    pub cities: Vec<Word>,
    #[serde(default)]
    pub hanse: Vec<Word>,
    #[serde(default)]
    pub forest: bool,
    #[serde(default)]
    pub river: bool,
    #[serde(default)]
    pub off_board: bool,
    #[serde(default)]
    pub foreign: bool,
}
