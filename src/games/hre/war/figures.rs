//! The scenario's `[war]`. Movement points are counted in halves.

use crate::engine::within;

crate::figures! {
    Figures {
        /// 6.2
        command: "within::<1, 20, _>",
        march_halves: "within::<1, 40, _>",
        /// 6.3
        friendly_halves: "within::<1, 20, _>",
        hostile_halves: "within::<1, 20, _>",
        polish_halves: "within::<1, 20, _>",
        forest_halves: "within::<0, 20, _>",
        border_halves: "within::<0, 20, _>",
        /// 6.4
        forced_halves: "within::<0, 20, _>",
        forced_hard_above: "within::<0, 20, _>",
        forced_succeeds_up_to: "within::<0, 9, _>",
        forced_loses_from: "within::<1, 12, _>",
        /// 6.6 and 6.7
        rounds: "within::<1, 9, _>",
        stand_percent: "within::<1, 100, _>",
        light_cavalry_pursuit: "within::<1, 5, _>",
        /// 6.8
        siege_falls_on: "within::<1, 12, _>",
        siege_guns: "within::<0, 9, _>",
        siege_fleet: "within::<0, 9, _>",
        /// 1.8
        small_garrison: "within::<0, 9, _>",
        /// 6.10
        fleet_points: "within::<1, 20, _>",
        fleet_room: "within::<1, 20, _>",
        /// Section 8
        turkey_units: "within::<1, 20, _>",
        reluctant_up_to: "within::<0, 6, _>",
        saxons_idle_up_to: "within::<0, 6, _>",
    }
}
