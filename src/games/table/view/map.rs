//! Lays the counters and their moves out on the board. `templates/table/map.svg` does the drawing.

use askama::Template;

use super::View;
use super::counters::{self, Piece};
use crate::engine::Seat;
use crate::engine::board::{Board, Ground, Pictures};
use crate::engine::drawing::{Lettering, Line, Map, Point, Spare};
use crate::games::table::layout::MoveKind;
use crate::games::table::pack::{GameBoard, in_orders};
use crate::games::table::referee::rehearse_sealed;
use crate::games::table::text::Label;

/// A counter is 68 units square.
const HALF: f32 = 34.0;
/// Each counter of a stack lies this far from the one under it, for the top few.
const SPREAD: (f32, usize) = (6.0, 3);
const LABELS: Lettering = Lettering {
    largest: 19.0,
    comfortable: 14.0,
    smallest: 9.0,
};
const FIGURES: Lettering = Lettering {
    largest: 27.0,
    comfortable: 0.0,
    smallest: 10.0,
};
const MARKER: &str = "#fbf5e3";

#[derive(Template)]
#[template(path = "table/map.svg", escape = "html")]
struct Sheet<'a> {
    board: &'a Board,
    ground: Ground<'a>,
    places: Vec<(&'a Label, String, &'a Point)>,
    arrows: Vec<Arrow>,
    stacks: Vec<Stack<'a>>,
}

struct Stack<'a> {
    /// As an order names its place.
    place: String,
    at: Point,
    counters: Vec<Tile<'a>>,
}

struct Tile<'a> {
    at: Point,
    /// As an order names it, if the viewer knows which it is.
    name: Option<String>,
    description: String,
    /// The orders that the viewer can give it, besides moving and removing it.
    verbs: String,
    colour: &'static str,
    is_marker: bool,
    is_hidden: bool,
    /// For one that is face down to the viewer.
    device: Option<&'a str>,
    picture: Option<String>,
    writing: Vec<Line>,
    number: Option<u32>,
}

struct Arrow {
    path: String,
    colour: &'static str,
    is_old: bool,
    /// Whether it is only the viewer's sealed order.
    is_planned: bool,
}

pub fn map(view: &View, pictures: &Pictures) -> Option<Map> {
    let board = view.pack.board.as_ref()?;
    let places = board.names.iter().zip(&board.sheet.places);
    let sheet = Sheet {
        board: &board.sheet,
        ground: board.sheet.ground(pictures),
        places: places
            .map(|(name, at)| (name, in_orders(name.as_str()), at))
            .collect(),
        arrows: arrows(view, board),
        stacks: counters::stacks(view)
            .into_iter()
            .flat_map(|(place, pieces)| stacks(view, board, place, pieces, pictures))
            .collect(),
    };
    let mut map = Map::new(None, sheet.render().expect("a map writes only text"));
    map.spares = view.mover().map(|me| {
        let spare = |(id, copies)| {
            let kind = view.pack.counters.kind(id);
            let label = format!("{} {}", kind.label, kind.front.figures)
                .trim_end()
                .to_owned();
            Spare {
                name: in_orders(&kind.name),
                label,
                copies,
                can_be_hidden: kind.side.is_some(),
            }
        };
        counters::spares(view, me).into_iter().map(spare).collect()
    });
    Some(map)
}

/// A cell has room for one stack. In a named place, each side has its own.
fn stacks<'a>(
    view: &'a View,
    board: &GameBoard,
    place: &Label,
    mut pieces: Vec<Piece<'a>>,
    pictures: &Pictures,
) -> Vec<Stack<'a>> {
    let Some((_, middle)) = board.find(place.as_str()) else {
        return Vec::new();
    };
    let is_named = board.by_name.get(place.as_str()).is_some();
    pieces.sort_by_key(|piece| piece.side(view).filter(|_| is_named));
    let piles = Vec::from_iter(pieces.chunk_by(|a, b| !is_named || a.side(view) == b.side(view)));
    let pile = |(at, pile): (Point, &[Piece<'a>])| {
        let (step, spread) = (SPREAD.0, SPREAD.1.min(pile.len() - 1));
        let tile = |(index, &piece): (usize, &Piece<'a>)| {
            let shift = ((pile.len() - 1 - index).min(spread) as f32 - spread as f32 / 2.0) * step;
            tile(view, piece, at.moved(shift, shift), pictures)
        };
        Stack {
            place: in_orders(place.as_str()),
            at,
            counters: pile.iter().enumerate().map(tile).collect(),
        }
    };
    middle
        .rows(piles.len(), 3, [2.5 * HALF; 2])
        .zip(piles)
        .map(pile)
        .collect()
}

