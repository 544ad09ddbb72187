//! The further checks on areas that are the host's own, and the board that they make.

use super::file::File;
use super::map::{MAX_NAME_CHARS, entries};
use super::{Scenario, editor};
use crate::engine::board::Board;
use crate::engine::{FileError, FileText, Id, Words};
use crate::games::westphalia::{Area, Areas, Power, Theatre};

/// What must hold before the areas can be numbered.
pub fn check_entries(text: &FileText, file: &File) -> Result<(), FileError> {
    if let Some(grid) = &file.board.grid {
        return Err(text.error_at(grid.span(), "Westphalia's board has areas, and no grid"));
    }
    for (index, (id, entry)) in file
        .area
        .iter()
        .enumerate()
        .filter(|_| file.has_own_areas())
    {
        let is_word = |word: &str| !word.is_empty() && word.chars().all(char::is_alphabetic);
        let cause = if index >= Area::MAX {
            format!("a map can have at most {} areas", Area::MAX)
        } else if !id.split('-').all(is_word) || id.chars().count() > MAX_NAME_CHARS {
            format!(
                "an area's name and id can have only letters and hyphens, and at most {MAX_NAME_CHARS}"
            )
        } else if entry.at.is_none() {
            format!("{id} needs an `at`, since other areas have one")
        } else if entry.theatres.get_ref().is_empty() {
            format!("{id} must be in a theatre")
        } else {
            continue;
        };
        return Err(text.error_at(entry.name.span(), cause));
    }
    Ok(())
}

pub fn board(
    text: &FileText,
    file: &File,
    scenario: &Scenario,
) -> Result<Option<Board>, FileError> {
    if !file.has_own_areas() {
        return Ok(None);
    }
    for (area, id, entry) in entries(file) {
        let apart = Theatre::ALL
            .into_iter()
            .find(|&theatre| is_cut_off(scenario, area, theatre));
        let cause = match apart {
            Some(theatre) => format!(
                "{id} cannot be reached: no chain of borders joins it to the rest of the {}",
                theatre.name()
            ),
            None if !can_be_named(scenario, area) => {
                format!("in an order, “{id}” could be mistaken for another area")
            }
            None => continue,
        };
        return Err(text.error_at(entry.name.span(), cause));
    }
    let borders = scenario.all_areas().iter().flat_map(|area| {
        let later = scenario[area]
            .adjacent
            .iter()
            .filter(move |other| *other > area);
        later.map(move |other| (area.index(), other.index()))
    });
    let points = Vec::from_iter(file.area.values().filter_map(|entry| entry.at));
    let room = editor()
        .places
        .as_ref()
        .expect("Westphalia can have a board")
        .room;
    Board::new(&file.board, &points, &Vec::from_iter(borders), room)
        .map(Some)
        .map_err(FileError::new)
}

/// Of two parts of a theatre, the one with no more than half of its areas is the one at fault.
fn is_cut_off(scenario: &Scenario, area: Area, theatre: Theatre) -> bool {
    let (all, mut reached) = (scenario.theatre(theatre), Areas::one(area));
    for _ in all.iter() {
        reached = reached.iter().fold(reached, |reached, it| {
            reached | scenario.neighbours(it, theatre)
        });
    }
    all.contains(area) && 2 * reached.len() <= all.len()
}

/// Forms write orders with ids, so each must be read as itself whatever follows it.
fn can_be_named(scenario: &Scenario, area: Area) -> bool {
    let others = scenario.areas.iter().map(|it| it.id.as_str());
    others
        .chain(Power::ALL.map(Power::id))
        .chain([""])
        .all(|next| {
            let [Ok(mut line), Ok(rest)] =
                [format!("{} {next}", scenario[area].id), next.to_owned()]
                    .map(|it| Words::new(&it))
            else {
                return false;
            };
            line.name(&scenario.names.areas) == Ok(area) && line.peek() == rest.peek()
        })
}
