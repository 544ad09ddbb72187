//! The tables on a table's page and in its reports.

use std::collections::BTreeMap;

use super::{View, counters, position};
use crate::engine::{Column, Panel, Prose, Seat, Seats, Span, list};
use crate::games::table::pack::Tracker;
use crate::games::table::state::{Card, Slot};
use crate::prose;

/// How many of a seat's secrets its page lists.
const LATEST_SECRETS: usize = 20;

pub(super) fn all(view: &View) -> Vec<Panel> {
    let own = view.me.map(|me| [hand(view, me), secrets(view, me)]);
    let shared = [
        seats(view),
        rounds(view),
        votes(view),
        global(view),
        keyed(view),
        decks(view),
        counters::panel(view),
    ];
    let panels = shared.into_iter().chain(own.into_iter().flatten());
    panels
        .filter(|panel| !panel.table.rows.is_empty())
        .collect()
}

/// The trackers on the table now, that are or are not keyed.
fn trackers(view: &View, keyed: bool) -> impl Iterator<Item = (usize, &Tracker)> + Clone {
    let shown =
        move |it: &Tracker| it.keyed.is_some() == keyed && view.state.shows(&view.pack, it, None);
    view.pack
        .trackers
        .iter()
        .enumerate()
        .filter(move |(_, it)| shown(it))
}

fn cell(view: &View, slot: &Slot) -> Prose {
    let tracker = &view.pack.trackers[slot.tracker];
    match slot.seat {
        _ if tracker.is_of_seats() != slot.seat.is_some() || !position::shows(view, slot) => {
            "–".into()
        }
        Some(seat) if tracker.secret && !view.known.contains(seat) => "secret".into(),
        _ => tracker.shown(view.state.value(&view.pack, slot)).into(),
    }
}

fn name(view: &View, seat: Seat) -> Span {
    Span::Seat(seat, view.pack.info(seat).name.clone())
}

fn marks(view: &View, seats: Seats) -> Prose {
    let mark = |seat| Span::Mark(seat, view.pack.info(seat).name.clone());
    seats
        .iter()
        .map(mark)
        .fold(Prose::default(), |marks, mark| prose![marks, mark, " "])
}

fn seats(view: &View) -> Panel {
    let trackers = trackers(view, false).filter(|(_, it)| it.is_of_seats());
    let dealt =
        (view.pack.decks.iter().zip(&view.state.open.decks)).filter(|(_, it)| it.shuffles > 0);
    let mut columns = vec![Column::text("Seat")];
    columns.extend(trackers.clone().map(|(_, it)| column(it)));
    columns.extend(
        dealt
            .clone()
            .map(|(deck, _)| Column::number(format!("{} cards", deck.title))),
    );
    let row = |seat: Seat| {
        let slot = |(tracker, _)| Slot {
            tracker,
            seat: Some(seat),
            label: None,
        };
        let values = trackers.clone().map(|it| cell(view, &slot(it)));
        let cards = dealt
            .clone()
            .map(|(_, face)| face.held[seat.index()].into());
        [name(view, seat).into()]
            .into_iter()
            .chain(values)
            .chain(cards)
            .collect()
    };
    let seats = if columns.len() > 1 {
        view.pack.everyone()
    } else {
        Seats::NONE
    };
    let rows: Vec<Vec<Prose>> = seats.iter().map(row).collect();
    if rows.is_empty() || columns.len() <= rows.len() + 1 {
        return reported("seats", "The seats", columns, rows.into_iter());
    }
    // With more trackers than seats, only a column for each seat fits the page.
    let across = columns.iter().enumerate().skip(1).map(|(at, column)| {
        let cells = rows.iter().map(|row| row[at].clone());
        [Prose::from(&column.title)]
            .into_iter()
            .chain(cells)
            .collect()
    });
    let names = view
        .pack
        .seats
        .iter()
        .map(|info| Column::number(&info.name));
    let columns = [Column::text("Tracker")].into_iter().chain(names);
    reported("seats", "The seats", columns.collect(), across)
}

fn global(view: &View) -> Panel {
    let trackers = trackers(view, false).filter(|(_, it)| !it.is_of_seats());
    let rows = trackers.map(|(tracker, it)| {
        vec![
            (&it.title).into(),
            cell(
                view,
                &Slot {
                    tracker,
                    seat: None,
                    label: None,
                },
            ),
        ]
    });
    let columns = vec![Column::text("Tracker"), Column::number("Value")];
    reported("trackers", "The table’s trackers", columns, rows)
}

