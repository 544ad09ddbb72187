//! The scenario's `[finances]`.

use crate::engine::within;

crate::figures! {
    Figures {
        /// 3.1
        charity: "within::<0, 99, _>",
        mansfeld_pays: "within::<0, 99, _>",
        turkish_raid: "within::<0, 99, _>",
        turkey_silenced_by: "within::<1, 99, _>",
        /// 3.3
        upkeep: "within::<1, 9, _>",
        /// 3.5
        to_influence: "within::<0, 99, _>",
        to_control: "within::<0, 99, _>",
        /// 3.6
        leader: "within::<0, 99, _>",
        rebuild: "within::<0, 99, _>",
        /// Section 8
        swiss_abroad: "within::<0, 9, _>",
        palatine_allies_turn: "within::<1, 30, _>",
        dutch_returns: "within::<0, 20, _>",
        transylvanian_cavalry: "within::<0, 20, _>",
    }
}
