//! The position's keys, as the rules page lists them.

use super::{View, counters};
use crate::engine::{Position, Seats, Value};
use crate::games::table::state::{Card, Latest, Outcome, Slot};

pub(super) fn keys(view: &View) -> Position {
    let (pack, open) = (&*view.pack, &view.state.open);
    let ids = |seats: Seats| {
        seats
            .iter()
            .map(|seat| pack.info(seat).id.as_str())
            .collect::<Value>()
    };
    let on = pack
        .options()
        .filter(|option| open.options.contains(&option.id));
    let phase = view.state.phase(pack).map_or("vote", |phase| &phase.id);
    let mut keys: Position = slots(view).map(|slot| entry(view, &slot)).collect();
    let mut put = |key: &str, value: Value| keys.insert(key.to_owned(), value);
    put("turn", open.turn.into());
    put("phase", phase.into());
    put("options", on.map(|option| option.id.as_str()).collect());
    put("done", ids(view.state.done(pack)));
    for slot in slots(view).filter(|slot| slot.seat.is_some() && slot.label.is_none()) {
        let tracker = &pack.trackers[slot.tracker];
        if slot.seat == tracker.sole_seat() {
            put(&tracker.id, entry(view, &slot).1);
        }
    }
    if let Some(winners) = open.winners {
        put("winners", ids(winners));
    }
    for round in &open.rounds {
        put(&format!("sealed.{}", round.number), ids(round.unfiled));
    }
    keys.extend(latest(view).into_iter().flat_map(results));
    keys.extend(cards(view));
    keys.extend(counters::keys(view));
    keys
}

/// Every value that this viewer can read.
pub(super) fn slots(view: &View) -> impl Iterator<Item = Slot> {
    let trackers = view.pack.trackers.iter().enumerate();
    trackers.flat_map(move |(index, tracker)| {
        let holders = tracker.holders(view.pack.everyone()).into_iter();
        holders.flat_map(move |seat| {
            let labels = match (view.state.held(&view.pack, tracker, seat), &tracker.keyed) {
                (None, _) => Vec::new(),
                (Some(_), None) => vec![None],
                (Some(it), Some(_)) => it.labelled.values().map(|it| Some(it.0.clone())).collect(),
            };
            labels.into_iter().map(move |label| Slot {
                tracker: index,
                seat,
                label,
            })
        })
    })
}

pub(super) fn shows(view: &View, slot: &Slot) -> bool {
    view.state
        .shows(&view.pack, &view.pack.trackers[slot.tracker], slot.seat)
}

pub(super) fn entry(view: &View, slot: &Slot) -> (String, Value) {
    (
        slot.key(&view.pack),
        view.state.value(&view.pack, slot).into(),
    )
}

fn latest(view: &View) -> Option<&Outcome> {
    Some(match view.state.open.latest.as_ref()? {
        Latest::Public(outcome) => outcome,
        Latest::Secret(seat) => &view.state.private[seat.index()].outcome,
    })
}

fn cards(view: &View) -> Position {
    let (pack, mut keys) = (&*view.pack, Position::new());
    for (deck, face) in view.state.open.decks.iter().enumerate() {
        let id = &pack.decks[deck].id;
        let discards = face
            .discards
            .iter()
            .map(|&face| Card { deck, face }.name(pack));
        keys.insert(format!("deck.{id}"), face.left.into());
        keys.insert(format!("deck.{id}.discards"), discards.collect());
        for (info, held) in pack.seats.iter().zip(&face.held) {
            keys.insert(format!("{}.cards.{id}", info.id), (*held).into());
        }
        for seat in view.known.iter() {
            let hand = view.state.private[seat.index()].hand.iter();
            let names = hand
                .filter(|card| card.deck == deck)
                .map(|card| card.name(pack));
            keys.insert(format!("{}.hand.{id}", pack.info(seat).id), names.collect());
        }
    }
    keys
}

fn results(outcome: &Outcome) -> impl Iterator<Item = (String, Value)> {
    let reported = outcome
        .results
        .iter()
        .filter(|(name, _)| !name.starts_with('_'));
    let numbers = reported.map(|(name, &value)| (name.as_str(), Value::from(value)));
    let texts = [("row", &outcome.row), ("says", &outcome.says)].into_iter();
    let texts = texts.filter_map(|(name, text)| Some((name, text.clone()?.into())));
    texts
        .chain(numbers)
        .map(|(name, value)| (format!("result.{name}"), value))
}
