//! Loads the board and the counters.

use std::collections::BTreeSet;

use toml::Spanned;

use super::loader::{Loaded, Loader};
use super::names::{seat_named, unknown};
use crate::engine::board::Board;
use crate::engine::board::file::BoardFile;
use crate::engine::{QUOTES, fold};
use crate::games::table::pack::file::{self, Text};
use crate::games::table::pack::phrases::{Phrases, key};
use crate::games::table::pack::{
    Counter, CounterFace, CounterId, CounterKind, CounterSet, GameBoard, editor, seats, titled,
};
use crate::games::table::text::{Label, NAME_CHARS};

const MAX_KINDS: usize = 600;
const MAX_COUNTERS: usize = 1000;
const MAX_COPIES: u32 = 99;
const FIGURE_CHARS: usize = 12;

/// Orders use these words where a counter or a place could stand.
const RESERVED: [&str; 7] = ["all", "and", "at", "from", "to", "via", "face"];

pub(super) fn board(loader: &mut Loader) -> Loaded<()> {
    let (written, blank) = (file::as_written(&loader.file.place), BoardFile::default());
    let sheet = loader.file.board.as_ref().unwrap_or(&blank);
    if written.is_empty() && sheet.grid.is_none() {
        return Ok(());
    }
    let of = editor().places.as_ref().expect("a table can have a board");
    let (mut names, mut by_name, mut joins) = (Vec::new(), Phrases::default(), BTreeSet::new());
    for (index, (id, place)) in written.iter().enumerate() {
        loader.ensure(
            index < of.most,
            place.span(),
            format!("a board can have at most {} named places", of.most),
        )?;
        let file::Place { name, adjacent, .. } = place.get_ref();
        let name = name
            .clone()
            .unwrap_or_else(|| Spanned::new(place.span(), titled(id)));
        let label = label(loader, &name, "a place")?;
        let cause = format!("there is another place “{}”", label.as_str());
        loader.ensure(
            *by_name.entry(label.as_str(), index) == index,
            name.span(),
            cause,
        )?;
        for other in adjacent {
            let found = written
                .iter()
                .position(|(id, _)| fold(id) == fold(other.get_ref().trim()));
            let cause = || {
                format!(
                    "{} is joined to nowhere: {}",
                    label.as_str(),
                    unknown("place", other.get_ref(), written.iter().map(|it| it.0))
                )
            };
            let found = loader.at(other.span(), found.ok_or_else(cause))?;
            joins.insert((index.min(found), index.max(found)));
        }
        names.push(label);
    }
    let points = Vec::from_iter(written.iter().map(|(_, place)| place.get_ref().at));
    let laid_out = Board::new(sheet, &points, &Vec::from_iter(joins), of.room);
    let sheet = loader.at(sheet.grid.as_ref().map_or(0..0, Spanned::span), laid_out)?;
    for (name, (_, place)) in names.iter().zip(&written) {
        let is_cell = sheet
            .grid
            .as_ref()
            .is_some_and(|grid| grid.find(name.as_str()).is_some());
        loader.ensure(
            !is_cell,
            place.span(),
            format!("“{}” is the name of a cell of the grid", name.as_str()),
        )?;
    }
    loader.pack.board = Some(GameBoard {
        sheet,
        names,
        by_name,
    });
    Ok(())
}

