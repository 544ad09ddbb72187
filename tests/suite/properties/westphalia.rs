//! What Westphalia's rulebook keeps secret, and what a game between its bots must hold.

use chancery::engine::bot::Style;
use chancery::engine::{Options, Position, Seat};
use chancery::games;
use serde_json::Value;

use super::secrets::{Hidden, Secrets};
use super::table::Table;

const AUSTRIA: Seat = Seat(0);
const DUTCH: Seat = Seat(5);

pub static SECRETS: Secrets = Secrets {
    game: "westphalia",
    sealed: &["goal", "italy", "pay", "intercept"],
    closing: &[],
    one_at_a_time: |_| true,
    hidden: &[
        Hidden {
            name: "Austria's goal cards",
            exists: |_| true,
            known_to: Some(AUSTRIA),
            alter: other_goals,
            probes: &["goal solvency", "goal faith", "goal majesty"],
            shown_by: &[],
            shown: |_, _| false,
        },
        Hidden {
            name: "the Dutch hand",
            exists: |_| true,
            known_to: Some(DUTCH),
            alter: other_hand,
            probes: ASK_FOR_EACH_CARD,
            shown_by: &[],
            shown: a_card_was_traded,
        },
        Hidden {
            name: "the commerce deck",
            exists: |_| true,
            // They learn of it as they draw.
            known_to: Some(DUTCH),
            alter: |state| list(state, "/secrets/decks/commerce").reverse(),
            probes: ASK_FOR_EACH_CARD,
            shown_by: &[],
            shown: a_card_was_traded,
        },
        Hidden {
            name: "the unrest deck",
            exists: |_| true,
            known_to: None,
            alter: |state| list(state, "/secrets/decks/unrest").reverse(),
            probes: &[],
            shown_by: &[],
            // A flipped card costs Sweden a unit.
            shown: |before, now| before["sweden.units"] != now["sweden.units"],
        },
    ],
};

const ASK_FOR_EACH_CARD: &[&str] = &[
    "offer card 2 dutch to {me}",
    "offer card 3 dutch to {me}",
    "offer card 4 dutch to {me}",
    "offer card 5 dutch to {me}",
    "offer card 6 dutch to {me}; card 6 dutch to {me}",
];

fn list<'a>(state: &'a mut Value, path: &str) -> &'a mut Vec<Value> {
    state.pointer_mut(path).unwrap().as_array_mut().unwrap()
}

fn other_goals(state: &mut Value) {
    let next = |goal: &mut Value| *goal = goal.as_u64().map(|index| (index + 1) % 6).into();
    list(state, "/secrets/goals/drawn")
        .iter_mut()
        .for_each(next);
    next(&mut state["secrets"]["goals"]["kept"]);
}

/// As if the Dutch had drawn from the bottom of the deck.
fn other_hand(state: &mut Value) {
    // An open offer may rest on the hand as it is.
    if (list(state, "/secrets/offers").iter()).any(|offer| offer["open"] == true) {
        return;
    }
    let mut hand = list(state, "/secrets/hand").clone();
    let deck = list(state, "/secrets/decks/commerce").iter_mut().rev();
    for (held, undrawn) in hand.iter_mut().zip(deck) {
        std::mem::swap(held, undrawn);
    }
    hand.sort_by_key(Value::as_u64);
    *list(state, "/secrets/hand") = hand;
}

fn a_card_was_traded(before: &Position, now: &Position) -> bool {
    (now.iter()).any(|(key, cards)| key.ends_with(".cards") && before.get(key) != Some(cards))
}

#[test]
fn sensible_bots_deal_claim_and_fight() {
    let kind = games::find("westphalia").unwrap();
    let mut table = Table::new(&kind.standard(&Options::new()).unwrap(), 1648);
    let (mut deals, mut claims, mut battles) = (0, 0, 0);
    while let Some(order) = table.next_order_by(Style::Sensible) {
        let rolls = table.give(&order).rolls;
        deals += usize::from(order.text.starts_with("accept"));
        claims += (order.text.lines().filter(|it| it.starts_with("claim"))).count();
        battles += (rolls.iter().filter(|it| it.place.starts_with("military"))).count();
    }
    assert!(
        deals >= 5 && claims >= 5 && battles >= 1,
        "{deals} deals, {claims} claims, {battles} battles"
    );
}
