//! A scenario as it is written, before its parts are checked against each other.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::{ArrearsRow, Diplomacy, Military, Pieces, Resolution, Start, Tracks, Victory};
use crate::engine::board::file::{At, BoardFile};
use crate::engine::within;
use crate::games::westphalia::{Faith, Power, Theatre};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub game: Spanned<String>,
    pub pieces: Spanned<Pieces>,
    pub tracks: Spanned<Tracks>,
    pub powers: Spanned<BTreeMap<Power, Start>>,
    pub diplomacy: Diplomacy,
    pub military: Military,
    pub resolution: Resolution,
    pub victory: Victory,
    pub tables: Tables,
    #[serde(default)]
    pub board: BoardFile,
    #[serde(default)]
    pub area: BTreeMap<String, AreaEntry>,
}

impl File {
    /// Whether the areas are the host's, and not those of our drawing.
    pub fn has_own_areas(&self) -> bool {
        self.area.is_empty() || self.area.values().any(|it| it.at.is_some())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub arrears: Spanned<Vec<Spanned<ArrearsRow>>>,
    pub commerce: Spanned<Vec<CardFigure>>,
    pub tolerance: Spanned<Vec<CardFigure>>,
    pub liberties: Spanned<Vec<CardFigure>>,
    pub goals: Spanned<Vec<GoalEntry>>,
}

#[derive(Deserialize)]
#[serde(transparent)]
pub struct CardFigure(#[serde(deserialize_with = "within::<1, 99, _>")] pub u32);

#[derive(Deserialize)]
#[serde(transparent)]
pub struct GoalFigure(#[serde(deserialize_with = "within::<0, 999, _>")] pub u32);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GoalEntry {
    pub id: Spanned<String>,
    pub debt: GoalFigure,
    pub ceded: GoalFigure,
    pub liberties: GoalFigure,
    pub tolerance: GoalFigure,
    pub vp: GoalFigure,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AreaEntry {
    pub name: Spanned<String>,
    pub theatres: Spanned<Vec<Theatre>>,
    pub home: Option<Spanned<Power>>,
    pub faith: Option<Spanned<Faith>>,
    pub claims: Option<Spanned<Vec<Power>>>,
    #[serde(default)]
    pub adjacent: Vec<Spanned<String>>,
    pub at: Option<At>,
}
