//! Reads a scenario, and refuses one that could not be played.

use toml::Spanned;

use super::file::{CardFigure, File, GoalEntry};
use super::names::Names;
use super::{ArrearsRow, Figures, SHIPPED, Start, map, own_map, shipped};
use crate::engine::{FileError, FileText};
use crate::games::westphalia::{GoalCard, PerPower, Power, Scenario, Theatre, Track, UnrestCard};

/// The longest table or deck.
const MAX_ROWS: usize = 40;
const MAX_GOAL_LETTERS: usize = 20;

impl Scenario {
    pub const STANDARD: &str = shipped::STANDARD;

    pub fn load(text: &FileText) -> Result<Self, FileError> {
        let file: File = text.parse()?;
        if !file
            .game
            .get_ref()
            .trim()
            .eq_ignore_ascii_case("westphalia")
        {
            return Err(text.error_at(file.game.span(), "this scenario is not for westphalia"));
        }
        own_map::check_entries(text, &file)?;
        let (areas, goals) = (map::areas(text, &file)?, goals(text, &file)?);
        map::check_names(text, &file)?;
        let scenario = Self {
            board: None,
            shipped: SHIPPED.name_of(text),
            figures: figures(text, &file)?,
            powers: powers(text, &file)?,
            claims: map::claims(text, &file)?,
            homes: map::homes(text, &file)?,
            commerce: deck(text, &file.tables.commerce)?,
            unrest: unrest(text, &file)?,
            arrears: arrears(text, &file.tables.arrears)?,
            theatres: Theatre::ALL.map(|theatre| map::theatre(&areas, theatre)),
            names: Names::new(&areas, &goals),
            areas,
            goals,
        };
        Ok(Self {
            board: own_map::board(text, &file, &scenario)?,
            ..scenario
        })
    }
}

fn figures(text: &FileText, file: &File) -> Result<Figures, FileError> {
    let tracks = *file.tracks.get_ref();
    if tracks.tolerance.max(tracks.liberties) > tracks.top {
        let cause = format!("a track cannot start above its top of {}", tracks.top);
        return Err(text.error_at(file.tracks.span(), cause));
    }
    Ok(Figures {
        pieces: *file.pieces.get_ref(),
        tracks,
        diplomacy: file.diplomacy,
        military: file.military,
        resolution: file.resolution,
        victory: file.victory,
    })
}

fn powers(text: &FileText, file: &File) -> Result<PerPower<Start>, FileError> {
    let (given, pieces) = (file.powers.get_ref(), file.pieces.get_ref());
    let error = |cause| Err(text.error_at(file.powers.span(), cause));
    if let Some(power) = Power::ALL.iter().find(|power| !given.contains_key(power)) {
        return error(format!("the powers lack {}", power.id()));
    }
    let units: u32 = given.values().map(|start| start.units).sum();
    let prestige: u32 = given.values().map(|start| start.prestige).sum();
    for (noun, held, all) in [
        ("units", units, pieces.units),
        ("prestige", prestige, pieces.prestige),
    ] {
        if held > all {
            return error(format!(
                "the powers start with {held} {noun}, but the game has only {all}"
            ));
        }
    }
    Ok(PerPower::from_fn(|power| given[&power]))
}

fn rows<'a, T>(
    text: &FileText,
    list: &'a Spanned<Vec<T>>,
    least: usize,
) -> Result<&'a [T], FileError> {
    let count = list.get_ref().len();
    if !(least..=MAX_ROWS).contains(&count) {
        let cause =
            format!("this list has {count} entries, and must have from {least} to {MAX_ROWS}");
        return Err(text.error_at(list.span(), cause));
    }
    Ok(list.get_ref())
}

fn deck(text: &FileText, cards: &Spanned<Vec<CardFigure>>) -> Result<Vec<u32>, FileError> {
    Ok(rows(text, cards, 0)?.iter().map(|card| card.0).collect())
}

fn unrest(text: &FileText, file: &File) -> Result<Vec<UnrestCard>, FileError> {
    let mut cards = Vec::new();
    for (track, debts) in [
        (Track::Tolerance, &file.tables.tolerance),
        (Track::Liberties, &file.tables.liberties),
    ] {
        cards.extend(
            deck(text, debts)?
                .into_iter()
                .map(|debt| UnrestCard { track, debt }),
        );
    }
    Ok(cards)
}

fn arrears(
    text: &FileText,
    list: &Spanned<Vec<Spanned<ArrearsRow>>>,
) -> Result<Vec<ArrearsRow>, FileError> {
    let mut table: Vec<ArrearsRow> = Vec::new();
    for row in rows(text, list, 1)? {
        let from = row.get_ref().from;
        if !table.last().map_or(from == 0, |last| last.from < from) {
            return Err(text.error_at(row.span(), "the rows of arrears must begin at 0 and ascend"));
        }
        table.push(*row.get_ref());
    }
    Ok(table)
}

fn goals(text: &FileText, file: &File) -> Result<Vec<GoalCard>, FileError> {
    let mut cards: Vec<GoalCard> = Vec::new();
    for entry in rows(
        text,
        &file.tables.goals,
        file.pieces.get_ref().goals_drawn as usize,
    )? {
        let card = goal(text, entry)?;
        if cards.iter().any(|other| other.id == card.id) {
            return Err(text.error_at(entry.id.span(), format!("two goals are called {}", card.id)));
        }
        cards.push(card);
    }
    Ok(cards)
}

fn goal(text: &FileText, entry: &GoalEntry) -> Result<GoalCard, FileError> {
    let id = entry.id.get_ref().to_ascii_lowercase();
    if !(1..=MAX_GOAL_LETTERS).contains(&id.len())
        || !id.bytes().all(|byte| byte.is_ascii_lowercase())
    {
        let cause =
            format!("a goal's id must be one word of at most {MAX_GOAL_LETTERS} letters, a to z");
        return Err(text.error_at(entry.id.span(), cause));
    }
    Ok(GoalCard {
        name: id[..1].to_ascii_uppercase() + &id[1..],
        id,
        debt: entry.debt.0,
        ceded: entry.ceded.0,
        liberties: entry.liberties.0,
        tolerance: entry.tolerance.0,
        vp: entry.vp.0,
    })
}
