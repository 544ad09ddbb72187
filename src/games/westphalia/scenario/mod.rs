//! Every figure of the game, as a scenario file gives it. Nothing here changes during play.
//!
//! `file` and `figures` are the TOML as written, and `load` checks its parts against each other.

mod figures;
mod file;
mod load;
mod map;
pub mod names;
mod own_map;
mod passages;
mod shipped;
#[cfg(test)]
mod tests;

use std::ops::Index;
use std::sync::LazyLock;

pub use figures::*;
pub use shipped::{SHIPPED, chosen_in};

use super::{
    Area, AreaInfo, Areas, Claims, Goal, GoalCard, PerArea, PerPower, Theatre, UnrestCard,
};
use crate::engine::Id;
use crate::engine::board::Board;
use crate::engine::editor::Editor;
use names::Names;

pub fn editor() -> &'static Editor {
    static EDITOR: LazyLock<Editor> = LazyLock::new(|| {
        Editor::built_in(include_str!("../../../../data/editors/westphalia.toml"))
    });
    &EDITOR
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    /// `None` for a host's own.
    pub shipped: Option<&'static str>,
    pub figures: Figures,
    pub powers: PerPower<Start>,
    /// Index the scenario itself with an [`Area`] or a [`Goal`].
    pub areas: Vec<AreaInfo>,
    /// If the areas are the host's own. It has a place for each.
    pub board: Option<Board>,
    pub goals: Vec<GoalCard>,
    pub claims: PerArea<Claims>,
    pub homes: PerPower<Area>,
    pub commerce: Vec<u32>,
    pub unrest: Vec<UnrestCard>,
    /// Ascending by `from`, which begins at 0.
    pub arrears: Vec<ArrearsRow>,
    pub(super) names: Names,
    theatres: [Areas; 2],
}

impl Scenario {
    pub fn all_areas(&self) -> Areas {
        self.theatres[0] | self.theatres[1]
    }

    /// The areas of a theatre, homes included.
    pub fn theatre(&self, theatre: Theatre) -> Areas {
        self.theatres[theatre as usize]
    }

    /// The areas of a theatre that have territories.
    pub fn lands(&self, theatre: Theatre) -> Areas {
        self.theatre(theatre)
            .filter(|area| self[area].home.is_none())
    }

    pub fn neighbours(&self, area: Area, theatre: Theatre) -> Areas {
        self[area].adjacent & self.theatre(theatre)
    }

    pub fn area(&self, id: &str) -> Option<Area> {
        self.all_areas().iter().find(|&area| self[area].id == id)
    }

    pub fn all_goals(&self) -> impl Iterator<Item = Goal> + Clone + use<> {
        (0..self.goals.len() as u8).map(Goal)
    }

    /// 2.3: the row of the debt, moved left for prestige.
    pub fn arrears(&self, debt: u32, prestige: u32) -> u32 {
        let row = self.arrears.iter().rposition(|row| row.from <= debt);
        let relief = prestige / self.figures.diplomacy.prestige_per_row;
        self.arrears[row.unwrap_or(0).saturating_sub(relief as usize)].add
    }
}

impl Index<Area> for Scenario {
    type Output = AreaInfo;

    fn index(&self, area: Area) -> &AreaInfo {
        &self.areas[area.index()]
    }
}

impl Index<Goal> for Scenario {
    type Output = GoalCard;

    fn index(&self, goal: Goal) -> &GoalCard {
        &self.goals[usize::from(goal.0)]
    }
}
