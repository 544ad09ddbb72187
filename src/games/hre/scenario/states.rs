//! A scenario's cards.

use super::file::{CardEntry, Word};
use super::reader::{Ids, Reader};
use crate::engine::{FileError, Id, Per};
use crate::games::hre::{Card, CardInfo, Party, Place, PlaceInfo, Places, Power};

/// Also tells each province its card.
pub fn cards(
    reader: &Reader,
    ids: &Ids,
    place_ids: &Ids,
    places: &mut Per<Place, PlaceInfo>,
) -> Result<Per<Card, CardInfo>, FileError> {
    let mut cards = Vec::new();
    for (index, (id, entry)) in reader.file.cards.get_ref().iter().enumerate() {
        let mut provinces = Places::NONE;
        for word in entry
            .provinces
            .as_deref()
            .unwrap_or(std::slice::from_ref(id))
        {
            let place: Place = reader.find(place_ids, word)?;
            if places[place].is_sea
                || places[place]
                    .card
                    .replace(Card::from_index(index))
                    .is_some()
            {
                return reader.error_at(
                    word.span(),
                    format!("{word} must be a province, and on one card only"),
                );
            }
            provinces.insert(place);
        }
        let name = match (&entry.name, provinces.iter().next()) {
            (Some(name), _) => reader.name(name)?,
            (None, Some(place)) => places[place].name.clone(),
            (None, None) => {
                return reader.error_at(id.span(), "a card with no province needs a name");
            }
        };
        cards.push(card(reader, ids, id, entry, name, provinces)?);
    }
    match places
        .values()
        .find(|place| !place.is_sea && place.card.is_none())
    {
        Some(place) => reader.error_at(
            reader.file.cards.span(),
            format!("no card has {}", place.id),
        ),
        None => Ok(cards.into_iter().collect()),
    }
}

fn card(
    reader: &Reader,
    ids: &Ids,
    id: &Word,
    entry: &CardEntry,
    name: String,
    provinces: Places,
) -> Result<CardInfo, FileError> {
    let parties = |words: &[Word]| {
        words
            .iter()
            .map(|word| party(reader, ids, word))
            .collect::<Result<_, _>>()
    };
    let owner = match (&entry.owner, entry.tenure) {
        (Some(owner), Some(tenure)) => Some((party(reader, ids, owner)?, tenure)),
        (None, None) => None,
        _ => return reader.error_at(id.span(), "`owner` and `tenure` go together"),
    };
    Ok(CardInfo {
        id: id.to_string(),
        name,
        faiths: entry.faith.clone(),
        value: entry.value,
        income: entry.income,
        provinces,
        elector: entry.elector,
        owner,
        pro: parties(&entry.pro)?,
        anti: parties(&entry.anti)?,
        group: entry
            .group
            .as_ref()
            .map(|word| reader.find(ids, word))
            .transpose()?,
        army: entry.army.clone(),
    })
}

pub fn party(reader: &Reader, cards: &Ids, word: &Word) -> Result<Party, FileError> {
    Ok(match word.get_ref().as_str() {
        "emperor" => Party::Emperor,
        "catholics" => Party::Catholics,
        "protestants" => Party::Protestants,
        "rebels" => Party::Rebels,
        id => match Power::ALL.into_iter().find(|power| power.id() == id) {
            Some(power) => Party::Power(power),
            None => Party::ControllerOf(reader.find(cards, word)?),
        },
    })
}