pub(super) fn counters(loader: &mut Loader) -> Loaded<()> {
    let (written, mut set) = (&loader.file.counter, CounterSet::default());
    let labels = Vec::from_iter(
        written
            .iter()
            .take(MAX_KINDS)
            .map(|it| key(it.label.get_ref())),
    );
    for (index, counter) in written.iter().enumerate() {
        let span = counter.label.span();
        loader.ensure(
            index < MAX_KINDS,
            span.clone(),
            format!("a pack can have at most {MAX_KINDS} kinds of counter"),
        )?;
        let namesakes = written
            .iter()
            .zip(&labels)
            .filter(|it| *it.1 == labels[index])
            .map(|it| it.0);
        let mut kind = kind(loader, counter)?;
        let side = |it: &file::Counter| it.side.as_ref().map(|side| seats::id_of(side.get_ref()));
        let (own, others): (Vec<_>, Vec<_>) = namesakes.partition(|it| side(it) == side(counter));
        if own.len() > 1 {
            kind.name = format!("{} {}", kind.name, kind.front.figures)
                .trim_end()
                .to_owned();
        }
        if let Some(seat) = kind.side.filter(|_| !others.is_empty()) {
            kind.name = format!("{} {}", loader.pack.info(seat).name, kind.name);
        }
        let copies = counter.copies.as_ref().map_or(1, |it| *it.get_ref());
        let cause = format!("a counter has 1 to {MAX_COPIES} copies");
        loader.ensure(
            (1..=MAX_COPIES).contains(&copies),
            counter.copies.as_ref().map_or(0..0, Spanned::span),
            cause,
        )?;
        let cause = format!("a pack can have at most {MAX_COUNTERS} counters");
        loader.ensure(set.all.len() + copies as usize <= MAX_COUNTERS, span, cause)?;
        for number in (1..=copies).map(|number| (copies > 1).then_some(number)) {
            let name = numbered(&kind.name, number);
            set.all.push(Counter {
                kind: index,
                number,
                name,
            });
        }
        set.kinds.push(kind);
    }
    set.by_name = by_name(loader, &set);
    for id in set.ids() {
        let Counter { kind, name, .. } = set.get(id);
        let cause = format!(
            "orders could not tell “{name}” from another counter: give it another label or other figures"
        );
        loader.ensure(
            set.by_name.get(name) == Some(&vec![id]),
            written[*kind].label.span(),
            cause,
        )?;
    }
    loader.pack.counters = set;
    Ok(())
}

/// A counter answers to its label, with or without its side before it and its number after it.
fn by_name(loader: &Loader, set: &CounterSet) -> Phrases<Vec<CounterId>> {
    let mut by_name = Phrases::<Vec<_>>::default();
    for id in set.ids() {
        let kind = set.kind(id);
        let side = kind.side.map(|seat| loader.pack.info(seat));
        let figured = format!("{} {}", kind.label, kind.front.figures);
        let labels = [
            Some(&kind.label),
            Some(&figured).filter(|it| kind.name.ends_with(*it)),
        ];
        let sides = side
            .iter()
            .flat_map(|info| [info.name.as_str(), &info.id])
            .chain([""]);
        let names = sides.flat_map(|side| {
            labels
                .iter()
                .flatten()
                .map(move |label| format!("{side} {label}").trim_start().to_owned())
        });
        for name in names {
            for name in [numbered(&name, set.get(id).number), name] {
                let meant = by_name.entry(&name, Vec::new());
                if meant.last() != Some(&id) {
                    meant.push(id);
                }
            }
        }
    }
    by_name
}

fn kind(loader: &Loader, written: &file::Counter) -> Loaded<CounterKind> {
    let side = written
        .side
        .as_ref()
        .map(|it| loader.at(it.span(), seat_named(loader, &seats::id_of(it.get_ref()))));
    let (side, label) = (
        side.transpose()?,
        label(loader, &written.label, "a counter")?
            .as_str()
            .to_owned(),
    );
    let face = |figures: &Option<Text>, picture| {
        let figures = figures
            .as_ref()
            .map(|it| loader.line(it, "a counter's figures", FIGURE_CHARS));
        Ok(CounterFace {
            figures: figures.transpose()?.unwrap_or_default(),
            picture,
        })
    };
    let has_back = written.back.is_some() || written.back_picture.is_some();
    Ok(CounterKind {
        name: label.clone(),
        front: face(&written.figures, written.picture)?,
        back: has_back
            .then(|| face(&written.back, written.back_picture))
            .transpose()?,
        start: written
            .at
            .as_ref()
            .map(|at| start(loader, at))
            .transpose()?,
        side,
        label,
    })
}

fn start(loader: &Loader, at: &Text) -> Loaded<Label> {
    let Some(board) = &loader.pack.board else {
        return label(loader, at, "a place");
    };
    let found = board.find(at.get_ref()).map(|(name, _)| name);
    loader.at(
        at.span(),
        found.ok_or_else(|| format!("the board has no place “{:.40}”", at.get_ref())),
    )
}

fn label(loader: &Loader, written: &Text, noun: &str) -> Loaded<Label> {
    let name = loader.line(written, &format!("{noun}'s name"), NAME_CHARS)?;
    let is_usable = !RESERVED.contains(&key(&name).as_str()) && !name.contains(QUOTES);
    loader.ensure(
        is_usable,
        written.span(),
        format!("{noun} cannot be called “{name}”"),
    )?;
    loader.at(written.span(), Label::new(&name))
}

fn numbered(name: &str, number: Option<u32>) -> String {
    number.map_or_else(|| name.to_owned(), |number| format!("{name} {number}"))
}
