//! What the refereed table keeps secret, in the pack of everything.

use chancery::engine::Position;
use serde_json::Value;

use super::secrets::{Hidden, Secrets};

pub static SECRETS: Secrets = Secrets {
    game: "table",
    sealed: &["sealed"],
    closing: &[],
    one_at_a_time: |position| {
        position
            .keys()
            .filter(|key| key.starts_with("sealed."))
            .count()
            == 1
    },
    hidden: &[
        Hidden {
            name: "the order of a deck",
            known_to: &[],
            alter: |state| state["piles"][0].as_array_mut().unwrap().reverse(),
            probes: &["draw fate 999", "play gale"],
            shown: |before, now| changed("deck.fate", before, now),
        },
        Hidden {
            name: "the North's hand",
            known_to: &["north"],
            alter: change_a_card,
            probes: &["play gale", "pass calm to north", "show 1"],
            shown: |before, now| north_holds(now) < north_holds(before),
        },
        Hidden {
            name: "the North's gold",
            known_to: &["north"],
            alter: enrich,
            probes: &[
                "do sell 1",
                "do bury here",
                "set gold 0",
                "roll d6 + gold@north",
            ],
            shown: |_, _| false,
        },
    ],
};

fn change_a_card(state: &mut Value) {
    if let Some(card) = state
        .pointer_mut("/private/0/hand/0")
        .filter(|card| card["deck"] == 0)
    {
        card["face"] = u64::from(card["face"] == 0).into();
    }
}

fn enrich(state: &mut Value) {
    if let Some(gold) = state.pointer_mut("/private/0/counters/north.gold/value") {
        *gold = 77.into();
    }
}

/// A card that comes into the hand shows nothing of it.
fn north_holds(position: &Position) -> i64 {
    match position["north.cards.fate"] {
        chancery::engine::Value::Number(cards) => cards,
        _ => unreachable!(),
    }
}

fn changed(key: &str, before: &Position, now: &Position) -> bool {
    before.get(key) != now.get(key)
}
