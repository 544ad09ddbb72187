//! The forms that move counters, for those who do not drag them.

use super::common::{offer, with_remark};
use crate::engine::{Answer, Choice, FieldKind, Prompt};
use crate::games::table::layout::Placed;
use crate::games::table::news::described;
use crate::games::table::pack::in_orders;
use crate::games::table::section;
use crate::games::table::text::NAME_CHARS;
use crate::games::table::view::{View, counters};

/// More counters or places than this are typed.
const MOST_LISTED: usize = 80;
const LIST_CHARS: usize = 400;

pub(super) fn prompt(view: &View) -> Option<Prompt> {
    let me = view
        .mover()
        .filter(|&me| !view.state.moves_are_sealed(&view.pack, me))?;
    let set = &view.pack.counters;
    let (hidden, face_up) = (
        counters::hidden(view),
        view.state.open.layout.face_up.iter(),
    );
    let seen = hidden.clone().chain(face_up.clone());
    let form = |label, pattern, counters: Vec<&Placed>| {
        let choice = |it: &Placed| {
            Choice::new(
                in_orders(&set.get(it.id).name),
                format!("{} at {}", described(&view.pack, it), it.at.as_str()),
            )
        };
        with_counter(
            Answer::new(label, pattern),
            counters.into_iter().map(choice),
        )
    };
    let spares = counters::spares(view, me).into_iter().map(|(id, copies)| {
        let kind = set.kind(id);
        Choice::new(in_orders(&kind.name), &kind.label).note(format!("{copies} left"))
    });
    let face_down = FieldKind::Flag {
        given: false,
        note: None,
    };
    let place = with_counter(
        Answer::new(
            "Place a counter",
            "place {counter} at {to} face down {down}",
        ),
        spares,
    );
    let stack = seen
        .clone()
        .next()
        .map(|_| Answer::new("Move a stack", "move all from {from} to {to}"));
    let answers = [
        form(
            "Move a counter",
            "move {counter} to {to}",
            seen.clone().collect(),
        )
        .map(|it| with_place(view, it, "to", "To")),
        stack.map(|it| with_place(view, with_place(view, it, "from", "From"), "to", "To")),
        place.map(|it| with_place(view, it, "to", "At").field("down", "Face down", face_down)),
        form(
            "Flip a counter",
            "flip {counter}",
            seen.clone()
                .filter(|it| set.kind(it.id).back.is_some())
                .collect(),
        ),
        form(
            "Turn a counter face down",
            "hide {counter}",
            face_up
                .filter(|it| set.kind(it.id).side == Some(me))
                .collect(),
        ),
        form("Reveal a counter", "reveal {counter}", hidden.collect()),
        form("Remove a counter", "remove {counter}", seen.collect()),
    ];
    let answers = answers
        .into_iter()
        .flatten()
        .map(|it| with_remark(it, "Why, if you wish"));
    let help = "Each move is logged, and none is judged. You can take it back until a die is rolled or someone else acts.";
    offer(
        "counters",
        section::COUNTERS,
        "Move counters",
        help,
        answers.collect(),
    )
}

fn with_counter(answer: Answer, choices: impl ExactSizeIterator<Item = Choice>) -> Option<Answer> {
    if choices.len() > MOST_LISTED {
        return Some(answer.field(
            "counter",
            "Counters, with commas between",
            FieldKind::Text {
                max_chars: LIST_CHARS,
            },
        ));
    }
    let mut choices = Vec::from_iter(choices);
    choices.sort_by(|a, b| a.label.cmp(&b.label));
    answer.choosing("counter", "Counter", choices)
}

fn with_place(view: &View, answer: Answer, name: &'static str, label: &str) -> Answer {
    let listed = view
        .pack
        .board
        .as_ref()
        .filter(|it| it.sheet.grid.is_none() && it.names.len() <= MOST_LISTED);
    let kind = listed.map_or(
        FieldKind::Text {
            max_chars: NAME_CHARS,
        },
        |board| {
            let mut names = Vec::from_iter(&board.names);
            names.sort();
            FieldKind::choices(
                names
                    .iter()
                    .map(|it| Choice::new(in_orders(it.as_str()), it.as_str())),
            )
        },
    );
    answer.field(name, label, kind)
}
