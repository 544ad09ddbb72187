//! Reads the orders for counters, such as `move guard, lancers 2 from 0304 to 0406 via 0305`.

use super::remark::remark;
use super::{Read, Verb};
use crate::engine::{Refusal, Words};
use crate::games::table::layout::{CounterName, Move, MoveKind, Which};
use crate::games::table::pack::{GameBoard, Pack};
use crate::games::table::section;
use crate::games::table::text::{self, Label};

const MAX_NAMED: usize = 100;
const MAX_VIA: usize = 30;

/// They end a list of counters, or a place that the players name themselves.
const LINKS: [&str; 6] = ["from", "to", "via", "at", "face", "facedown"];

/// What follows the verb.
pub(super) fn read(pack: &Pack, verb: Verb, line: &mut Words) -> Read<Move> {
    parts(pack, verb, line).map_err(|refusal| refusal.rule(section::COUNTERS))
}

fn parts(pack: &Pack, verb: Verb, line: &mut Words) -> Read<Move> {
    let which = quoted_or_bare(line, |line| which(pack, line))?;
    let says_where =
        verb != Verb::Place && (line.skip("from") || line.skip("at") || line.skip("in"));
    let mut from = if says_where {
        optional_place(pack, line)?
    } else {
        None
    };
    // "move guard 0303 to 0404", or with an arrow.
    let mut ahead = line.clone();
    if verb == Verb::Move
        && from.is_none()
        && !ahead.peek().is_some_and(|word| LINKS.contains(&word))
        && let Ok(first) = place(pack, &mut ahead)
        && ahead
            .peek()
            .is_some_and(|word| ["to", "via"].contains(&word) || ahead.assigns())
    {
        (from, *line) = (Some(first), ahead);
    }
    if matches!(which, Which::All) && from.is_none() {
        return Err(Refusal::new("“all” means the counters of one place")
            .hint("Write it like “move all from A to B”."));
    }
    let kind = match verb {
        Verb::Place => {
            let _ = line.skip("at") || line.skip("in") || line.skip("on");
            MoveKind::Place {
                at: place(pack, line)?,
                face_down: face_down(line)?,
            }
        }
        Verb::Move => route(pack, line)?,
        Verb::Flip => MoveKind::Flip,
        Verb::Hide => MoveKind::Hide,
        Verb::Reveal => MoveKind::Reveal,
        _ => MoveKind::Remove,
    };
    Ok(Move {
        kind,
        which,
        from,
        why: remark(line)?,
    })
}

/// A form puts what is typed into quotes.
fn quoted_or_bare<T>(line: &mut Words, read: impl Fn(&mut Words) -> Read<T>) -> Read<T> {
    let Some(quoted) = line.quoted() else {
        return read(line);
    };
    let mut inner = Words::new(&quoted)?;
    let found = read(&mut inner)?;
    match inner.peek() {
        Some(word) => Err(Refusal::new(format!(
            "“{word:.30}” is out of place in “{quoted:.60}”"
        ))),
        None => Ok(found),
    }
}

fn which(pack: &Pack, line: &mut Words) -> Read<Which> {
    let mut names = Vec::new();
    loop {
        match more_counters(pack, line, names.last()) {
            Some(more) => names.extend(more),
            None if names.is_empty() && line.skip("all") => return Ok(Which::All),
            None => return Err(pack.counters.by_name.unknown(line, "a counter")),
        }
        if names.len() > MAX_NAMED {
            return Err(Refusal::new(format!(
                "One order can name at most {MAX_NAMED} counters"
            )));
        }
        let is_link = line.peek().is_none_or(|word| LINKS.contains(&word));
        let at_comma = line.at_comma() && !is_link;
        if !line.skip("and") && !at_comma && (is_link || counter(pack, &mut line.clone()).is_none())
        {
            return Ok(Which::Named(names));
        }
    }
}

pub(super) fn counter(pack: &Pack, line: &mut Words) -> Option<CounterName> {
    let (name, could_be) = pack.counters.by_name.take(line)?;
    Some(CounterName {
        name: name.clone(),
        could_be: could_be.clone(),
    })
}

