//! A scenario's dynastic bonuses and handicaps.

use super::Choices;
use super::file::{BonusEntry, Handicaps};
use super::reader::{Ids, Reader};
use crate::engine::FileError;
use crate::games::hre::scoring::{Bonus, Feat};
use crate::games::hre::{PerPower, Places, Power};

const MAX_BONUSES: usize = 12;
const MAX_TEXT_CHARS: usize = 120;

pub fn read(
    reader: &Reader,
    places: &Ids,
    choices: Choices,
) -> Result<PerPower<Vec<Bonus>>, FileError> {
    let of = |power| {
        let entries = reader
            .file
            .bonuses
            .get(&power)
            .map_or(&[][..], Vec::as_slice);
        match entries.get(MAX_BONUSES) {
            Some(extra) => reader.error_at(
                extra.text.span(),
                format!("a power can have at most {MAX_BONUSES} bonuses"),
            ),
            None => {
                let listed = entries.iter().map(|entry| bonus(reader, places, entry));
                listed
                    .chain(handicap(&reader.file.handicap, choices, power).map(Ok))
                    .collect()
            }
        }
    };
    Power::ALL.into_iter().map(of).collect()
}

fn handicap(all: &Handicaps, choices: Choices, power: Power) -> Option<Bonus> {
    let row = match (choices.players, choices.palatine_partner) {
        (2, _) => all.two,
        (3, Power::France) => all.three_france,
        (3, _) => all.three_sweden,
        (4, Power::France) => all.four_france,
        (4, _) => all.four_sweden,
        (5, _) => all.five,
        _ => all.six,
    };
    let points = Some(row[power as usize]).filter(|&points| points != 0)?;
    Some(Bonus {
        points: points.into(),
        feat: Feat::Always,
        places: Places::NONE,
        text: "its handicap".to_owned(),
    })
}

fn bonus(reader: &Reader, ids: &Ids, entry: &BonusEntry) -> Result<Bonus, FileError> {
    let (text, span) = (entry.text.get_ref().trim(), entry.text.span());
    if !(1..=MAX_TEXT_CHARS).contains(&text.chars().count()) || text.contains(char::is_control) {
        return reader.error_at(
            span,
            format!("`text` must be one line of 1 to {MAX_TEXT_CHARS} characters"),
        );
    }
    let places: Places = entry
        .places
        .iter()
        .map(|word| reader.find(ids, word))
        .collect::<Result<_, _>>()?;
    match (entry.feat.needs_places(), places.is_empty()) {
        (true, true) => reader.error_at(span, "this feat needs `places`"),
        (false, false) => reader.error_at(span, "this feat takes no `places`"),
        _ => Ok(Bonus {
            points: entry.points.into(),
            feat: entry.feat,
            places,
            text: text.to_owned(),
        }),
    }
}
