//! What the moderator may do at a table. None of it needs a secret.

use super::common::{offer, with_seats};
use super::tools;
use crate::engine::{Answer, Choice, Prompt, Seats};
use crate::games::table::section;
use crate::games::table::view::View;

pub fn prompts_for_host(view: &View) -> Vec<Prompt> {
    let (pack, open) = (&*view.pack, &view.state.open);
    let next = view
        .state
        .phase(pack)
        .map(|it| Answer::new(format!("End “{}”", it.wait_title()), "next"));
    let help =
        "The next phase begins, whoever is not done. Any sealed orders are opened as they stand.";
    let phase = offer(
        "next",
        section::SEQUENCE,
        "End the phase",
        help,
        next.into_iter().collect(),
    );

    let close = open.rounds.iter().map(|it| {
        Answer::new(
            format!("Close {}", it.title()),
            format!("close {}", it.number),
        )
    });
    let help = "The orders that have been filed are opened, to everyone at once.";
    let rounds = offer(
        "close",
        section::SEALED,
        "Close a round of sealed orders",
        help,
        close.collect(),
    );

    let decks = pack
        .decks
        .iter()
        .zip(&open.decks)
        .filter(|(_, face)| !face.discards.is_empty());
    let decks = decks.map(|(deck, _)| Choice::new(&deck.id, &deck.title));
    let shuffle = Answer::new("Shuffle", "shuffle {deck}").choosing("deck", "Deck", decks);
    let help = "The discards and the cards that are left are shuffled together.";
    let decks = offer(
        "shuffle",
        section::DECKS,
        "Shuffle discards back in",
        help,
        shuffle.into_iter().collect(),
    );

    let help = "Each edit is logged, and stops at the tracker’s bounds. The seats edit their own.";
    let trackers = offer(
        "tracker",
        section::TRACKERS,
        "Edit the table’s trackers",
        help,
        tools::edits(view, None),
    );

    let end = with_seats(view, "End the game for good", "end", Seats::NONE);
    let help = "Tick the winners, if there are any. Every secret but private letters is opened.";
    let end = offer(
        "end",
        section::END,
        "End the game and name its winners",
        help,
        vec![end],
    );
    [phase, rounds, decks, trackers, end]
        .into_iter()
        .flatten()
        .collect()
}
