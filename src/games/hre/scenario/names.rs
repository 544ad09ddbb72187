//! The names that orders may use.

use super::file::File;
use crate::engine::{Lexicon, Per, plain_name};
use crate::games::hre::bidding::Lot;
use crate::games::hre::verb::Verb;
use crate::games::hre::{
    Alliance, Arm, Card, CardInfo, Leader, LeaderInfo, Owner, Place, PlaceInfo, Power,
};
use crate::games::place_names::other_names;

#[derive(Debug)]
pub struct Names {
    pub verbs: Lexicon<Verb>,
    pub powers: Lexicon<Power>,
    /// Powers, minor states with an army, and marauders.
    pub owners: Lexicon<Owner>,
    pub alliances: Lexicon<Alliance>,
    pub arms: Lexicon<Arm>,
    pub provinces: Lexicon<Place>,
    /// Provinces and seas.
    pub places: Lexicon<Place>,
    pub cards: Lexicon<Card>,
    pub leaders: Lexicon<Leader>,
    /// Cards and mercenary leaders.
    pub lots: Lexicon<Lot>,
}

impl Names {
    pub(super) fn new(
        file: &File,
        places: &Per<Place, PlaceInfo>,
        cards: &Per<Card, CardInfo>,
        leaders: &Per<Leader, LeaderInfo>,
    ) -> Self {
        let mut names = Self::fixed();
        let province = |id: &str| {
            file.provinces
                .get_ref()
                .get(id)
                .map_or(&[][..], |entry| &entry.also)
        };
        for (place, info) in places.iter() {
            let spellings = spellings(&info.id, [province(&info.id)]);
            names.places.add(place, &info.name, &spellings);
            if !info.is_sea {
                names.provinces.add(place, &info.name, &spellings);
            }
        }
        for ((card, info), entry) in cards.iter().zip(file.cards.get_ref().values()) {
            let spellings = spellings(&info.id, [&entry.also, province(&info.id)]);
            names.cards.add(card, &info.name, &spellings);
            names.lots.add(Lot::Card(card), &info.name, &spellings);
            if let Some(army) = &info.army {
                names
                    .owners
                    .add(Owner::Minor(card), &info.name, &[&info.id, army]);
            }
        }
        let entries = file
            .leaders
            .get_ref()
            .values()
            .flatten()
            .flat_map(|counter| counter.get_ref());
        for (leader, info) in leaders.iter() {
            let entry = entries
                .clone()
                .find(|entry| plain_name(entry.name.get_ref()) == info.name);
            let also = entry.map_or(&[][..], |entry| &entry.also);
            let spellings = spellings(&info.id, [also]);
            names.leaders.add(leader, &info.name, &spellings);
            if info.nation.is_none() {
                names.lots.add(Lot::Leader(leader), &info.name, &spellings);
            }
        }
        names.powers.translate(other_names);
        names.owners.translate(other_names);
        names.provinces.translate(other_names);
        names.places.translate(other_names);
        names.cards.translate(other_names);
        names.lots.translate(other_names);
        names
    }

    /// Those that no scenario changes.
    fn fixed() -> Self {
        let mut names = Self {
            verbs: Verb::lexicon(),
            powers: Lexicon::new("a power"),
            owners: Lexicon::new("a power, a minor state or the marauders"),
            alliances: Lexicon::new("an alliance"),
            arms: Lexicon::new("a type of unit"),
            provinces: Lexicon::of_places("a province"),
            places: Lexicon::of_places("a province or a sea"),
            cards: Lexicon::new("a card"),
            leaders: Lexicon::new("a leader"),
            lots: Lexicon::new("a card or a mercenary leader"),
        };
        for power in Power::ALL {
            let also: &[_] = if power == Power::Palatine {
                &["palatinate"]
            } else {
                &[power.adjective()]
            };
            names.powers.add(power, power.name(), also);
            names.owners.add(power.into(), power.name(), also);
        }
        names.owners.add(Owner::Marauders, "marauders", &[]);
        for alliance in Alliance::ALL {
            names.alliances.add(alliance, alliance.name(), &[]);
        }
        // The short forms are those of the game's published tables.
        let short = [
            "gendarme", "ecav", "lcav", "reiter", "einf", "rinf", "hart", "lart", "fleet",
        ];
        for (arm, short) in Arm::ALL.into_iter().zip(short) {
            names.arms.add(arm, arm.noun(1), &[arm.noun(2), short]);
        }
        names
    }
}

fn spellings<'a, const N: usize>(id: &'a str, also: [&'a [String]; N]) -> Vec<&'a str> {
    also.into_iter()
        .flatten()
        .map(String::as_str)
        .chain([id])
        .collect()
}
