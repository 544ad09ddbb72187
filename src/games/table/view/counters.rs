//! The counters as one viewer sees them: by place, as a table and as keys of the position.

use std::collections::BTreeMap;

use super::View;
use crate::engine::{Column, Panel, Position, Prose, Seat, Span, Value, count};
use crate::games::table::layout::Placed;
use crate::games::table::news::described;
use crate::games::table::pack::{CounterId, in_orders};
use crate::games::table::text::Label;
use crate::prose;

/// With a board, a report leaves a longer list to its map.
const MOST_REPORTED: usize = 40;

#[derive(Clone, Copy)]
pub enum Piece<'a> {
    FaceUp(&'a Placed),
    /// The viewer's own, which others see face down.
    Hidden(&'a Placed),
    Back(Seat),
}

impl<'a> Piece<'a> {
    pub fn counter(self) -> Option<&'a Placed> {
        match self {
            Self::FaceUp(counter) | Self::Hidden(counter) => Some(counter),
            Self::Back(_) => None,
        }
    }

    pub fn side(self, view: &View) -> Option<Seat> {
        match self {
            Self::FaceUp(it) | Self::Hidden(it) => view.pack.counters.kind(it.id).side,
            Self::Back(seat) => Some(seat),
        }
    }
}

/// Each stack, from the bottom up.
pub fn stacks(view: &View) -> BTreeMap<&Label, Vec<Piece<'_>>> {
    let layout = &view.state.open.layout;
    let backs = layout
        .face_down
        .iter()
        .filter(|(_, seat)| !view.known.contains(*seat));
    let pieces = backs
        .map(|(at, seat)| (at, Piece::Back(*seat)))
        .chain(hidden(view).map(|it| (&it.at, Piece::Hidden(it))))
        .chain(layout.face_up.iter().map(|it| (&it.at, Piece::FaceUp(it))));
    let mut stacks = BTreeMap::<_, Vec<_>>::new();
    pieces.for_each(|(at, piece)| stacks.entry(at).or_default().push(piece));
    stacks
}

pub fn hidden(view: &View) -> impl Iterator<Item = &Placed> + Clone {
    view.state.private.iter().flat_map(|it| &it.face_down)
}

/// For each kind that `me` can place, the first copy that is off the board, and how many are.
pub fn spares(view: &View, me: Seat) -> Vec<(CounterId, usize)> {
    let set = &view.pack.counters;
    let mut is_out = vec![false; set.all.len()];
    hidden(view)
        .chain(&view.state.open.layout.face_up)
        .for_each(|it| is_out[usize::from(it.id.0)] = true);
    let free = set.ids().filter(|&id| {
        !is_out[usize::from(id.0)] && set.kind(id).side.is_none_or(|side| side == me)
    });
    let free = Vec::from_iter(free);
    free.chunk_by(|a, b| set.get(*a).kind == set.get(*b).kind)
        .map(|copies| (copies[0], copies.len()))
        .collect()
}

pub fn panel(view: &View) -> Panel {
    let row = |(at, stack): (&Label, Vec<Piece>)| {
        let runs =
            stack.chunk_by(|a, b| matches!((a, b), (Piece::Back(a), Piece::Back(b)) if a == b));
        let each = runs.rev().map(|run| {
            let words = in_words(view, run[0], run.len());
            let Some(side) = run[0].side(view).map(|seat| view.pack.info(seat)) else {
                return words.into();
            };
            let rest = words
                .strip_prefix(&format!("{} ", side.name))
                .unwrap_or(&words);
            prose![Span::Mark(side.seat, side.name.clone()), " ", rest]
        });
        vec![at.as_str().into(), Prose::list(each, "and")]
    };
    let rows = Vec::from_iter(stacks(view).into_iter().map(row));
    let has_map = view.pack.board.is_some();
    Panel {
        in_reports: !has_map || rows.len() <= MOST_REPORTED,
        folded: has_map,
        ..Panel::new(
            "counters",
            "The counters",
            ["Place", "From the top"].map(Column::text).into(),
            rows,
        )
    }
}

/// `backs` is how many it stands for, if it is face down to the viewer.
pub fn in_words(view: &View, piece: Piece, backs: usize) -> String {
    match piece {
        Piece::FaceUp(it) => described(&view.pack, it),
        Piece::Hidden(it) => format!("{}, face down", described(&view.pack, it)),
        Piece::Back(_) => count(backs as u32, "face-down counter"),
    }
}

pub fn keys(view: &View) -> Position {
    let (pack, layout) = (&view.pack, &view.state.open.layout);
    if pack.counters.is_empty() {
        return Position::new();
    }
    let id = |it: &Placed| in_orders(&pack.counters.get(it.id).name).replace(' ', "-");
    let seen = || layout.face_up.iter().chain(hidden(view));
    let mut keys = Position::from_iter(
        seen().map(|it| (format!("counter.{}", id(it)), it.at.as_str().into())),
    );
    keys.insert(
        "counters.flipped".into(),
        seen().filter(|it| it.flipped).map(id).collect(),
    );
    keys.insert("counters.hidden".into(), hidden(view).map(id).collect());
    for info in &pack.seats {
        let places = layout
            .face_down
            .iter()
            .filter(|(_, seat)| *seat == info.seat);
        keys.insert(
            format!("{}.face-down", info.id),
            places.map(|(at, _)| at.as_str()).collect::<Value>(),
        );
    }
    keys
}