fn tile<'a>(view: &'a View, piece: Piece, at: Point, pictures: &Pictures) -> Tile<'a> {
    let (set, side) = (
        &view.pack.counters,
        piece.side(view).map(|seat| view.pack.info(seat)),
    );
    let mut tile = Tile {
        at,
        name: None,
        description: counters::in_words(view, piece, 1),
        verbs: String::new(),
        colour: side.map_or(MARKER, |info| info.colour),
        is_marker: side.is_none(),
        is_hidden: matches!(piece, Piece::Hidden(_)),
        device: side
            .map(|info| info.device.path())
            .filter(|_| piece.counter().is_none()),
        picture: None,
        writing: Vec::new(),
        number: None,
    };
    if let Some(placed) = piece.counter() {
        let (counter, kind) = (set.get(placed.id), set.kind(placed.id));
        let face = kind.face(placed.flipped);
        let turn = (kind.side.is_some() && kind.side == view.me).then_some(if tile.is_hidden {
            "reveal"
        } else {
            "hide"
        });
        tile.verbs =
            Vec::from_iter(kind.back.as_ref().map(|_| "flip").into_iter().chain(turn)).join(" ");
        tile.name = Some(in_orders(&counter.name));
        tile.picture = pictures.address(face.picture);
        tile.number = counter.number;
        tile.writing = LABELS.set(
            &kind.label,
            Point::new(0, if face.figures.is_empty() { 8 } else { -2 }),
            1.8 * HALF,
        );
        tile.writing
            .extend(FIGURES.set(&face.figures, Point::new(0, 25), 1.7 * HALF));
    }
    tile
}

fn arrows(view: &View, board: &GameBoard) -> Vec<Arrow> {
    let arrow = |seat: Seat, places: &[&Label], (is_old, is_planned)| {
        let points = Vec::from_iter(
            places
                .iter()
                .filter_map(|it| Some(board.find(it.as_str())?.1)),
        );
        Some(Arrow {
            path: path(&points)?,
            colour: view.pack.info(seat).colour,
            is_old,
            is_planned,
        })
    };
    let routes = view.state.open.layout.routes.iter();
    let mut arrows = Vec::from_iter(
        routes.filter_map(|it| arrow(it.by, &Vec::from_iter(&it.places), (it.is_old, false))),
    );
    for me in view.me.iter().copied() {
        let filed = view.state.private[me.index()].filed.values();
        for made in filed.flat_map(|lines| {
            rehearse_sealed(&view.pack, &view.state, me, lines).unwrap_or_default()
        }) {
            if let MoveKind::Go { via, to } = &made.kind {
                arrows.extend(arrow(
                    me,
                    &Vec::from_iter([&made.from].into_iter().chain(via).chain([to])),
                    (false, true),
                ));
            }
        }
    }
    arrows
}

/// A line through the points, with a head just short of the counter at the last.
fn path(points: &[Point]) -> Option<String> {
    let (&to, before) = points.split_last()?;
    let from = before.last()?;
    let (dx, dy) = ((to.x - from.x) as f32, (to.y - from.y) as f32);
    let length = dx.hypot(dy).max(1.0);
    let at = |back: f32, aside: f32| {
        to.moved(
            (aside * dy - back * dx) / length,
            (-aside * dx - back * dy) / length,
        )
    };
    let tip = (1.25 * HALF).min(length / 2.0);
    let line = Vec::from_iter(before.iter().map(Point::to_string)).join(" ");
    Some(format!(
        "M{line} {}M{} {} {}",
        at(tip, 0.0),
        at(tip + 18.0, 13.0),
        at(tip, 0.0),
        at(tip + 18.0, -13.0)
    ))
}