/// One name; or so many alike, as in "2 forts"; or another copy of the `last`, as in "riders 1, 2".
fn more_counters(
    pack: &Pack,
    line: &mut Words,
    last: Option<&CounterName>,
) -> Option<Vec<CounterName>> {
    if let Some(one) = counter(pack, line) {
        return Some(vec![one]);
    }
    let named = |name: &str| counter(pack, &mut Words::new(name).ok()?);
    let mut ahead = line.clone();
    let number: usize = ahead
        .word()?
        .parse()
        .ok()
        .filter(|it| (1..=MAX_NAMED).contains(it))?;
    let alike = counter(pack, &mut ahead).or_else(|| {
        let one = named(ahead.peek()?.strip_suffix('s')?)?;
        ahead.word().and(Some(one))
    });
    let found = match alike {
        Some(one) => vec![one; number],
        None => {
            let (kind, _) = last?.name.rsplit_once(' ')?;
            vec![named(&format!("{kind} {number}")).filter(|it| it.name != kind)?]
        }
    };
    *line = ahead;
    Some(found)
}

fn route(pack: &Pack, line: &mut Words) -> Read<MoveKind> {
    let mut via = by_way_of(pack, line)?;
    line.skip("to");
    let to = place(pack, line)?;
    if via.is_empty() {
        via = by_way_of(pack, line)?;
    }
    Ok(MoveKind::Go { via, to })
}

fn by_way_of(pack: &Pack, line: &mut Words) -> Read<Vec<Label>> {
    if !line.skip("via") {
        return Ok(Vec::new());
    }
    quoted_or_bare(line, |line| {
        let mut via = Vec::new();
        while line.peek().is_some_and(|word| word != "to") {
            if via.len() == MAX_VIA {
                return Err(Refusal::new(format!(
                    "A move can name at most {MAX_VIA} places on its way"
                )));
            }
            via.push(place(pack, line)?);
            line.skip("and");
        }
        Ok(via)
    })
}

/// A form sends `face down no` for a box that is not ticked.
fn face_down(line: &mut Words) -> Read<bool> {
    if line.skip("facedown") {
        return Ok(true);
    }
    if !line.skip("face") || line.skip("up") {
        return Ok(false);
    }
    line.keyword("down")?;
    Ok(line.skip("yes") || !line.skip("no"))
}

/// A form's empty field is a pair of quotes.
fn optional_place(pack: &Pack, line: &mut Words) -> Read<Option<Label>> {
    match line.clone().quoted().as_deref() {
        Some("") => Ok(line.quoted().and(None)),
        _ => place(pack, line).map(Some),
    }
}

fn place(pack: &Pack, line: &mut Words) -> Read<Label> {
    match &pack.board {
        Some(board) => quoted_or_bare(line, |line| on_board(board, line)),
        None => any_place(line),
    }
}

fn on_board(board: &GameBoard, line: &mut Words) -> Read<Label> {
    let named = &board.by_name;
    if let Some(&(_, index)) = named.take(line) {
        return Ok(board.names[index].clone());
    }
    let _ = line.skip("hex") || line.skip("square");
    // A cell may be typed in two parts, as "C 4".
    let (mut ahead, mut typed) = (line.clone(), String::new());
    for _ in 0..2 {
        typed.extend(ahead.word().iter().flat_map(|word| text::words(word)));
        if let Some((name, _)) = board.find(&typed) {
            *line = ahead;
            return Ok(name);
        }
    }
    let mut refusal = named.unknown(line, "a place on the board");
    let cells = board.sheet.grid.as_ref().map(|grid| grid.range());
    refusal.hint = refusal
        .hint
        .or(cells.map(|[first, last]| format!("The grid runs from {first} to {last}.")));
    Err(refusal)
}

/// However it is typed, it is written one way, so that one place has one name.
fn any_place(line: &mut Words) -> Read<Label> {
    let mut words = line.quoted().map(|it| text::words(&it)).unwrap_or_default();
    if words.is_empty() {
        while line.peek().is_some_and(|word| !LINKS.contains(&word))
            && (words.is_empty() || !(line.at_comma() || line.assigns()))
        {
            words.extend(line.word().iter().flat_map(|word| text::words(word)));
        }
    }
    if words.is_empty() {
        return Err(line.expected("a place"));
    }
    // "Harper's Ferry" is "Harpers Ferry".
    words.dedup_by(|word, before| {
        let is_ending = word == "s";
        if is_ending {
            before.push('s');
        }
        is_ending
    });
    // A code such as R36 is one word, with or without its space.
    let is_code = words.len() == 2 && words[0].len() <= 2 && words[1].starts_with(char::is_numeric);
    let name = match is_code {
        true => words.concat().to_uppercase(),
        false => Vec::from_iter(words.iter().map(|word| text::as_name(word))).join(" "),
    };
    Label::new(&name).map_err(|cause| Refusal::new(text::capital(&cause)))
}
