//! What the refereed table keeps secret.

use chancery::engine::{Position, Seat};
use serde_json::{Value, json};

use super::secrets::{Hidden, Secrets};

/// The first seat, whatever a pack calls it.
const NORTH: Seat = Seat(0);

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
            name: "a secret roll or action",
            exists: |_| true,
            known_to: Some(NORTH),
            alter: forget_the_dice,
            probes: &["show 1", "roll secret d6"],
            shown_by: &["show"],
            shown: |_, _| false,
        },
        Hidden {
            name: "the order of a deck",
            exists: |start| start.contains_key("deck.fate"),
            known_to: None,
            alter: |state| state["piles"][0].as_array_mut().unwrap().reverse(),
            probes: &["draw fate 999", "play gale"],
            shown_by: &[],
            shown: |before, now| changed("deck.fate", before, now),
        },
        Hidden {
            name: "the North's hand",
            exists: |start| start.contains_key("deck.fate"),
            known_to: Some(NORTH),
            alter: change_a_card,
            probes: &["play gale", "pass calm to north", "show 1"],
            shown_by: &[],
            shown: |before, now| north_holds(now) < north_holds(before),
        },
        Hidden {
            name: "which of the North's counters lie face down",
            exists: |start| start.contains_key("counters.hidden"),
            known_to: Some(NORTH),
            alter: flip_the_hidden,
            probes: &[
                "move guard to 0101",
                "place scouts at 0101",
                "remove all from highgate",
            ],
            shown_by: &["reveal"],
            shown: |_, _| false,
        },
        Hidden {
            name: "the North's gold",
            exists: |start| start.contains_key("far-east.grain"),
            known_to: Some(NORTH),
            alter: enrich,
            probes: &[
                "do sell 1",
                "do bury here",
                "set gold 0",
                "roll d6 + gold@north",
            ],
            shown_by: &[],
            shown: |_, _| false,
        },
    ],
};

fn forget_the_dice(state: &mut Value) {
    for secret in state["private"][0]["secrets"].as_array_mut().unwrap() {
        secret["lines"] = json!([]);
    }
}

fn change_a_card(state: &mut Value) {
    if let Some(card) = state
        .pointer_mut("/private/0/hand/0")
        .filter(|card| card["deck"] == 0)
    {
        card["face"] = u64::from(card["face"] == 0).into();
    }
}

fn flip_the_hidden(state: &mut Value) {
    let hidden = state
        .pointer_mut("/private/0/face_down")
        .and_then(Value::as_array_mut);
    for counter in hidden.into_iter().flatten() {
        counter["flipped"] = (counter["flipped"] != true).into();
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
