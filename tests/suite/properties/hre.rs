//! What Holy Roman Empire's rulebook keeps secret.

use chancery::engine::{Position, Seat};
use serde_json::Value;

use super::secrets::{Hidden, Secrets};

/// At every size of table.
const AUSTRIA: Seat = Seat(0);

pub static SECRETS: Secrets = Secrets {
    game: "hre",
    sealed: &["finances", "bidding", "election", "diet"],
    closing: &["done"],
    one_at_a_time: |_| true,
    hidden: &[Hidden {
        name: "how long Austria's armies stand",
        exists: |_| true,
        known_to: Some(AUSTRIA),
        alter: stand_longer,
        probes: &["stand 10", "losses reiter"],
        shown_by: &[],
        shown: units_moved_or_fell,
    }],
};

fn stand_longer(state: &mut Value) {
    *state.pointer_mut("/secrets/0/habits/stand").unwrap() = 100.into();
}

fn units_moved_or_fell(before: &Position, now: &Position) -> bool {
    (now.iter()).any(|(key, units)| key.starts_with("units.") && before.get(key) != Some(units))
}
