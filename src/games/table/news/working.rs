//! An action's inputs, dice and arithmetic in words.

use crate::engine::{Prose, Span};
use crate::games::table::formula::{Worked, figure};
use crate::games::table::pack::{Action, InputKind, Pack};
use crate::games::table::run::{Argument, Change, Line, Stop, Verdict};
use crate::games::table::state::Slot;
use crate::prose;

/// "**Odds**. Attacker: 14; Defender: 5."
pub fn inputs(pack: &Pack, action: &Action, arguments: &[Argument]) -> Prose {
    prose![
        Span::Strong(stopped(&action.title)),
        given(pack, action, arguments, None)
    ]
}

/// " Attacker: 14; Defender: 5." For a volley, only the inputs that are or are not `shared`, and no "no".
pub fn given(pack: &Pack, action: &Action, arguments: &[Argument], shared: Option<bool>) -> String {
    let is_told = |index: usize| {
        shared.is_none_or(|wanted| {
            let is_no = action.inputs[index].kind == InputKind::Flag
                && matches!(arguments[index], Argument::Number(0));
            action
                .volley
                .as_ref()
                .is_some_and(|shared| shared[index] == wanted)
                && !is_no
        })
    };
    let given = action
        .inputs
        .iter()
        .zip(arguments)
        .enumerate()
        .filter(|(index, _)| is_told(*index))
        .map(|(_, it)| it);
    let given = given.map(|(input, it)| {
        let label = action.label(&input.name);
        let colon = if label.ends_with('?') { "" } else { ":" };
        let shown = it.shown(&input.kind);
        match input.kind {
            InputKind::Words(_) => format!("{label}{colon} {}", pack.spelt_out(&shown)),
            _ => format!("{label}{colon} {shown}"),
        }
    });

    match given.collect::<Vec<_>>().join("; ") {
        given if given.is_empty() => given,
        given => format!(" {given}."),
    }
}

impl Line {
    pub(super) fn words(&self, pack: &Pack) -> Prose {
        match self {
            Self::Result { label, worked } => prose![label, ": ", sum(worked), "."],
            Self::Change(change, worked) => {
                let working = worked
                    .as_ref()
                    .filter(|it| !it.is_plain() || !it.dice().is_empty());
                let working = working.map(|it| prose![" (", it.working.clone(), ")"]);
                let (title, owner) = (slot_title(pack, &change.slot), change.slot.seat);
                let owner = owner.map(|seat| prose![" for ", pack.info(seat).mention()]);
                prose![
                    title,
                    owner.unwrap_or_default(),
                    ": ",
                    shift(pack, change),
                    working.unwrap_or_default(),
                    "."
                ]
            }
            Self::Dice(dice) => prose!["Rolled ", faces(dice), "."],
            Self::Lookup { key, verdict } => lookup(key, verdict),
            Self::GaveUp => {
                Span::Strong("No result: every try had to be rolled again.".to_owned()).into()
            }
            Self::Says(text) => Span::Strong(stopped(text)).into(),
        }
    }
}

/// A key that no die decided is shown only if it took some arithmetic.
fn lookup(key: &Worked, verdict: &Verdict) -> Prose {
    let rolled = !key.dice().is_empty();
    let lead = if rolled { "Rolled " } else { "Looked up " };
    let outcome = match verdict {
        Verdict::Row(text) if !text.is_empty() => Span::Strong(stopped(text)).into(),
        Verdict::Row(_) | Verdict::Bare => return prose![lead, sum(key), "."],
        Verdict::Repeat(text) => prose![
            stopped(text),
            " That has come up before, so it is rolled again."
        ],
        Verdict::Reroll(text) => prose![stopped(text), " It is rolled again."],
        Verdict::NoRow => {
            return prose![lead, sum(key), ": ", Span::Strong("no result.".to_owned())];
        }
    };
    match (rolled, key.is_truth()) {
        (true, true) => prose![lead, key.working.clone(), "? ", outcome],
        (false, truth) if truth || key.is_plain() => outcome,
        _ => prose![lead, sum(key), ": ", outcome],
    }
}

pub fn void(stop: &Stop, dice: &[u32]) -> Prose {
    let cause = match stop {
        Stop::Barred(reason) => format!("{reason}."),
        Stop::Failed(error) => format!("It cannot be worked out, since {error}."),
    };
    let rolled = (!dice.is_empty()).then(|| prose!["Rolled ", faces(dice), ". "]);
    prose![
        rolled.unwrap_or_default(),
        cause,
        " ",
        Span::Bad("Nothing changes.".to_owned())
    ]
}

/// "“Grain”: 5 → 3"
pub fn edit(pack: &Pack, change: &Change) -> Prose {
    prose![
        "“",
        slot_title(pack, &change.slot),
        "”: ",
        shift(pack, change)
    ]
}

/// "Grain", or "Depletion, R36".
pub fn slot_title(pack: &Pack, slot: &Slot) -> String {
    let title = &pack.trackers[slot.tracker].title;
    match &slot.label {
        Some(label) => format!("{title}, {}", label.as_str()),
        None => title.clone(),
    }
}

fn shift(pack: &Pack, change: &Change) -> Prose {
    let tracker = &pack.trackers[change.slot.tracker];
    let to = Span::Strong(tracker.shown(change.to));
    let bound = match change.clamped {
        true if change.to == tracker.max => ", its most",
        true => ", its least",
        false => "",
    };
    match change.from == change.to {
        true => prose!["stays at ", to, bound],
        false => prose!["from ", tracker.shown(change.from), " to ", to, bound],
    }
}

/// "⚄ − 1 = **4**", or only the value if there was nothing to work out.
fn sum(worked: &Worked) -> Prose {
    let value = Span::Strong(figure(worked.value));
    if worked.is_truth() {
        let answer = if worked.value == 0 { "no" } else { "yes" };
        prose![
            worked.working.clone(),
            "? ",
            Span::Strong(answer.to_owned())
        ]
    } else if !worked.is_plain() {
        prose![worked.working.clone(), " = ", value]
    } else if worked.dice().is_empty() {
        value.into()
    } else {
        worked.working.clone()
    }
}

fn faces(dice: &[u32]) -> Prose {
    Prose::list(dice.iter().copied().map(Span::Die), "and")
}

/// With a full stop, unless it has one.
fn stopped(text: &str) -> String {
    let ended = text.trim_end_matches(['”', ')']).ends_with(['.', '!', '?']);
    format!("{text}{}", if ended { "" } else { "." })
}
