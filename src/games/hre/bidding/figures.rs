//! The scenario's `[bidding]`.

use crate::engine::within;

crate::figures! {
    Figures {
        /// 4.2
        assassination_succeeds_up_to: "within::<0, 6, _>",
        /// 4.3: what a card given to a leader counts for, times its value.
        land_factor: "within::<0, 9, _>",
        /// 4.4
        printed_percent: "within::<100, 900, _>",
        favoured_percent: "within::<100, 900, _>",
        opposed_percent: "within::<10, 100, _>",
        /// 4.5
        influenced_factor: "within::<1, 9, _>",
        controlled_factor: "within::<1, 9, _>",
        leader_price: "within::<1, 99, _>",
        employed_leader_price: "within::<1, 99, _>",
        /// Section 8
        nurnberg_factor: "within::<1, 9, _>",
        neutral_until_turn: "within::<0, 30, _>",
    }
}
