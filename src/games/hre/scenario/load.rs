//! Reads a scenario, and checks its parts against each other.

use std::ops::Range;

use super::file::{File, Word};
use super::{Choices, Names, Scenario};
use crate::engine::{FileError, FileText, Id, MAX_IDS, Options, Words, plain_name};
use crate::games::hre::{Landmarks, Power, PowerInfo, Realm, Seating, Situation, check, stage};

const MAX_NAME_CHARS: usize = 40;

/// A file and its text, to say on which line a fault is.
pub struct Reader<'a> {
    pub text: &'a FileText,
    pub file: &'a File,
}

/// The ids of one kind of thing, in order.
pub struct Ids<'a> {
    noun: &'static str,
    pub ids: Vec<&'a Word>,
}

impl Reader<'_> {
    pub fn fault<T>(&self, span: Range<usize>, cause: impl Into<String>) -> Result<T, FileError> {
        Err(self.text.fault(span, cause))
    }

    /// Ids are used in orders, so each must be its own slug.
    pub fn ids<'a>(
        &self,
        noun: &'static str,
        ids: impl Iterator<Item = &'a Word>,
    ) -> Result<Ids<'a>, FileError> {
        let mut ids: Vec<_> = ids.collect();
        ids.sort();
        for (index, id) in ids.iter().enumerate() {
            if index >= MAX_IDS {
                return self.fault(
                    id.span(),
                    format!("there can be at most {MAX_IDS} of these"),
                );
            }
            if self.slug(id)? != *id.get_ref() || ids[..index].contains(id) {
                return self.fault(
                    id.span(),
                    "an id must be plain words in lower case, joined by hyphens, and used once",
                );
            }
        }
        Ok(Ids { noun, ids })
    }

    pub fn find<T: Id>(&self, ids: &Ids, word: &Word) -> Result<T, FileError> {
        let found = ids.ids.binary_search(&word).map(T::from_index);
        found.or_else(|_| self.fault(word.span(), format!("“{word}” is not {}", ids.noun)))
    }

    pub fn name(&self, name: &Word) -> Result<String, FileError> {
        let text = plain_name(name.get_ref());
        let plain = |c: char| c.is_alphabetic() || " -'’().".contains(c);
        if !text.starts_with(char::is_alphabetic)
            || !text.chars().all(plain)
            || text.chars().count() > MAX_NAME_CHARS
        {
            return self.fault(
                name.span(),
                format!("a name must have from 1 to {MAX_NAME_CHARS} letters, spaces and hyphens"),
            );
        }
        Ok(text)
    }

    /// A name as an id.
    pub fn slug(&self, name: &Word) -> Result<String, FileError> {
        let mut words = Words::new(&self.name(name)?)
            .map_err(|why| self.text.fault(name.span(), why.reason))?;
        let next = || {
            words
                .peek()
                .map(str::to_owned)
                .inspect(|word| _ = words.skip(word))
        };
        Ok(std::iter::from_fn(next).collect::<Vec<_>>().join("-"))
    }
}

impl Scenario {
    pub fn load(text: &FileText, options: &Options) -> Result<Self, FileError> {
        let file: File = text.parse()?;
        let reader = Reader { text, file: &file };
        if !file.game.get_ref().trim().eq_ignore_ascii_case("hre") {
            return reader.fault(file.game.span(), "the game must be hre");
        }
        let mut calendar = *file.calendar.get_ref();
        if calendar.first_turn > calendar.turns {
            return reader.fault(
                file.calendar.span(),
                "the first turn cannot come after the last",
            );
        }
        let choices = Choices::read(options, calendar)?;
        calendar.turns = choices.turns;

        let place_ids = reader.ids(
            "a province or a sea",
            file.provinces
                .get_ref()
                .keys()
                .chain(file.seas.get_ref().keys()),
        )?;
        let card_ids = reader.ids("a card", file.cards.get_ref().keys())?;
        let mut places = reader.places(&place_ids)?;
        let cards = reader.cards(&card_ids, &place_ids, &mut places)?;
        let leaders = reader.leaders(&card_ids, &cards)?;
        let powers = Power::ALL.into_iter().map(|power| {
            let missing = || text.fault(file.powers.span(), format!("{} is missing", power.id()));
            let entry = file.powers.get_ref().get(&power).ok_or_else(missing)?;
            match reader.find(&place_ids, &entry.capital)? {
                capital if places[capital].is_sea => {
                    reader.fault(entry.capital.span(), "a capital must be a province")
                }
                capital => Ok(PowerInfo {
                    faith: entry.faith,
                    capital,
                }),
            }
        });
        let mut scenario = Self {
            calendar,
            seating: Seating::new(choices.players, choices.palatine_partner)?,
            options: choices,
            powers: powers.collect::<Result<_, _>>()?,
            bonuses: reader.bonuses(&place_ids)?,
            provinces: places.select(|place| !place.is_sea),
            landmarks: Landmarks::find(|id| {
                reader.find(&card_ids, &Word::new(file.cards.span(), id.into()))
            })?,
            notables: reader.notables(&leaders)?,
            arms: reader.arms()?,
            mix: reader.mix(&cards)?,
            mercenaries: reader.mercenaries()?,
            names: Names::new(&file, &places, &cards, &leaders),
            opening: Realm::default(),
            places,
            cards,
            leaders,
            events: file.events,
            finances: file.finances,
            bidding: file.bidding,
            alliances: file.alliances,
            war: file.war,
            scoring: file.scoring,
        };
        scenario.opening = reader.opening(&scenario)?;
        Ok(scenario)
    }
}

impl Reader<'_> {
    fn opening(&self, scenario: &Scenario) -> Result<Realm, FileError> {
        let mut realm = Realm::empty(scenario);
        for (key, value) in self.file.position.get_ref() {
            stage::set(scenario, &mut realm, key.get_ref(), value)
                .map_err(|why| self.text.fault(key.span(), why.to_string()))?;
        }
        check::pieces(Situation::new(scenario, &realm))
            .map_err(|cause| self.text.fault(self.file.position.span(), cause))?;
        Ok(realm)
    }
}
