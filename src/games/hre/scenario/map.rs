//! A scenario's provinces, seas and borders.

use super::file::Word;
use super::reader::{Ids, Reader};
use crate::engine::{FileError, Id, Per};
use crate::games::hre::{Place, PlaceInfo, Places, board};

/// Each is a fortress of its own, so they are few.
const MAX_HANSE_CITIES: usize = 3;

pub fn places(reader: &Reader, ids: &Ids) -> Result<Per<Place, PlaceInfo>, FileError> {
    let mut places: Per<Place, _> = ids
        .ids
        .iter()
        .map(|id| place(reader, ids, id))
        .collect::<Result<_, _>>()?;
    for (index, id) in ids.ids.iter().enumerate() {
        let place = Place::from_index(index);
        let info = places[place].clone();
        let neighbours = if info.is_sea {
            info.by_sea.filter(|other| places[other].is_sea)
        } else {
            info.adjacent
        };
        let lists_us = |other: &PlaceInfo| {
            if info.is_sea {
                other.by_sea
            } else {
                other.adjacent
            }
            .contains(place)
        };
        if let Some(other) = neighbours
            .iter()
            .find(|&other| other == place || !lists_us(&places[other]))
        {
            return reader.error_at(
                id.span(),
                format!(
                    "{} and {} must each list the other as adjacent",
                    info.id, places[other].id
                ),
            );
        }
        for sea in info.by_sea.iter().filter(|_| !info.is_sea) {
            // Fleets pass between two zones off the board as between seas.
            let is_lane =
                places[sea].is_sea || (info.off_board && places[sea].off_board && sea != place);
            if !is_lane {
                return reader.error_at(id.span(), format!("{} is not a sea", places[sea].id));
            }
            places[sea].by_sea.insert(place);
        }
    }
    let borders = &reader.file.borders;
    mark(reader, ids, &mut places, &borders.river, |place| {
        &mut place.rivers
    })?;
    mark(reader, ids, &mut places, &borders.mountain, |place| {
        &mut place.mountains
    })?;
    mark(reader, ids, &mut places, &borders.pass, |place| {
        &mut place.passes
    })?;
    Ok(places)
}

fn place(reader: &Reader, ids: &Ids, id: &Word) -> Result<PlaceInfo, FileError> {
    if !board::is_drawn(id.get_ref()) {
        return reader.error_at(
            id.span(),
            format!("“{id}” is not on the drawing of the map"),
        );
    }
    let set = |words: &[Word]| {
        words
            .iter()
            .map(|word| reader.find(ids, word))
            .collect::<Result<Places, _>>()
    };
    let names = |words: &[Word]| {
        words
            .iter()
            .map(|word| reader.name(word))
            .collect::<Result<Vec<_>, _>>()
    };
    let Some(province) = reader.file.provinces.get_ref().get(id) else {
        let sea = &reader.file.seas.get_ref()[id];
        return Ok(PlaceInfo {
            id: id.to_string(),
            name: reader.name(&sea.name)?,
            is_sea: true,
            by_sea: set(&sea.adjacent)?,
            ..PlaceInfo::default()
        });
    };
    if province.hanse.len() > MAX_HANSE_CITIES {
        return reader.error_at(
            id.span(),
            format!("a province can have at most {MAX_HANSE_CITIES} Hanseatic cities"),
        );
    }
    Ok(PlaceInfo {
        id: id.to_string(),
        name: reader.name(&province.name)?,
        adjacent: set(&province.adjacent)?,
        by_sea: set(&province.seas)?,
        cities: names(&province.cities)?,
        hanse: names(&province.hanse)?,
        forest: province.forest,
        river: province.river,
        off_board: province.off_board,
        in_empire: !province.foreign,
        ..PlaceInfo::default()
    })
}

fn mark(
    reader: &Reader,
    ids: &Ids,
    places: &mut Per<Place, PlaceInfo>,
    pairs: &[[Word; 2]],
    across: fn(&mut PlaceInfo) -> &mut Places,
) -> Result<(), FileError> {
    for [first, second] in pairs {
        let (one, other) = (reader.find(ids, first)?, reader.find(ids, second)?);
        if !places[one].adjacent.contains(other) {
            return reader.error_at(first.span(), format!("{first} and {second} have no border"));
        }
        across(&mut places[one]).insert(other);
        across(&mut places[other]).insert(one);
    }
    Ok(())
}
