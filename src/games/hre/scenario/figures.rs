//! The plain numbers of a scenario. Each is checked against its range as it is read.

use crate::engine::within;
use crate::figures;

figures! {
    Calendar {
        first_turn: "within::<1, 30, _>",
        /// The last turn. The option `turns` can make it earlier.
        turns: "within::<1, 30, _>",
        first_year: "within::<1, 9999, _>",
        years_a_turn: "within::<1, 10, _>",
    }
}

impl Calendar {
    pub fn year(self, turn: u32) -> u32 {
        self.first_year + turn.saturating_sub(1) * self.years_a_turn
    }
}

figures! {
    /// Section 2.
    Events {
        first_turn: "within::<1, 31, _>",
        /// 11 to 16
        english_until: "within::<0, 30, _>",
        pirates_crowns: "within::<0, 99, _>",
        naval_loss: "within::<0, 20, _>",
        huguenots_loss: "within::<0, 20, _>",
        raids_crowns: "within::<0, 99, _>",
        russian_crowns: "within::<0, 99, _>",
        russian_loss: "within::<0, 20, _>",
        baltic_loss: "within::<0, 20, _>",
        /// 21 to 36
        famine_from: "within::<1, 99, _>",
        famine_loss: "within::<0, 20, _>",
        plague_everywhere_from: "within::<1, 31, _>",
        /// 41 to 46
        riot_crowns: "within::<0, 9, _>",
        revolt_loss: "within::<0, 20, _>",
        conversion_crowns: "within::<0, 9, _>",
        boom_dice: "within::<1, 9, _>",
    }
}

figures! {
    /// Section 3.
    Finances {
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

figures! {
    /// Section 4.
    Bidding {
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

figures! {
    /// Section 5.
    Alliances {
        /// 5.2: the votes that make an emperor or pass a decree.
        majority: "within::<1, 99, _>",
    }
}

figures! {
    /// Section 6. Movement points are counted in halves.
    War {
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

figures! {
    /// Section 13.
    Tactical {
        /// 13.1
        least_strength: "within::<1, 99, _>",
        /// 13.9
        rounds: "within::<3, 9, _>",
    }
}

/// For a scenario that does not have the table.
impl Default for Tactical {
    fn default() -> Self {
        Self {
            least_strength: 5,
            rounds: 6,
        }
    }
}

figures! {
    /// Section 7.
    Scoring {
        /// 7.2
        sudden_victory: "within::<1, 9999, _>",
    }
}

figures! {
    /// 7.2: what a power scores for its cards.
    CardPoints {
        /// For each crown that they would pay.
        income: "within::<0, 9, _>",
        /// For each card.
        controlled: "within::<0, 9, _>",
        influenced: "within::<0, 9, _>",
    }
}

/// For a scenario that does not have the table.
impl Default for CardPoints {
    fn default() -> Self {
        Self {
            income: 1,
            controlled: 0,
            influenced: 0,
        }
    }
}