/// A row for each label that has been used, and a column for each keyed tracker.
fn keyed(view: &View) -> Panel {
    let trackers = trackers(view, true);
    let mut headings: Vec<_> = trackers
        .clone()
        .filter_map(|(_, it)| it.keyed.clone())
        .collect();
    headings.dedup();
    let heading = list(headings, "or");
    let labels = position::slots(view).filter(|slot| position::shows(view, slot));
    let labels =
        labels.filter_map(|slot| Some(((slot.seat, slot.label.as_ref()?.key()), slot.label?)));
    let rows = labels
        .collect::<BTreeMap<_, _>>()
        .into_iter()
        .map(|((seat, _), label)| {
            let owner = seat.map(|seat| prose![name(view, seat), ": "]);
            let name = prose![owner.unwrap_or_default(), label.as_str()];
            let slot = |(tracker, _)| Slot {
                tracker,
                seat,
                label: Some(label.clone()),
            };
            [name]
                .into_iter()
                .chain(trackers.clone().map(|it| cell(view, &slot(it))))
                .collect()
        });
    let columns = trackers.clone().map(|(_, it)| column(it));
    let columns = [Column::text(&heading)]
        .into_iter()
        .chain(columns)
        .collect();
    let title = format!("Trackers by {}", heading.to_lowercase());
    reported("keyed", &title, columns, rows)
}

fn decks(view: &View) -> Panel {
    let dealt = view
        .state
        .open
        .decks
        .iter()
        .enumerate()
        .filter(|(_, it)| it.shuffles > 0);
    let rows = dealt.map(|(deck, it)| {
        let discards = tally(it.discards.iter().map(|&face| Card { deck, face }));
        let discards = discards.into_iter().map(|(card, copies)| match copies {
            1 => card.name(&view.pack).to_owned(),
            _ => format!("{} × {copies}", card.name(&view.pack)),
        });
        let discards = discards.collect::<Vec<_>>().join(", ");
        vec![
            (&view.pack.decks[deck].title).into(),
            it.left.into(),
            discards.into(),
        ]
    });
    let columns = vec![
        Column::text("Deck"),
        Column::number("Left"),
        Column::text("Discards"),
    ];
    reported("decks", "The decks", columns, rows)
}

fn votes(view: &View) -> Panel {
    let voting = view.state.open.phase.is_none();
    let rows = view
        .state
        .ballot(&view.pack)
        .filter(|_| voting)
        .map(|option| {
            let votes = view.state.votes_for(&option.id);
            vec![
                (&option.title).into(),
                votes.len().into(),
                marks(view, votes),
            ]
        });
    let columns = vec![
        Column::text("Option"),
        Column::number("Votes"),
        Column::text("For it"),
    ];
    let mut panel = reported("votes", "The vote", columns, rows);
    panel.notes.push(prose![
        "An option needs ",
        view.pack.majority(),
        " of ",
        view.pack.seats.len(),
        " votes."
    ]);
    panel
}

fn rounds(view: &View) -> Panel {
    let rows = view.state.open.rounds.iter().map(|round| {
        let names = |seats: Seats| Prose::list(seats.iter().map(|seat| name(view, seat)), "and");
        let filed = round
            .seats
            .iter()
            .filter(|&seat| !round.unfiled.contains(seat));
        vec![
            Prose::from(round.title()).capitalised(),
            names(filed.collect()),
            names(round.unfiled),
        ]
    });
    let columns = ["Round", "Filed", "Yet to file"].map(Column::text).to_vec();
    panel("sealed", "Sealed orders", columns, rows)
}

fn hand(view: &View, me: Seat) -> Panel {
    let cards = tally(view.state.private[me.index()].hand.iter().copied());
    let rows = cards.into_iter().map(|(card, copies)| {
        let deck = &view.pack.decks[card.deck].title;
        vec![card.name(&view.pack).into(), deck.into(), copies.into()]
    });
    let columns = vec![
        Column::text("Card"),
        Column::text("Deck"),
        Column::number("Held"),
    ];
    panel("hand", "Your hand", columns, rows)
}

fn secrets(view: &View, me: Seat) -> Panel {
    let latest = view.state.private[me.index()]
        .secrets
        .iter()
        .rev()
        .take(LATEST_SECRETS);
    let rows = latest.map(|secret| {
        let lines = secret.lines.iter().cloned();
        let what = lines.fold(Prose::default(), |all, line| prose![all, line, " "]);
        vec![secret.number.into(), secret.turn.into(), what]
    });
    let columns = vec![
        Column::text("Secret"),
        Column::number("Turn"),
        Column::text("What only you know"),
    ];
    panel("secrets", "Your latest secrets", columns, rows)
}

/// Each kind of card, and how many there are.
pub(super) fn tally(cards: impl Iterator<Item = Card>) -> BTreeMap<Card, u32> {
    let mut tally = BTreeMap::new();
    cards.for_each(|card| *tally.entry(card).or_default() += 1);
    tally
}

fn column(tracker: &Tracker) -> Column {
    Column {
        title: tracker.title.clone(),
        numeric: tracker.names.is_empty(),
    }
}

fn panel(
    id: &'static str,
    title: &str,
    columns: Vec<Column>,
    rows: impl Iterator<Item = Vec<Prose>>,
) -> Panel {
    Panel::new(id, title, columns, rows.collect())
}

fn reported(
    id: &'static str,
    title: &str,
    columns: Vec<Column>,
    rows: impl Iterator<Item = Vec<Prose>>,
) -> Panel {
    Panel {
        in_reports: true,
        ..panel(id, title, columns, rows)
    }
}
