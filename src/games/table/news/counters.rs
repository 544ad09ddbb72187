//! Counters and their moves in words.

use crate::engine::{Prose, Span, count, list};
use crate::games::table::layout::{Made, MoveKind, Placed};
use crate::games::table::pack::Pack;
use crate::games::table::text::Label;
use crate::prose;

pub fn described(pack: &Pack, counter: &Placed) -> String {
    let (name, kind) = (
        &pack.counters.get(counter.id).name,
        pack.counters.kind(counter.id),
    );
    let is_named_by_figures = !kind.name.ends_with(&kind.label);
    match kind.face(counter.flipped).figures.as_str() {
        "" if counter.flipped => format!("{name} (flipped)"),
        figures if figures.is_empty() || is_named_by_figures && !counter.flipped => name.clone(),
        figures => format!("{name} ({figures})"),
    }
}

/// It follows the name of the seat, and names no counter that stayed face down.
pub fn made(pack: &Pack, made: &Made) -> Prose {
    let tells_face = matches!(made.kind, MoveKind::Flip | MoveKind::Reveal);
    let name = |it: &Placed| {
        if tells_face {
            described(pack, it)
        } else {
            pack.counters.get(it.id).name.clone()
        }
    };
    let seen = made.seen.iter().map(|it| Span::Strong(name(it)));
    let unseen = (!made.unseen.is_empty())
        .then(|| Span::Text(count(made.unseen.len() as u32, "face-down counter")));
    let (what, from) = (Prose::list(seen.chain(unseen), "and"), made.from.as_str());
    match &made.kind {
        MoveKind::Place { .. } => prose![" places ", what, " at ", from],
        MoveKind::Go { via, to } if via.is_empty() => {
            prose![" moves ", what, " from ", from, " to ", to.as_str()]
        }
        MoveKind::Go { via, to } => prose![
            " moves ",
            what,
            " from ",
            from,
            " by ",
            list(via.iter().map(Label::as_str), "and"),
            " to ",
            to.as_str()
        ],
        MoveKind::Flip => prose![" flips ", what, " at ", from],
        MoveKind::Hide => prose![" turns ", what, " face down at ", from],
        MoveKind::Reveal => prose![" reveals ", what, " at ", from],
        MoveKind::Remove => prose![" removes ", what, " from ", from],
    }
}

pub fn located(pack: &Pack, counters: &[Placed]) -> String {
    list(
        counters
            .iter()
            .map(|it| format!("{} at {}", described(pack, it), it.at.as_str())),
        "and",
    )
}
