//! Provinces and seas (rule 1.2).

use super::{Card, Place, Places};

/// What is printed on the map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlaceInfo {
    pub id: String,
    pub name: String,
    pub is_sea: bool,
    /// `None` for a sea.
    pub card: Option<Card>,
    /// The provinces that border a province by land.
    pub adjacent: Places,
    /// Where a fleet can go in one step: seas, and from a sea its coasts.
    pub by_sea: Places,
    /// Together they are one fortress (rule 6.8).
    pub cities: Vec<String>,
    /// Each is a fortress of its own, and the Hansa's.
    pub hanse: Vec<String>,
    pub forest: bool,
    /// Whether a river runs here, which eases a famine.
    pub river: bool,
    pub off_board: bool,
    /// 1.4
    pub in_empire: bool,
    pub rivers: Places,
    pub mountains: Places,
    pub passes: Places,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    Clear,
    River,
    Mountain,
    Pass,
}

impl PlaceInfo {
    pub fn border(&self, other: Place) -> Border {
        let kinds = [
            (self.passes, Border::Pass),
            (self.mountains, Border::Mountain),
            (self.rivers, Border::River),
        ];
        let found = kinds.into_iter().find(|(across, _)| across.contains(other));
        found.map_or(Border::Clear, |(_, border)| border)
    }
}
