//! Reads a scenario, and checks its parts against each other.

use super::file::{File, Word};
use super::reader::Reader;
use super::{Choices, Names, SHIPPED, bonuses, forces, map, states};
use crate::engine::{FileError, FileText, Options};
use crate::games::hre::{
    Landmarks, Power, PowerInfo, Realm, Scenario, Seating, Situation, Status, Whereabouts, check,
    stage,
};

impl Scenario {
    pub fn load(text: &FileText, options: &Options) -> Result<Self, FileError> {
        let file: File = text.parse()?;
        let reader = Reader { text, file: &file };
        if !file.game.get_ref().trim().eq_ignore_ascii_case("hre") {
            return reader.error_at(file.game.span(), "the game must be hre");
        }
        let mut calendar = *file.calendar.get_ref();
        if calendar.first_turn > calendar.turns {
            return reader.error_at(
                file.calendar.span(),
                "the first turn cannot come after the last",
            );
        }
        // The file decides, but a mistaken option is still refused.
        SHIPPED.chosen_in(options)?;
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
        let mut places = map::places(&reader, &place_ids)?;
        let cards = states::cards(&reader, &card_ids, &place_ids, &mut places)?;
        let leaders = forces::leaders(&reader, &card_ids, &cards)?;
        let powers = Power::ALL.into_iter().map(|power| {
            let missing =
                || text.error_at(file.powers.span(), format!("{} is missing", power.id()));
            let entry = file.powers.get_ref().get(&power).ok_or_else(missing)?;
            match reader.find(&place_ids, &entry.capital)? {
                capital if places[capital].is_sea => {
                    reader.error_at(entry.capital.span(), "a capital must be a province")
                }
                capital => Ok(PowerInfo {
                    faith: entry.faith,
                    capital,
                }),
            }
        });
        let mut scenario = Self {
            shipped: SHIPPED.name_of(text),
            calendar,
            seating: Seating::new(choices.players, choices.palatine_partner)?,
            options: choices,
            powers: powers.collect::<Result<_, _>>()?,
            bonuses: bonuses::read(&reader, &place_ids, choices)?,
            provinces: places.select(|place| !place.is_sea),
            landmarks: Landmarks::find(|id| {
                reader.find(&card_ids, &Word::new(file.cards.span(), id.into()))
            })?,
            notables: forces::notables(&reader, &leaders)?,
            arms: forces::arms(&reader)?,
            mix: forces::mix(&reader, &cards)?,
            mercenaries: forces::mercenaries(&reader)?,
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
            tactical: file.tactical,
            scoring: file.scoring,
            card_points: file.card_points,
        };
        scenario.opening = opening(&reader, &scenario)?;
        Ok(scenario)
    }
}

fn opening(reader: &Reader, scenario: &Scenario) -> Result<Realm, FileError> {
    let mut realm = empty_realm(scenario);
    for (key, value) in reader.file.position.get_ref() {
        stage::set(scenario, &mut realm, key.get_ref(), value).map_err(|why| {
            reader
                .text
                .error_at(key.span(), why.refusal(scenario).to_string())
        })?;
    }
    check::pieces(Situation::new(scenario, &realm))
        .map_err(|cause| reader.text.error_at(reader.file.position.span(), cause))?;
    Ok(realm)
}

/// A table with nothing on it.
fn empty_realm(scenario: &Scenario) -> Realm {
    Realm {
        turn: scenario.calendar.first_turn,
        crowns: Power::each(|_| 0),
        alliance: Power::each(|_| None),
        cards: scenario.cards.map(|_, _| Status::Independent),
        leaders: scenario.leaders.map(|_, _| Whereabouts::Waiting),
        taken: scenario.places.map(|_, _| None),
        move_order: Power::ALL.into(),
        ..Realm::default()
    }
}
